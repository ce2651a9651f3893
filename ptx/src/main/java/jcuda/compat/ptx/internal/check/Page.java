package jcuda.compat.ptx.internal.check;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The records of a part of some memory, by cell. Each kind gets its array when it first occurs. */
final class Page {
    static final int BITS = 12;
    static final int BYTES = 1 << BITS;

    private static final int WORD_SHIFT = 2;

    /** The bytes of a cell, as a shift. A cell is a word, until a part of one is accessed. */
    int shift = WORD_SHIFT;

    long @Nullable [] writes;
    long @Nullable [] reads;

    /** For each cell, the last read by another thread than the latest reader. */
    long @Nullable [] earlierReads;

    /** Whether all its bytes are known to have been written. */
    final boolean written;

    private final Shadow shadow;
    private final int bytes;

    /** Takes the number of bytes up to the last that can be accessed. */
    Page(Shadow shadow, int bytes, boolean written) {
        this.shadow = shadow;
        this.bytes = (bytes + Integer.BYTES - 1) & -Integer.BYTES;
        this.written = written;
    }

    int cellOf(long address) {
        return ((int) address & (BYTES - 1)) >> shift;
    }

    long[] ownWrites() {
        if (writes == null) {
            writes = newRecords();
        }
        return writes;
    }

    long[] ownReads() {
        if (reads == null) {
            reads = newRecords();
        }
        return reads;
    }

    long[] ownEarlierReads() {
        if (earlierReads == null) {
            earlierReads = newRecords();
        }
        return earlierReads;
    }

    private long[] newRecords() {
        return shadow.allocate(bytes >> shift);
    }

    void splitIntoBytes() {
        shift = 0;
        writes = split(writes);
        reads = split(reads);
        earlierReads = split(earlierReads);
    }

    private long @Nullable [] split(long @Nullable [] words) {
        if (words == null) {
            return null;
        }
        long[] records = newRecords();
        Arrays.setAll(records, cell -> words[cell >> WORD_SHIFT]);
        return records;
    }
}

package jcuda.compat.ptx.internal.check;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The records of a part of some memory, by cell. Each kind gets its array when it first occurs. */
final class Page {
    static final int BITS = 12;
    static final int BYTES = 1 << BITS;

    /** A cell is as large as the smallest access so far. */
    int cellBytes;

    long @Nullable [] writes;
    long @Nullable [] reads;

    /** For each cell, the last read by another thread than the latest reader. */
    long @Nullable [] earlierReads;

    /** Whether all its bytes are known to have been written. */
    final boolean written;

    private final Shadow shadow;
    private final int bytes;

    /** Takes the number of bytes up to the last that can be accessed. */
    Page(Shadow shadow, int bytes, int cellBytes, boolean written) {
        this.shadow = shadow;
        this.bytes = (bytes + Long.BYTES - 1) & -Long.BYTES;
        this.cellBytes = cellBytes;
        this.written = written;
    }

    static int cellOf(long address, int cellBytes) {
        return ((int) address & (BYTES - 1)) >> Integer.numberOfTrailingZeros(cellBytes);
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
        return shadow.allocate(bytes / cellBytes);
    }

    void splitInto(int smaller) {
        int parts = cellBytes / smaller;
        cellBytes = smaller;
        writes = split(writes, parts);
        reads = split(reads, parts);
        earlierReads = split(earlierReads, parts);
    }

    private long @Nullable [] split(long @Nullable [] whole, int parts) {
        if (whole == null) {
            return null;
        }
        long[] records = newRecords();
        Arrays.setAll(records, cell -> whole[cell / parts]);
        return records;
    }
}

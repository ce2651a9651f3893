package jcuda.compat.ptx.internal.check;

import java.util.Arrays;
import jcuda.compat.ptx.internal.device.Region;
import jcuda.compat.ptx.internal.device.WrittenBytes;
import org.jspecify.annotations.Nullable;

/**
 * The latest accesses to each word of some memory: a write, and the reads of two threads. A page whose words are
 * accessed in parts has records for each byte.
 */
public final class Shadow {
    /** The places in a cell. */
    static final int WRITE = 0;

    static final int READ = 1;
    static final int EARLIER_READ = 2;
    static final int CELL = 3;

    private static final int PAGE_BITS = 10;
    private static final int PAGE_BYTES = 1 << PAGE_BITS;
    private static final int WORD_PAGE = CELL * PAGE_BYTES / Integer.BYTES;

    /** Null for a block's shared memory. */
    final @Nullable Region region;

    final @Nullable WrittenBytes written;
    final long start;

    private final Checker checker;
    private final long[] @Nullable [] pages;

    Shadow(Checker checker, @Nullable Region region, long bytes) {
        this.checker = checker;
        this.region = region;
        this.written = region == null ? null : region.written();
        this.start = region == null ? 0 : region.address();
        this.pages = new long[(int) (((start + bytes) >>> PAGE_BITS) - (start >>> PAGE_BITS) + 1)][];
    }

    /** The page of an aligned access. */
    long[] pageOf(long address, int bytes) {
        int number = (int) ((address >>> PAGE_BITS) - (start >>> PAGE_BITS));
        long[] page = pages[number];
        return page != null && (bytes >= Integer.BYTES || page.length > WORD_PAGE) ? page : newPage(number, bytes);
    }

    /** The bytes of each of a page's cells, as a shift. */
    static int shiftOf(long[] page) {
        return page.length == WORD_PAGE ? 2 : 0;
    }

    static int indexOf(long address, int shift) {
        return CELL * (((int) address & (PAGE_BYTES - 1)) >> shift);
    }

    void clear() {
        Arrays.fill(pages, null);
    }

    String describe(long address) {
        return "offset " + (address - start) + " of " + (region == null ? "the block's shared memory" : region);
    }

    private long[] newPage(int number, int bytes) {
        long[] words = pages[number];
        long[] page = new long[bytes >= Integer.BYTES ? WORD_PAGE : CELL * PAGE_BYTES];
        for (int cell = 0; words != null && cell < PAGE_BYTES; cell++) {
            System.arraycopy(words, CELL * (cell / Integer.BYTES), page, CELL * cell, CELL);
        }
        if (region != null) {
            checker.noteShadowBytes((long) page.length * Long.BYTES);
        }
        pages[number] = page;
        return page;
    }
}

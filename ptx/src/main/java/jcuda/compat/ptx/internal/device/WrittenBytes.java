package jcuda.compat.ptx.internal.device;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;

/** Which bytes of an allocation have ever been written. It takes one bit for each byte of a page that is mixed. */
public final class WrittenBytes {
    private static final int PAGE_BITS = 16;
    private static final int PAGE_BYTES = 1 << PAGE_BITS;
    private static final int WORDS = PAGE_BYTES / Long.SIZE;
    private static final VarHandle WORD = MethodHandles.arrayElementVarHandle(long[].class);
    private static final long[] NONE = new long[WORDS];
    private static final long[] ALL = new long[WORDS];

    static {
        Arrays.fill(ALL, -1);
    }

    private final long[][] pages;

    public WrittenBytes(long bytes) {
        pages = new long[Math.toIntExact((bytes >>> PAGE_BITS) + 1)][];
        Arrays.fill(pages, NONE);
    }

    /** Whether one byte has been written. */
    public boolean contains(long offset) {
        return (pages[(int) (offset >>> PAGE_BITS)][wordOf(offset)] >>> offset & 1) != 0;
    }

    public boolean containsAll(long offset, int bytes) {
        for (long at = offset; at < offset + bytes; at = (at | (Long.SIZE - 1)) + 1) {
            long bits = bitsOf(at, offset + bytes);
            if ((pages[(int) (at >>> PAGE_BITS)][wordOf(at)] & bits) != bits) {
                return false;
            }
        }
        return true;
    }

    public void add(long offset, long bytes) {
        long end = offset + bytes;
        for (long at = offset; at < end; ) {
            int page = (int) (at >>> PAGE_BITS);
            if (at % PAGE_BYTES == 0 && end - at >= PAGE_BYTES) {
                fill(page);
                at += PAGE_BYTES;
            } else {
                long bits = bitsOf(at, end);
                if ((pages[page][wordOf(at)] & bits) != bits) {
                    WORD.getAndBitwiseOr(own(page), wordOf(at), bits);
                }
                at += Long.bitCount(bits);
            }
        }
    }

    private synchronized void fill(int page) {
        pages[page] = ALL;
    }

    private long[] own(int page) {
        if (pages[page] == NONE) {
            synchronized (this) {
                if (pages[page] == NONE) {
                    pages[page] = new long[WORDS];
                }
            }
        }
        return pages[page];
    }

    /** Those of a range that lie in the word of its start. */
    private static long bitsOf(long start, long end) {
        return -1L >>> (Long.SIZE - Math.min(end - start, Long.SIZE)) << start;
    }

    private static int wordOf(long offset) {
        return (int) (offset >>> 6) & (WORDS - 1);
    }
}

package jcuda.compat.ptx.internal.check;

/**
 * An access as one long: its time, its thread, a flag and its site. The time is in the top bits, so that a record can
 * be compared with a time as it is. 0 stands for no access.
 */
final class Records {
    static final long TICK = 1L << 33;
    static final int MAX_SITES = 1 << 22;

    /** Marks a write of the value that another thread wrote too, so that it does not matter whose is read. */
    static final long REPEATED = MAX_SITES;

    private static final int THREAD_SHIFT = 23;
    private static final int MAX_THREADS = 1 << 10;

    private Records() {}

    static long of(long time, int thread, int site) {
        return time | (long) thread << THREAD_SHIFT | (site & (MAX_SITES - 1));
    }

    static int threadOf(long record) {
        return (int) (record >>> THREAD_SHIFT) & (MAX_THREADS - 1);
    }

    static int siteOf(long record) {
        return (int) record & (MAX_SITES - 1);
    }
}

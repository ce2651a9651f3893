package jcuda.compat.ptx.internal.grid;

/** A compiled segment. */
public interface SegmentCode {
    /** The exits from this number on share one bit of the result. */
    int LAST_BIT = 31;

    /**
     * Runs it for a range of threads, one after the other. For each that takes another exit than the first,
     * it sets the element of {@link Block#exits}.
     *
     * @param registers the frame's slots, thread by thread
     * @param localStart where the frame's variables lie in each thread's local memory
     * @return a bit for each exit that was taken
     */
    int run(Block block, long[] registers, int localStart, int from, int to);
}

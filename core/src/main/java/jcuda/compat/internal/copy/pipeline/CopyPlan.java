package jcuda.compat.internal.copy.pipeline;

import jcuda.compat.internal.arraycopy.SlicedCopy.Cut;

/**
 * How a copy is cut into blocks for the GPU, and into slices for the threads.
 *
 * <p>Some methods take the number of copies that are running. These overlap with each other and take turns at CUDA's
 * lock, so each of several does better with fewer and larger blocks.
 *
 * @param bypassesCaches whether a thread that copies a whole buffer at once writes past its caches
 */
record CopyPlan(long bytes, boolean upload, boolean bypassesCaches, int helpers) {
    static final int MIN_SLOT_BYTES = 128 << 10;

    /** CUDA takes an asynchronous upload of up to this size without waiting for the stream, so a ring must hold it. */
    static final long MAX_QUEUED_BYTES = 2 << 20;

    /** The bytes that could be copied in the time that a block's calls take. */
    private static final long BLOCK_COST = 256 << 10;

    /** With more, the threads run far ahead of the GPU, and take the memory's bandwidth from it. */
    private static final int MAX_UPLOAD_BUFFERS = 4;

    /** With fewer, the GPU writes to a slot while the cores' caches still hold it, which is slow. */
    private static final int MAX_DOWNLOAD_BUFFERS = 8;

    /** The owners of this many downloads do better without helpers, if they write past their caches. */
    private static final int MIN_UNHELPED_DOWNLOADS = 6;

    /** A shorter download stays in the processor's shared cache, and then a few threads keep up with the link. */
    private static final long MIN_LONG_DOWNLOAD_BYTES = 64 << 20;

    private static final int MAX_SHORT_DOWNLOAD_HELPERS = 7;

    /** A larger download's array does not fit the threads' caches, and then writing it in long runs counts for more. */
    private static final long MAX_DEALT_DOWNLOAD_BYTES_PER_THREAD = 768 << 10;

    /** More threads fill the link with slices, and would need two buffers each without. */
    private static final int MAX_UNSLICED_THREADS = 4;

    /** With fewer slots, the threads and the GPU would wait for each other. */
    private static final int SMALL_RING_SLOTS = 4;

    private static final int FEW_THREADS = 3;

    /** More threads than this keep up with the link, whatever the ring. */
    private static final int MAX_SMALL_RING_UPLOAD_THREADS = 9;

    /** The same copy, without the helpers that would only spend CPU time. */
    CopyPlan withNeededHelpers(int copies) {
        CopyPlan unhelped = new CopyPlan(bytes, upload, bypassesCaches, 0);
        if (copies >= MIN_UNHELPED_DOWNLOADS && !upload && unhelped.prefersWholeBuffers()) {
            return unhelped;
        }
        return copies == 1 && !upload && bytes < MIN_LONG_DOWNLOAD_BYTES
                ? new CopyPlan(bytes, false, bypassesCaches, Math.min(helpers, MAX_SHORT_DOWNLOAD_HELPERS))
                : this;
    }

    int threads() {
        return helpers + 1;
    }

    /** The number of buffers that it can use. One thread gains nothing from running far ahead of the GPU. */
    int buffers(int copies) {
        if (prefersWholeBuffers()) {
            return 2 * threads();
        }
        if (helpers == 0 || prefersSmallRing(copies)) {
            return 1;
        }
        long all = (bytes + PinnedMemory.BYTES - 1) / PinnedMemory.BYTES;
        return (int) Math.min(all, upload ? MAX_UPLOAD_BUFFERS : MAX_DOWNLOAD_BUFFERS);
    }

    /** Cuts up the buffers that the copy has got. */
    Ring ring(int copies, long... addresses) {
        int buffers = addresses.length;
        if (prefersWholeBuffers() && buffers > threads()) {
            return new Ring(buffers, PinnedMemory.BYTES, addresses);
        }
        // Each block costs a few calls, and one block's time overlaps with nothing. Their sum is least at the root.
        double root = Math.min(Math.sqrt((double) bytes * BLOCK_COST), bytes / 2.0);
        long best = Math.max(Long.highestOneBit((long) (root * copies)), MIN_SLOT_BYTES);
        if (prefersSmallRing(copies)) {
            long largest = upload && threads() <= FEW_THREADS ? 512 << 10 : 1 << 20;
            return new Ring(SMALL_RING_SLOTS, (int) Math.min(best, largest), addresses);
        }
        long room = (long) buffers * PinnedMemory.BYTES;
        int leastSlots = copies == 1 && helpers > 0 ? SMALL_RING_SLOTS : 2;
        int slotBytes = (int) Math.min(best, Math.min(Long.highestOneBit(room / leastSlots), PinnedMemory.BYTES));
        return new Ring((int) (room / slotBytes), slotBytes, addresses);
    }

    Cut cut(Ring ring) {
        if (prefersWholeBuffers() && ring.slotBytes() == PinnedMemory.BYTES && ring.size() > threads()) {
            return Cut.WHOLE;
        }
        boolean dealt = helpers > 0 && (upload || bytes <= threads() * MAX_DEALT_DOWNLOAD_BYTES_PER_THREAD);
        return dealt ? Cut.DEALT : Cut.CONTIGUOUS;
    }

    /** The first and the last buffer of each thread overlap with nothing, so more threads need more buffers each. */
    private boolean prefersWholeBuffers() {
        return bypassesCaches
                && threads() <= MAX_UNSLICED_THREADS
                && bytes >= (long) threads() * threads() * PinnedMemory.BYTES;
    }

    /** Where the threads are slower than the link, it pays to keep the slots in their caches. */
    private boolean prefersSmallRing(int copies) {
        return copies == 1
                && bytes > MAX_QUEUED_BYTES
                && threads() <= (upload ? MAX_SMALL_RING_UPLOAD_THREADS : FEW_THREADS);
    }
}

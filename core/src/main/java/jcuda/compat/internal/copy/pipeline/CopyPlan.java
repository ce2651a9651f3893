package jcuda.compat.internal.copy.pipeline;

import java.util.function.IntToLongFunction;
import jcuda.compat.internal.arraycopy.SlicedCopy.Cut;

/**
 * How a copy is cut into blocks for the GPU, and into slices for the threads.
 *
 * @param aligned whether each row consists of whole elements of the array
 */
record CopyPlan(long bytes, boolean upload, boolean aligned, int helpers) {
    static final int MIN_SLOT_BYTES = 128 << 10;

    /** The bytes that could be copied in the time that a block's calls take. */
    private static final long BLOCK_COST = 256 << 10;

    /** With more, the threads run far ahead of the GPU, and take the memory's bandwidth from it. */
    private static final int MAX_UPLOAD_BUFFERS = 4;

    /** With fewer, the GPU writes to a slot while the cores' caches still hold it, which is slow. */
    private static final int MAX_DOWNLOAD_BUFFERS = 8;

    /** A larger download's array does not fit the threads' caches, and then writing it in long runs counts for more. */
    private static final long MAX_DEALT_DOWNLOAD_BYTES_PER_THREAD = 768 << 10;

    /** With less, too much of the copy would be the first and the last buffer, which overlap with nothing. */
    private static final long MIN_UNSLICED_BYTES_PER_THREAD = 16 << 20;

    /** More threads fill the link with slices, and would need two buffers each without. */
    private static final int MAX_UNSLICED_THREADS = 4;

    int threads() {
        return helpers + 1;
    }

    /** The number of buffers that it can use. One thread gains nothing from running far ahead of the GPU. */
    int buffers() {
        if (prefersWholeBuffers()) {
            return 2 * threads();
        }
        long all = (bytes + PinnedMemory.BYTES - 1) / PinnedMemory.BYTES;
        return helpers == 0 ? 1 : (int) Math.min(all, upload ? MAX_UPLOAD_BUFFERS : MAX_DOWNLOAD_BUFFERS);
    }

    /**
     * Cuts up the buffers that the copy has got.
     *
     * @param copies how many are running. They overlap with each other and take turns at CUDA's lock, so each of
     *     several does better with fewer and larger blocks
     */
    Ring ring(int copies, int buffers, IntToLongFunction addresses) {
        if (prefersWholeBuffers() && buffers > threads()) {
            return new Ring(buffers, PinnedMemory.BYTES, addresses);
        }
        // Each block costs a few calls, and one block's time overlaps with nothing. Their sum is least at the root.
        double root = Math.min(Math.sqrt((double) bytes * BLOCK_COST), bytes / 2.0);
        long best = Long.highestOneBit((long) (root * copies));
        long room = (long) buffers * PinnedMemory.BYTES;
        int leastSlots = copies == 1 && helpers > 0 ? 4 : 2;
        long largest = Math.min(Long.highestOneBit(room / leastSlots), PinnedMemory.BYTES);
        int slotBytes = (int) Math.min(Math.max(best, MIN_SLOT_BYTES), largest);
        return new Ring((int) (room / slotBytes), slotBytes, addresses);
    }

    Cut cut(Ring ring) {
        if (prefersWholeBuffers() && ring.slotBytes() == PinnedMemory.BYTES && ring.size() > threads()) {
            return Cut.WHOLE;
        }
        boolean dealt = helpers > 0 && (upload || bytes <= threads() * MAX_DEALT_DOWNLOAD_BYTES_PER_THREAD);
        return dealt ? Cut.DEALT : Cut.CONTIGUOUS;
    }

    private boolean prefersWholeBuffers() {
        return aligned && threads() <= MAX_UNSLICED_THREADS && bytes >= threads() * MIN_UNSLICED_BYTES_PER_THREAD;
    }
}

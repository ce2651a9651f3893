package jcuda.compat.internal.staging;

import java.util.function.IntToLongFunction;

/**
 * The slots of staging memory that the blocks of a copy pass through, each in turn.
 *
 * @param slotBytes a power of two, so that slots share a buffer without a rest
 * @param buffers gives the address of each buffer
 */
record Ring(int size, int slotBytes, IntToLongFunction buffers) {
    private static final int MIN_SLOT_BYTES = 256 << 10;

    /** The bytes that could be copied in the time that a block's calls take. */
    private static final long DOWNLOAD_BLOCK_COST = 128 << 10;

    /** An upload's first block is cut small whatever the slots' size, so large ones cost it less. */
    private static final long UPLOAD_BLOCK_COST = 512 << 10;

    /** With more, the threads run far ahead of the GPU, and take the memory's bandwidth from it. */
    private static final int MAX_UPLOAD_BUFFERS = 4;

    /** With fewer, the GPU writes to a slot while the cores' caches still hold it, which is slow. */
    private static final int MAX_DOWNLOAD_BUFFERS = 8;

    static int buffersFor(long bytes, boolean upload) {
        long whole = (bytes + StagingPool.BUFFER_BYTES - 1) / StagingPool.BUFFER_BYTES;
        return (int) Math.min(whole, upload ? MAX_UPLOAD_BUFFERS : MAX_DOWNLOAD_BUFFERS);
    }

    /**
     * Takes the number of buffers to cut up, and the address of each.
     *
     * @param copies how many are running. They overlap with each other and take turns at CUDA's lock, so each of
     *     several does better with fewer and larger blocks
     */
    static Ring of(long bytes, boolean upload, int copies, int buffers, IntToLongFunction addresses) {
        // Each block costs a few calls, and one block's time overlaps with nothing. Their sum is least at the root.
        double root = Math.sqrt((double) bytes * (upload ? UPLOAD_BLOCK_COST : DOWNLOAD_BLOCK_COST));
        long best = Long.highestOneBit((long) (root * copies));
        long room = (long) buffers * StagingPool.BUFFER_BYTES;
        int leastSlots = copies == 1 ? 4 : 2;
        long largest = Math.min(Long.highestOneBit(room / leastSlots), StagingPool.BUFFER_BYTES);
        int slotBytes = (int) Math.min(Math.max(best, MIN_SLOT_BYTES), largest);
        return new Ring((int) (room / slotBytes), slotBytes, addresses);
    }

    long addressOf(int block) {
        long offset = (long) (block % size) * slotBytes;
        return buffers.applyAsLong((int) (offset / StagingPool.BUFFER_BYTES)) + offset % StagingPool.BUFFER_BYTES;
    }
}

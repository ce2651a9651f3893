package jcuda.compat.internal.staging;

import java.util.function.IntToLongFunction;

/**
 * The slots of staging memory that the blocks of a copy pass through, each in turn.
 *
 * @param slotBytes a power of two, so that slots share a buffer without a rest
 * @param buffers gives the address of each buffer
 */
record Ring(int size, int slotBytes, IntToLongFunction buffers) {
    static int MIN_SLOT_BYTES = 256 << 10;
    static long BALANCE = 128 << 10;
    private static final int MIN_SLOTS = 4;

    /** With more, the threads run far ahead of the GPU, and take the memory's bandwidth from it. */
    static int MAX_UPLOAD_BUFFERS = 4;

    /** With fewer, the GPU writes to a slot while the cores' caches still hold it, which is slow. */
    private static final int MAX_DOWNLOAD_BUFFERS = 8;

    static int buffersFor(long bytes, boolean upload) {
        long whole = (bytes + StagingPool.BUFFER_BYTES - 1) / StagingPool.BUFFER_BYTES;
        return (int) Math.min(whole, upload ? MAX_UPLOAD_BUFFERS : MAX_DOWNLOAD_BUFFERS);
    }

    /** Takes the number of buffers to cut up, and the address of each. */
    static Ring of(long bytes, int buffers, IntToLongFunction addresses) {
        // Each block costs a few calls, and one block's time overlaps with nothing. Their sum is least at the root.
        long best = Long.highestOneBit((long) Math.sqrt((double) bytes * BALANCE));
        long room = (long) buffers * StagingPool.BUFFER_BYTES;
        long largest = Math.min(Long.highestOneBit(room / MIN_SLOTS), StagingPool.BUFFER_BYTES);
        int slotBytes = (int) Math.min(Math.max(best, MIN_SLOT_BYTES), largest);
        return new Ring((int) (room / slotBytes), slotBytes, addresses);
    }

    long addressOf(int block) {
        long offset = (long) (block % size) * slotBytes;
        return buffers.applyAsLong((int) (offset / StagingPool.BUFFER_BYTES)) + offset % StagingPool.BUFFER_BYTES;
    }
}

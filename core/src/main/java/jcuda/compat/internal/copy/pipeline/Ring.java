package jcuda.compat.internal.copy.pipeline;

import java.util.function.IntToLongFunction;

/**
 * The slots of staging memory that the blocks of a copy pass through, each in turn.
 *
 * @param slotBytes a power of two, so that slots share a buffer without a remainder
 * @param buffers gives the address of each buffer
 */
record Ring(int size, int slotBytes, IntToLongFunction buffers) {
    static final int MIN_SLOT_BYTES = 128 << 10;

    /** The bytes that one thread could copy in the time that a block's calls take. */
    private static final long BLOCK_COST = 64 << 10;

    /** The same for several. */
    private static final long SHARED_BLOCK_COST = 256 << 10;

    /** With more, the threads run far ahead of the GPU, and take the memory's bandwidth from it. */
    private static final int MAX_UPLOAD_BUFFERS = 4;

    /** With fewer, the GPU writes to a slot while the cores' caches still hold it, which is slow. */
    private static final int MAX_DOWNLOAD_BUFFERS = 8;

    /** For a copy that is to be one block, and one call. */
    static Ring ofOneSlot(long address) {
        return new Ring(1, PinnedMemory.BYTES, buffer -> address);
    }

    /** One thread gains nothing from running further ahead of the GPU than one buffer allows. */
    static int buffersFor(long bytes, boolean upload, boolean shared) {
        if (!shared) {
            return 1;
        }
        long whole = (bytes + PinnedMemory.BYTES - 1) / PinnedMemory.BYTES;
        return (int) Math.min(whole, upload ? MAX_UPLOAD_BUFFERS : MAX_DOWNLOAD_BUFFERS);
    }

    /**
     * Takes the number of buffers to cut up, and the address of each.
     *
     * @param shared whether workers help
     * @param copies how many are running. They overlap with each other and take turns at CUDA's lock, so each of
     *     several does better with fewer and larger blocks
     */
    static Ring of(long bytes, boolean shared, int copies, int buffers, IntToLongFunction addresses) {
        // Each block costs a few calls, and one block's time overlaps with nothing. Their sum is least at the root.
        double root = Math.sqrt((double) bytes * (shared ? SHARED_BLOCK_COST : BLOCK_COST));
        long best = Long.highestOneBit((long) (root * copies));
        long room = (long) buffers * PinnedMemory.BYTES;
        int leastSlots = copies == 1 ? 4 : 2;
        long largest = Math.min(Long.highestOneBit(room / leastSlots), PinnedMemory.BYTES);
        int slotBytes = (int) Math.min(Math.max(best, MIN_SLOT_BYTES), largest);
        return new Ring((int) (room / slotBytes), slotBytes, addresses);
    }

    long addressOf(int block) {
        long offset = (long) (block % size) * slotBytes;
        return buffers.applyAsLong((int) (offset / PinnedMemory.BYTES)) + offset % PinnedMemory.BYTES;
    }
}

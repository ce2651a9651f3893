package jcuda.compat.internal.copy.pipeline;

import java.util.function.IntToLongFunction;

/**
 * The slots of staging memory that the blocks of a copy pass through, each in turn.
 *
 * @param slotBytes a power of two, so that slots share a buffer without a remainder
 * @param buffers gives the address of each buffer
 */
record Ring(int size, int slotBytes, IntToLongFunction buffers) {
    /** For a copy that is to be one block, and one call. */
    static Ring ofOneSlot(long address) {
        return new Ring(1, PinnedMemory.BYTES, buffer -> address);
    }

    long addressOf(int block) {
        long offset = (long) (block % size) * slotBytes;
        return buffers.applyAsLong((int) (offset / PinnedMemory.BYTES)) + offset % PinnedMemory.BYTES;
    }
}

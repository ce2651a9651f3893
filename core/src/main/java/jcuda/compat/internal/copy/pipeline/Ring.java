package jcuda.compat.internal.copy.pipeline;

/** The slots of staging memory that the blocks of a copy pass through, each in turn. */
final class Ring {
    private final int size;
    private final int slotBytes;
    private final long[] buffers;

    /**
     * Cuts the buffers at these addresses into slots.
     *
     * @param slotBytes a power of two, so that slots share a buffer without a remainder
     */
    Ring(int size, int slotBytes, long... buffers) {
        this.size = size;
        this.slotBytes = slotBytes;
        this.buffers = buffers;
    }

    int size() {
        return size;
    }

    int slotBytes() {
        return slotBytes;
    }

    long addressOf(int block) {
        long offset = (long) (block % size) * slotBytes;
        return buffers[(int) (offset / PinnedMemory.BYTES)] + offset % PinnedMemory.BYTES;
    }
}

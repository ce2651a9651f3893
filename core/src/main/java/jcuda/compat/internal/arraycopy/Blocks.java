package jcuda.compat.internal.arraycopy;

import jcuda.compat.internal.shape.Shape;

/**
 * How a copy is cut into blocks, each of which one CUDA call can copy: whole rows, or a part of one.
 *
 * @param span the run of positions that is cut evenly: all of them, or one long row
 * @param size the bytes of each block but the last of a span, and those of the ramp
 * @param ramp how often the very first block is cut once more, each time by halving its front part
 */
public record Blocks(long bytes, long span, int size, int ramp) {
    /** Smaller first blocks cost more in calls than they save in waiting. */
    private static final int RAMP_START_BYTES = 512 << 10;

    public static Blocks of(Shape shape, int maxBytes) {
        long bytes = shape.bytes();
        return shape.width() <= maxBytes
                ? new Blocks(bytes, bytes, (int) Math.min(maxBytes - maxBytes % shape.width(), bytes), 0)
                : new Blocks(bytes, shape.width(), maxBytes, 0);
    }

    /** Like {@link #of}, but begins with small blocks, so that the GPU need not wait for a large one to be filled. */
    public static Blocks ramped(Shape shape, int maxBytes) {
        Blocks even = of(shape, maxBytes);
        int halvings = Integer.numberOfTrailingZeros(Integer.highestOneBit(Math.max(even.size / RAMP_START_BYTES, 1)));
        boolean divisible = shape.width() > maxBytes || (even.size >> halvings) % shape.width() == 0;
        return divisible && even.size == maxBytes ? new Blocks(even.bytes, even.span, even.size, halvings) : even;
    }

    public int count() {
        return Math.toIntExact(bytes / span * perSpan() + ramp);
    }

    /** The position at which a block starts, and the one before it ends. */
    public long start(int block) {
        if (block <= ramp) {
            return block == 0 ? 0 : size >> (ramp + 1 - block);
        }
        int perSpan = perSpan();
        return (block - ramp) / perSpan * span + (long) ((block - ramp) % perSpan) * size;
    }

    private int perSpan() {
        return (int) ((span + size - 1) / size);
    }
}

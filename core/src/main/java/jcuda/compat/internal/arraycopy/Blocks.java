package jcuda.compat.internal.arraycopy;

import jcuda.compat.internal.shape.Shape;

/**
 * How a copy is cut into blocks, each of which one CUDA call can copy: whole rows, or a part of one.
 *
 * @param span the run of positions that is cut evenly: all of them, or one long row
 * @param size the bytes of each block but the last of a span
 */
public record Blocks(long bytes, long span, int size) {
    public static Blocks of(Shape shape, int maxBytes) {
        long bytes = shape.bytes();
        return shape.width() <= maxBytes
                ? new Blocks(bytes, bytes, (int) Math.min(maxBytes - maxBytes % shape.width(), bytes))
                : new Blocks(bytes, shape.width(), maxBytes);
    }

    public int count() {
        return Math.toIntExact(bytes / span * perSpan());
    }

    /** The position at which a block starts, and the one before it ends. */
    public long start(int block) {
        int perSpan = perSpan();
        return block / perSpan * span + (long) (block % perSpan) * size;
    }

    private int perSpan() {
        return (int) ((span + size - 1) / size);
    }
}

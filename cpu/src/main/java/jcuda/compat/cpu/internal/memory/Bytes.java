package jcuda.compat.cpu.internal.memory;

import static jcuda.compat.internal.link.Linkers.memory;

import jcuda.compat.internal.shape.Shape;

/** Moves and sets the bytes of storage whose range has been checked. */
public final class Bytes {
    /** A buffer cannot span more than 2 GiB, and the garbage collector waits while one is copied. */
    private static final int STEP = 1 << 24;

    private Bytes() {}

    public static void copy(long target, long source, long bytes) {
        for (long done = 0; done < bytes; done += STEP) {
            int step = (int) Math.min(bytes - done, STEP);
            memory().view(target + done, step).put(memory().view(source + done, step));
        }
    }

    /** Copies a box to one of the same size. */
    public static void copy(long target, Shape to, long source, Shape from) {
        for (long plane = 0; plane < to.planes(); plane++) {
            for (long row = 0; row < to.rows(); row++) {
                copy(rowOf(target, to, plane, row), rowOf(source, from, plane, row), to.width());
            }
        }
    }

    /** Sets each element of a box to the low bytes of the value. */
    public static void fill(long target, Shape shape, int value, int elementBytes) {
        long first = rowOf(target, shape, 0, 0);
        switch (elementBytes) {
            case Byte.BYTES -> memory().putByte(first, (byte) value);
            case Short.BYTES -> memory().putShort(first, (short) value);
            default -> memory().putInt(first, value);
        }
        for (long done = elementBytes; done < shape.width(); done *= 2) {
            copy(first + done, first, Math.min(done, shape.width() - done));
        }
        if (shape.rows() > 1 || shape.planes() > 1) {
            copy(target, shape, first, new Shape(0, shape.width(), shape.rows(), 0, shape.planes(), 0, false));
        }
    }

    private static long rowOf(long base, Shape shape, long plane, long row) {
        return base + shape.start() + plane * shape.planePitch() + row * shape.pitch();
    }
}

package jcuda.compat.cpu.internal.blas;

import java.util.stream.LongStream;
import jcuda.compat.cpu.internal.dispatch.Status;
import jcuda.compat.internal.shape.Shape;

/** cuBLAS's checks of sizes, and the limit that OpenBLAS's 32-bit integers add. */
final class Sizes {
    private Sizes() {}

    /** Checks sizes, whose names are given with a space between them. Returns whether all are positive. */
    static boolean require(String names, long... sizes) {
        for (int i = 0; i < sizes.length; i++) {
            if (sizes[i] < 0 || sizes[i] > Integer.MAX_VALUE) {
                String name = names.split(" ", -1)[i];
                within32Bits(name, sizes[i]);
                throw Status.INVALID_VALUE.because(name + " is " + sizes[i] + ", but must not be negative");
            }
        }
        return LongStream.of(sizes).allMatch(size -> size > 0);
    }

    static void requireLeading(String matrix, long ld, long rows) {
        if (ld < Math.max(rows, 1)) {
            throw Status.INVALID_VALUE.because(
                    "the leading dimension of " + matrix + " is " + ld + ", but must be at least " + Math.max(rows, 1));
        }
        within32Bits(matrix, ld);
    }

    /** Some routines accept a leading dimension of 0 for a matrix without rows. */
    static long lenient(long ld, long rows) {
        return ld == 0 && rows == 0 ? 1 : ld;
    }

    static long within32Bits(String name, long value) {
        if (value > Integer.MAX_VALUE) {
            throw Status.NOT_SUPPORTED.because(
                    name + " is too large for the CPU back end, which beyond level 1 counts in 32 bits");
        }
        return value;
    }

    /** The elements from a vector's first to its last. */
    static long span(long length, long increment) {
        return Shape.pitched(1, length, Math.abs(increment)).end();
    }
}

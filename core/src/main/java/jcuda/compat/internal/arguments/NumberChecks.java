package jcuda.compat.internal.arguments;

import jcuda.compat.internal.errors.RejectedArgument;
import jcuda.compat.internal.library.Failure;
import jcuda.compat.internal.pointer.PointerArguments;
import jcuda.compat.internal.shape.Shape;
import jcuda.runtime.cudaExtent;
import jcuda.runtime.cudaPitchedPtr;

/** Checks the few numbers that CUDA does not check, and crashes on. The tables name the method. */
public final class NumberChecks {
    private NumberChecks() {}

    public static void atLeast(String function, String parameter, long value, int least) {
        between(function, parameter, value, least, Long.MAX_VALUE);
    }

    public static void between(String function, String parameter, long value, int least, long most) {
        if (value < least || value > most) {
            throw new RejectedArgument(
                    Failure.INVALID_VALUE,
                    PointerArguments.describe(function, parameter) + " is " + value + ", but must be "
                            + (value < least ? "at least " + least : "at most " + most));
        }
    }

    /** For a count of elements, rows or planes. CUDA's own range check passes a size that has wrapped around. */
    public static void size(String function, String parameter, long count, long bytesEach) {
        if (Shape.times(count, bytesEach) == Long.MAX_VALUE) {
            throw new RejectedArgument(
                    Failure.INVALID_VALUE,
                    PointerArguments.describe(function, parameter) + " is " + count
                            + ", and no memory has that many times " + bytesEach + " bytes");
        }
    }

    /** The same for a box, which has rows and planes to count. */
    public static void box(String function, String parameter, cudaExtent extent, cudaPitchedPtr memory) {
        size(function, parameter + ".height", extent.height, memory.pitch);
        size(function, parameter + ".depth", extent.depth, Shape.times(memory.pitch, memory.ysize));
    }

    /** The same for the end of a copy. */
    public static void reach(String function, String parameter, Shape shape) {
        if (shape.end() == Long.MAX_VALUE) {
            throw new RejectedArgument(
                    Failure.INVALID_VALUE,
                    PointerArguments.describe(function, parameter)
                            + " would need more than 2^63 bytes: a size, a pitch or a"
                            + " position is negative or too large");
        }
    }
}

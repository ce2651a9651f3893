package jcuda.compat.solver.internal.arguments;

import static jcuda.compat.internal.link.Linkers.memory;

import jcuda.compat.internal.arguments.ArrayArguments;
import jcuda.compat.internal.errors.RejectedArgument;
import jcuda.compat.internal.library.Failure;
import jcuda.compat.internal.link.Frame;

/** Converts a 64-bit size that JCuda declares as an {@code int[]}. */
public final class NarrowedSizes {
    private NarrowedSizes() {}

    public static long out(Frame frame, String function, String parameter, int[] size) {
        return ArrayArguments.slot(frame, function, parameter, size.length);
    }

    public static int store(long address, int[] size) {
        long value = memory().getLong(address);
        if (value > Integer.MAX_VALUE) {
            throw new RejectedArgument(
                    Failure.NOT_SUPPORTED, "The workspace has " + value + " elements, which no int can hold");
        }
        size[0] = (int) value;
        return 0;
    }
}

package jcuda.compat.solver.internal.arguments;

import static jcuda.compat.internal.link.Linkers.memory;

import jcuda.Pointer;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.pointer.PointerArguments;
import org.jspecify.annotations.Nullable;

/** Converts the pieces of a matrix, of which each device has one. */
public final class SpreadMatrices {
    /** cuSOLVER reads one address for each device, and takes no more devices than this. */
    static final int MAX_DEVICES = 32;

    private SpreadMatrices() {}

    public static long in(Frame frame, String function, String parameter, @Nullable Pointer[] pieces) {
        long table = frame.zeroed(MAX_DEVICES * (long) Long.BYTES);
        for (int i = 0; i < Math.min(pieces.length, MAX_DEVICES); i++) {
            memory().putLong(
                            table + (long) i * Long.BYTES,
                            PointerArguments.operand(function, parameter, pieces[i], false));
        }
        return table;
    }
}

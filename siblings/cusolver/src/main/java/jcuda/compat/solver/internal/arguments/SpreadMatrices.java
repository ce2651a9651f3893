package jcuda.compat.solver.internal.arguments;

import static jcuda.compat.internal.link.Linkers.memory;

import java.util.Arrays;
import java.util.Objects;
import jcuda.Pointer;
import jcuda.compat.internal.arguments.ArrayArguments;
import jcuda.compat.internal.errors.RejectedArgument;
import jcuda.compat.internal.lifetime.Attachment;
import jcuda.compat.internal.lifetime.NativeObject;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.pointer.HandleLookup;
import jcuda.compat.internal.pointer.PointerArguments;
import jcuda.jcusolver.cusolverMgHandle;
import org.jspecify.annotations.Nullable;

/** Converts the pieces of a matrix, of which each device has one. */
public final class SpreadMatrices {
    /** cuSOLVER reads one address for each device, and takes no more devices than this. */
    static final int MAX_DEVICES = 32;

    private static final Attachment<int[]> DEVICES = new Attachment<>(int[].class);

    private SpreadMatrices() {}

    public static void devicesSelected(cusolverMgHandle handle, int count, int[] devices) {
        NativeObject known = HandleLookup.objectOf(handle);
        if (known != null) {
            known.set(DEVICES, Arrays.copyOf(devices, count));
        }
    }

    static int[] devicesOf(cusolverMgHandle handle) {
        NativeObject known = HandleLookup.objectOf(handle);
        return Objects.requireNonNullElse(known == null ? null : known.get(DEVICES), new int[0]);
    }

    public static long in(
            Frame frame, String function, String parameter, @Nullable Pointer[] pieces, cusolverMgHandle handle) {
        int devices = devicesOf(handle).length;
        if (devices == 0 && HandleLookup.objectOf(handle) != null) {
            throw RejectedArgument.ofHandle("cusolverMgDeviceSelect has not given the handle its devices");
        }
        if (!function.endsWith("_bufferSize")) {
            ArrayArguments.requireLength(function, parameter, pieces.length, devices);
        }
        long table = frame.zeroed(MAX_DEVICES * (long) Long.BYTES);
        for (int i = 0; i < Math.min(pieces.length, MAX_DEVICES); i++) {
            memory().putLong(
                            table + (long) i * Long.BYTES,
                            PointerArguments.operand(function, parameter, pieces[i], false));
        }
        return table;
    }
}

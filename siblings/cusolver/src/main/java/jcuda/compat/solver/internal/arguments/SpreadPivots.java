package jcuda.compat.solver.internal.arguments;

import static jcuda.compat.internal.link.Linkers.memory;

import java.util.Arrays;
import java.util.function.ToIntFunction;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.api.RuntimeApi;
import jcuda.compat.internal.arguments.ArrayArguments;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.backend.Queries;
import jcuda.compat.internal.errors.RejectedArgument;
import jcuda.compat.internal.library.Failure;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.pointer.PointerArguments;
import jcuda.jcusolver.cusolverMgHandle;
import jcuda.runtime.cudaError;
import jcuda.runtime.cudaMemcpyKind;
import org.jspecify.annotations.Nullable;

/**
 * Converts the pivots of a spread matrix. JCuda declares each device's part as a Java array, so it gets a copy there.
 */
public final class SpreadPivots {
    private SpreadPivots() {}

    /**
     * Returns a table of the copies.
     *
     * @param firstColumn where the pivots start, counted from 1 over all devices
     */
    public static long in(
            Frame frame,
            String function,
            String parameter,
            int @Nullable [][] parts,
            cusolverMgHandle handle,
            int firstColumn,
            int count) {
        if (parts == null) {
            return 0;
        }
        long table = frame.zeroed(SpreadMatrices.MAX_DEVICES * (long) Long.BYTES);
        int[] devices = count > 0 ? SpreadMatrices.devicesOf(handle) : new int[0];
        ArrayArguments.requireLength(function, parameter, parts.length, devices.length);
        long columns = Math.max(firstColumn - 1L, 0) + count;
        long total = 0;
        for (int i = 0; i < devices.length; i++) {
            total += PointerArguments.require(function, parameter + "[" + i + "]", parts[i]).length;
        }
        if (devices.length > 0) {
            ArrayArguments.requireLength(function, parameter, (int) Math.min(total, Integer.MAX_VALUE), columns);
        }
        for (int i = 0; i < devices.length; i++) {
            // No device's share is more than all of them, however the blocks are dealt out.
            int[] padded = Arrays.copyOf(parts[i], (int) Math.max(parts[i].length, columns));
            long host = ArrayArguments.in(frame, function, parameter, padded, padded.length);
            memory().putLong(
                            table + (long) i * Long.BYTES,
                            upload(frame, devices[i], host, (long) padded.length * Integer.BYTES));
        }
        return table;
    }

    public static long out(
            Frame frame,
            String function,
            String parameter,
            int @Nullable [][] parts,
            cusolverMgHandle handle,
            int firstColumn,
            int count) {
        return in(frame, function, parameter, parts, handle, firstColumn, count);
    }

    public static int store(long table, int @Nullable [][] parts, cusolverMgHandle handle, int firstColumn, int count) {
        int[] devices = SpreadMatrices.devicesOf(handle);
        for (int i = 0; parts != null && count > 0 && i < devices.length; i++) {
            long copy = memory().getLong(table + (long) i * Long.BYTES);
            long bytes = (long) parts[i].length * Integer.BYTES;
            try (Frame frame = Frame.open()) {
                long host = frame.allocate(bytes);
                on(devices[i], RuntimeApi::cudaDeviceSynchronize);
                on(devices[i], runtime -> runtime.cudaMemcpy(host, copy, bytes, cudaMemcpyKind.cudaMemcpyDeviceToHost));
                ArrayArguments.read(host, parts[i], parts[i].length);
            }
        }
        return 0;
    }

    private static long upload(Frame frame, int device, long host, long bytes) {
        long slot = frame.slot();
        on(device, runtime -> runtime.cudaMalloc(slot, bytes));
        long copy = memory().getLong(slot);
        frame.defer(() -> Backend.RUNTIME.get().cudaFree(copy));
        on(device, runtime -> runtime.cudaMemcpy(copy, host, bytes, cudaMemcpyKind.cudaMemcpyHostToDevice));
        on(device, RuntimeApi::cudaDeviceSynchronize);
        return copy;
    }

    /** Makes a call on the device, and then gives the thread its context back. */
    private static void on(int device, ToIntFunction<RuntimeApi> call) {
        RuntimeApi runtime = Backend.RUNTIME.get();
        long context = Queries.ask(DriverApi::cuCtxGetCurrent, 0);
        int status = runtime.cudaSetDevice(device);
        status = status == 0 ? call.applyAsInt(runtime) : status;
        Backend.DRIVER.get().cuCtxSetCurrent(context);
        if (status != 0) {
            throw new RejectedArgument(
                    Failure.OTHER, "Copying the pivots of device " + device + " gave " + cudaError.stringFor(status));
        }
    }
}

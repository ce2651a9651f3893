package jcuda.compat.solver.internal.arguments;

import jcuda.compat.internal.arguments.ArrayArguments;
import jcuda.compat.internal.arguments.DeviceScratch;
import jcuda.compat.internal.link.Buffers;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.pointer.HandleStreams;
import jcuda.compat.internal.pointer.PointerArguments;
import jcuda.compat.solver.internal.backend.CusolverDnBackend;
import jcuda.jcusolver.cusolverDnHandle;
import org.jspecify.annotations.Nullable;

/**
 * Converts the pivots and the {@code info} that JCuda declares as Java arrays, although cuSOLVER needs them in device
 * memory. They get a copy there, so the call waits for its stream.
 */
public final class DeviceArrays {
    private DeviceArrays() {}

    public static long in(
            Frame frame,
            String function,
            String parameter,
            @Nullable Object array,
            cusolverDnHandle handle,
            long count) {
        if (array == null || count <= 0) {
            return 0;
        }
        long host = ArrayArguments.in(frame, function, parameter, array, count);
        return scratchOf(frame, handle).upload(host, bytes(array, count));
    }

    /** The copy starts with the array's elements, so that those which cuSOLVER does not write stay as they are. */
    public static long out(
            Frame frame, String function, String parameter, Object array, cusolverDnHandle handle, long count) {
        return in(frame, function, parameter, array, handle, count);
    }

    public static int store(long address, Object array, cusolverDnHandle handle, long count) {
        if (count > 0) {
            try (Frame frame = Frame.open()) {
                ArrayArguments.read(scratchOf(frame, handle).download(address, bytes(array, count)), array, count);
            }
        }
        return 0;
    }

    private static DeviceScratch scratchOf(Frame frame, cusolverDnHandle handle) {
        HandleStreams.Getter stream = CusolverDnBackend.API.get()::cusolverDnGetStream;
        return new DeviceScratch(frame, stream.ask(frame, PointerArguments.handle(handle)));
    }

    private static long bytes(Object array, long count) {
        return count * Buffers.elementBytesOf(array);
    }
}

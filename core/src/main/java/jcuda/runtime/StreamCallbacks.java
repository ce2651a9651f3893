package jcuda.runtime;

import jcuda.compat.internal.api.RuntimeApi;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.lifetime.Callbacks;
import jcuda.compat.internal.marshal.Arguments;
import org.jspecify.annotations.Nullable;

/** The hand-written bodies of the functions that run Java code in stream order. */
final class StreamCallbacks {
    private StreamCallbacks() {}

    static int cudaStreamAddCallback(
            @Nullable cudaStream_t stream, cudaStreamCallback callback, @Nullable Object userData, int flags) {
        RuntimeApi runtime = Backend.RUNTIME.get();
        return Callbacks.enqueueCallback(
                status -> callback.call(stream, status, userData),
                key -> runtime.cudaStreamAddCallback(Arguments.handle(stream), Callbacks.streamCallback(), key, flags));
    }

    static int cudaLaunchHostFunc(@Nullable cudaStream_t stream, cudaHostFn fn, @Nullable Object userData) {
        RuntimeApi runtime = Backend.RUNTIME.get();
        long handle = Arguments.handle(stream);
        return Callbacks.enqueueHostFunction(
                handle,
                status -> fn.call(userData),
                key -> runtime.cudaLaunchHostFunc(handle, Callbacks.hostFunction(), key));
    }
}

package jcuda.runtime;

import jcuda.compat.internal.api.RuntimeApi;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.callback.Callbacks;
import jcuda.compat.internal.graph.CapturableHostFunctions;
import jcuda.compat.internal.pointer.PointerArguments;
import org.jspecify.annotations.Nullable;

/** The hand-written bodies of the functions that run Java code in stream order. */
final class RuntimeCallbackBodies {
    private RuntimeCallbackBodies() {}

    static int cudaStreamAddCallback(
            @Nullable cudaStream_t stream, cudaStreamCallback callback, @Nullable Object userData, int flags) {
        RuntimeApi runtime = Backend.RUNTIME.get();
        return Callbacks.enqueueCallback(
                status -> callback.call(stream, status, userData),
                key -> runtime.cudaStreamAddCallback(
                        PointerArguments.handle(stream), Callbacks.streamCallback(), key, flags));
    }

    static int cudaLaunchHostFunc(@Nullable cudaStream_t stream, cudaHostFn fn, @Nullable Object userData) {
        RuntimeApi runtime = Backend.RUNTIME.get();
        long handle = PointerArguments.handle(stream);
        return CapturableHostFunctions.enqueue(
                handle,
                status -> fn.call(userData),
                key -> runtime.cudaLaunchHostFunc(handle, Callbacks.hostFunction(), key));
    }
}

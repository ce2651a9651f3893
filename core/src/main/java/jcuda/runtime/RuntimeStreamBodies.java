package jcuda.runtime;

import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.lifetime.NativeReuse;
import jcuda.compat.internal.pointer.HandleLookup;
import jcuda.compat.internal.pointer.PointerArguments;
import org.jspecify.annotations.Nullable;

/** The hand-written body that destroys a stream. */
final class RuntimeStreamBodies {
    private RuntimeStreamBodies() {}

    static int cudaStreamDestroy(@Nullable cudaStream_t stream) {
        long handle = PointerArguments.handle(stream);
        return NativeReuse.destroyStream(
                HandleLookup.objectOf(stream), () -> Backend.RUNTIME.get().cudaStreamDestroy(handle));
    }
}

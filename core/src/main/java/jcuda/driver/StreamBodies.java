package jcuda.driver;

import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.lifetime.NativeReuse;
import jcuda.compat.internal.pointer.HandleLookup;
import jcuda.compat.internal.pointer.PointerArguments;
import org.jspecify.annotations.Nullable;

/** The hand-written body that destroys a stream. */
final class StreamBodies {
    private StreamBodies() {}

    static int cuStreamDestroy(@Nullable CUstream stream) {
        long handle = PointerArguments.handle(stream);
        return NativeReuse.destroyStream(
                HandleLookup.objectOf(stream), () -> Backend.DRIVER.get().cuStreamDestroy_v2(handle));
    }
}

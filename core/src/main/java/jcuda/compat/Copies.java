package jcuda.compat;

import java.util.Objects;
import jcuda.Pointer;
import jcuda.compat.internal.api.RuntimeApi;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.facade.Calls;
import jcuda.compat.internal.facade.Context;
import jcuda.compat.internal.facade.Lifetime;
import jcuda.compat.internal.marshal.Copy;
import jcuda.compat.internal.marshal.Geometry;

/** The facade's way into the copy path that the legacy API has too. */
final class Copies {
    private Copies() {}

    /** Returns when the bytes have arrived, which {@code cudaMemcpy} alone does not promise. */
    static void now(Context context, Pointer target, Pointer source, long bytes, MemcpyKind kind, Lifetime... used) {
        Copy copy = new Copy("cudaMemcpy", Geometry.linear(kind.value(), bytes))
                .to("target", Objects.requireNonNull(target, "target"))
                .from("source", Objects.requireNonNull(source, "source"));
        context.run(
                frame -> {
                    RuntimeApi runtime = Backend.RUNTIME.get();
                    Calls.runtime(
                            "cudaMemcpy", copy.run((to, from) -> runtime.cudaMemcpy(to, from, bytes, kind.value())));
                    Calls.runtime("cudaStreamSynchronize", runtime.cudaStreamSynchronize(0));
                },
                used);
    }
}

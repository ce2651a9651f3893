package jcuda.compat;

import java.util.Objects;
import jcuda.Pointer;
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
                .from("source", Objects.requireNonNull(source, "source"))
                .untilArrived();
        context.runtime(
                "cudaMemcpy",
                runtime -> copy.run((to, from) -> runtime.cudaMemcpy(to, from, bytes, kind.value())),
                used);
    }
}

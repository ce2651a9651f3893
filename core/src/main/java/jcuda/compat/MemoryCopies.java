package jcuda.compat;

import java.util.Objects;
import jcuda.Pointer;
import jcuda.compat.internal.api.RuntimeApi;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.copy.Copy;
import jcuda.compat.internal.copy.Geometry;
import jcuda.compat.internal.facade.DeviceContext;
import jcuda.compat.internal.facade.Statuses;
import jcuda.compat.internal.shape.Footprint;

/** The facade's way into the copy path that the legacy API has too. */
final class MemoryCopies {
    private static final int ANY_KIND = MemcpyKind.DEFAULT.value();

    /** A copy in the terms of {@code cudaMemcpy2D}. */
    private record Rows(long width, long count, long targetPitch, long sourcePitch) {
        /** At least one end has no gaps, or both have runs of the same width. */
        static Rows between(Footprint target, Footprint source) {
            long width = Math.min(target.width(), source.width());
            return new Rows(
                    width,
                    Math.max(target.runs(), source.runs()),
                    target.runs() == 1 ? width : target.pitch(),
                    source.runs() == 1 ? width : source.pitch());
        }

        static Rows linear(long bytes) {
            return new Rows(bytes, 1, bytes, bytes);
        }
    }

    private MemoryCopies() {}

    static void between(DeviceContext context, Pointer target, Pointer source, long bytes, MemcpyKind kind) {
        Objects.requireNonNull(target, "target");
        Objects.requireNonNull(source, "source");
        context.submitCopy(context.resource(), work -> run(target, source, Rows.linear(bytes), kind.value()));
    }

    /** The host's memory has as many bytes, without gaps. */
    static void fromHost(Memory<?> target, Pointer host) {
        Footprint footprint = target.region().footprint();
        Rows rows = Rows.between(footprint, Footprint.linear(0, footprint.bytes()));
        target.device().context().submitCopy(target.resource(), work -> run(target.pointer(), host, rows, ANY_KIND));
    }

    static void toHost(Pointer host, Memory<?> source) {
        Footprint footprint = source.region().footprint();
        Rows rows = Rows.between(Footprint.linear(0, footprint.bytes()), footprint);
        source.device().context().submitCopy(source.resource(), work -> run(host, source.pointer(), rows, ANY_KIND));
    }

    static void between(Memory<?> target, Memory<?> source) {
        Rows rows = rowsBetween(target, source);
        target.device().context().submitCopy(target.resource(), work -> {
            work.use(source.resource());
            run(target.pointer(), source.pointer(), rows, ANY_KIND);
        });
    }

    static void enqueue(Memory<?> target, Memory<?> source, CudaStream stream) {
        Rows rows = rowsBetween(target, source);
        long to = target.region().address();
        long from = source.region().address();
        target.device().context().submit(stream.handle(), target.resource(), work -> {
            work.use(source.resource());
            RuntimeApi runtime = Backend.RUNTIME.get();
            if (rows.count == 1) {
                Statuses.runtime(
                        "cudaMemcpyAsync", runtime.cudaMemcpyAsync(to, from, rows.width, ANY_KIND, work.stream()));
            } else {
                Statuses.runtime(
                        "cudaMemcpy2DAsync",
                        runtime.cudaMemcpy2DAsync(
                                to,
                                rows.targetPitch,
                                from,
                                rows.sourcePitch,
                                rows.width,
                                rows.count,
                                ANY_KIND,
                                work.stream()));
            }
        });
    }

    private static Rows rowsBetween(Memory<?> target, Memory<?> source) {
        Footprint to = target.region().footprint();
        Footprint from = source.region().footprint();
        if (source.length() != target.length() || source.arrayType() != target.arrayType()) {
            throw new IllegalArgumentException(
                    "The " + source + " does not match the " + target + ". Take a slice of the longer one.");
        }
        target.region().requireOnlyOwnElements();
        if (to.equals(from)) {
            return Rows.linear(0);
        }
        if (to.overlaps(from)) {
            throw new IllegalArgumentException(
                    "The source and the target of a copy share elements. Copy through other memory.");
        }
        return Rows.between(to, from);
    }

    /** Returns when the bytes have arrived, which CUDA's functions alone do not promise. */
    private static void run(Pointer target, Pointer source, Rows rows, int kind) {
        RuntimeApi runtime = Backend.RUNTIME.get();
        boolean linear = rows.count == 1;
        String function = linear ? "cudaMemcpy" : "cudaMemcpy2D";
        Geometry geometry = linear
                ? Geometry.linear(kind, rows.width)
                : Geometry.pitched(kind, rows.width, rows.count, rows.targetPitch, rows.sourcePitch);
        int status = new Copy(function, geometry)
                .to("target", target)
                .from("source", source)
                .untilArrived()
                .run((to, from) -> linear
                        ? runtime.cudaMemcpy(to, from, rows.width, kind)
                        : runtime.cudaMemcpy2D(
                                to, rows.targetPitch, from, rows.sourcePitch, rows.width, rows.count, kind));
        Statuses.runtime(function, status);
    }
}

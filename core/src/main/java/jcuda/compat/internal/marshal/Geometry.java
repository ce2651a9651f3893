package jcuda.compat.internal.marshal;

import jcuda.compat.internal.staging.Shape;
import jcuda.runtime.cudaMemcpyKind;

/**
 * Which bytes a copy touches at each of its ends.
 *
 * @param kind the {@link cudaMemcpyKind} that the caller claims
 */
public record Geometry(int kind, Shape target, Shape source) {
    public static Geometry linear(int kind, long bytes) {
        Shape shape = Shape.linear(bytes);
        return new Geometry(kind, shape, shape);
    }

    public static Geometry upload(long bytes) {
        return linear(cudaMemcpyKind.cudaMemcpyHostToDevice, bytes);
    }

    public static Geometry download(long bytes) {
        return linear(cudaMemcpyKind.cudaMemcpyDeviceToHost, bytes);
    }

    /** For the functions that tell from the addresses where each end is. */
    public static Geometry unified(long bytes) {
        return linear(cudaMemcpyKind.cudaMemcpyDefault, bytes);
    }

    public static Geometry pitched(int kind, long width, long rows, long targetPitch, long sourcePitch) {
        return new Geometry(kind, Shape.pitched(width, rows, targetPitch), Shape.pitched(width, rows, sourcePitch));
    }

    boolean allowsHostSource() {
        return kind == cudaMemcpyKind.cudaMemcpyHostToDevice || allowsBothOnHost();
    }

    boolean allowsHostTarget() {
        return kind == cudaMemcpyKind.cudaMemcpyDeviceToHost || allowsBothOnHost();
    }

    private boolean allowsBothOnHost() {
        return kind == cudaMemcpyKind.cudaMemcpyHostToHost || kind == cudaMemcpyKind.cudaMemcpyDefault;
    }
}

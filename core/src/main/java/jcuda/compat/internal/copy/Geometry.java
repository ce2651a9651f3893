package jcuda.compat.internal.copy;

import java.util.Objects;
import jcuda.compat.internal.arguments.NumberChecks;
import jcuda.compat.internal.copy.pipeline.CudaArrayCorner;
import jcuda.compat.internal.shape.Shape;
import jcuda.runtime.cudaExtent;
import jcuda.runtime.cudaMemcpy3DPeerParms;
import jcuda.runtime.cudaMemcpyKind;
import jcuda.runtime.cudaPitchedPtr;
import jcuda.runtime.cudaPos;
import org.jspecify.annotations.Nullable;

/**
 * Which bytes a copy touches at each of its ends.
 *
 * @param kind the {@link cudaMemcpyKind} that the caller claims
 * @param corner where the copy begins in the CUDA array at one of its ends. Without it such a copy is not pipelined
 */
public record Geometry(
        int kind, Shape target, Shape source, @Nullable CudaArrayCorner corner) {
    public Geometry(int kind, Shape target, Shape source) {
        this(kind, target, source, null);
    }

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

    /** Says that the end in CUDA's memory is a rectangle of a CUDA array, from a byte of a row. */
    public Geometry inArray(long array, long x, long y) {
        return at(new CudaArrayCorner(array, x, y, 0, CudaArrayCorner.Form.RECTANGLE));
    }

    /** The same for a run of bytes that goes on from row to row. */
    public Geometry alongArray(long array, long x, long y) {
        return at(new CudaArrayCorner(array, x, y, 0, CudaArrayCorner.Form.RUN));
    }

    /** CUDA refuses an array in a copy that claims to stay on the host. */
    public Geometry at(@Nullable CudaArrayCorner place) {
        return kind == cudaMemcpyKind.cudaMemcpyHostToHost ? this : new Geometry(kind, target, source, place);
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

    /** One end of the runtime's 3D copies, whose widths count elements. Null stands for zeros, as it does for C. */
    public static Shape boxIn(
            @Nullable cudaPitchedPtr given,
            @Nullable cudaPos position,
            @Nullable cudaExtent extent,
            long elementBytes) {
        cudaPitchedPtr memory = Objects.requireNonNullElseGet(given, cudaPitchedPtr::new);
        cudaPos corner = Objects.requireNonNullElseGet(position, cudaPos::new);
        cudaExtent size = Objects.requireNonNullElseGet(extent, cudaExtent::new);
        return Shape.box(Shape.times(size.width, elementBytes), size.height, size.depth)
                .within(memory.pitch, memory.ysize, Shape.times(corner.x, elementBytes), corner.y, corner.z);
    }

    /** Rejects a copy between devices whose ends reach beyond any memory. */
    public static void reach(String function, String parameter, cudaMemcpy3DPeerParms box) {
        NumberChecks.reach(function, parameter + ".dstPtr", boxIn(box.dstPtr, box.dstPos, box.extent, 1));
        NumberChecks.reach(function, parameter + ".srcPtr", boxIn(box.srcPtr, box.srcPos, box.extent, 1));
    }
}

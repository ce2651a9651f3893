package jcuda.compat.cpu.internal.cuda;

import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToDevice;

import jcuda.compat.cpu.internal.device.Api;
import jcuda.compat.cpu.internal.device.CudaArray;
import jcuda.compat.cpu.internal.device.Transfer;
import jcuda.compat.cpu.internal.dispatch.Implements;
import jcuda.compat.cpu.internal.dispatch.StatusException;
import jcuda.compat.cpu.internal.memory.Host;
import jcuda.compat.internal.api.RuntimeLayouts.CudaExtent;
import jcuda.compat.internal.api.RuntimeLayouts.CudaMemcpy3DParms;
import jcuda.compat.internal.api.RuntimeLayouts.CudaMemcpy3DPeerParms;
import jcuda.compat.internal.api.RuntimeLayouts.CudaPos;
import jcuda.compat.internal.shape.Shape;

/** The runtime's 2D and 3D copies. */
final class RuntimeBoxCopies {
    /** One end of a 3D copy. Both of the runtime's structs have an array, a position and a pointer, in that order. */
    private record Side(long struct) {
        long array() {
            return memory().getLong(struct);
        }

        Transfer.End end(Shape size, long elementBytes, boolean onDevice) {
            long position = struct + CudaMemcpy3DParms.srcPos;
            // With an array at either end, x counts its elements at both.
            long x = Shape.times(memory().getLong(position + CudaPos.x), elementBytes);
            long y = memory().getLong(position + CudaPos.y);
            long z = memory().getLong(position + CudaPos.z);
            Pitched pitched = Pitched.at(struct + CudaMemcpy3DParms.srcPtr);
            StatusException.require(
                    (array() == 0) != (pitched.address() == 0), "each end must be an array or a pointer");
            return array() == 0
                    ? pitched.requireRoomFor(size).box(size, x, y, z, onDevice)
                    : CudaArray.HANDLES.get(array()).box(size, x, y, z);
        }
    }

    private RuntimeBoxCopies() {}

    /** Reads a {@code cudaExtent}. */
    static Shape extentAt(long extent, long elementBytes) {
        Host.checked("the extent", extent, CudaExtent.BYTES);
        return Shape.box(
                Shape.times(memory().getLong(extent + CudaExtent.width), elementBytes),
                memory().getLong(extent + CudaExtent.height),
                memory().getLong(extent + CudaExtent.depth));
    }

    /** An end of a 2D copy. */
    static Transfer.End rectangle(long address, long pitch, Shape size, boolean onDevice) {
        return new Pitched(address, pitch, 0).requireRoomFor(size).box(size, 0, 0, 0, onDevice);
    }

    @Implements("cudaMemcpy2D")
    static void rectangle(Api api, long to, long toPitch, long from, long fromPitch, long width, long rows, int kind) {
        route(to, toPitch, from, fromPitch, Shape.box(width, rows, 1), kind).copy(api);
    }

    @Implements("cudaMemcpy2DAsync")
    static void rectangle(
            Api api, long to, long toPitch, long from, long fromPitch, long width, long rows, int kind, long stream) {
        route(to, toPitch, from, fromPitch, Shape.box(width, rows, 1), kind).copy(api, stream);
    }

    @Implements("cudaMemcpy3D")
    static void box(Api api, long parameters) {
        route(parameters).copy(api);
    }

    @Implements("cudaMemcpy3DAsync")
    static void box(Api api, long parameters, long stream) {
        route(parameters).copy(api, stream);
    }

    @Implements("cudaMemcpy3DPeer")
    static void toPeer(Api api, long parameters) {
        toPeer(api, parameters, 0);
    }

    @Implements("cudaMemcpy3DPeerAsync")
    static void toPeer(Api api, long parameters, long stream) {
        Host.checked("the parameters", parameters, CudaMemcpy3DPeerParms.BYTES);
        DeviceFunctions.require(memory().getInt(parameters + CudaMemcpy3DPeerParms.dstDevice));
        DeviceFunctions.require(memory().getInt(parameters + CudaMemcpy3DPeerParms.srcDevice));
        Side target = new Side(parameters + CudaMemcpy3DPeerParms.dstArray);
        Side source = new Side(parameters + CudaMemcpy3DPeerParms.srcArray);
        route(target, source, parameters + CudaMemcpy3DPeerParms.extent, cudaMemcpyDeviceToDevice)
                .copy(api, stream);
    }

    private static Route route(long to, long toPitch, long from, long fromPitch, Shape size, int kind) {
        Direction direction = Direction.of(kind, size);
        return new Route(
                rectangle(to, toPitch, size, direction.toDevice()),
                rectangle(from, fromPitch, size, direction.fromDevice()));
    }

    private static Route route(long parameters) {
        Host.checked("the parameters", parameters, CudaMemcpy3DParms.BYTES);
        return route(
                new Side(parameters + CudaMemcpy3DParms.dstArray),
                new Side(parameters + CudaMemcpy3DParms.srcArray),
                parameters + CudaMemcpy3DParms.extent,
                memory().getInt(parameters + CudaMemcpy3DParms.kind));
    }

    private static Route route(Side target, Side source, long extent, int kind) {
        long array = source.array() != 0 ? source.array() : target.array();
        long elementBytes = array == 0 ? 1 : CudaArray.HANDLES.get(array).elementBytes();
        Shape size = extentAt(extent, elementBytes);
        if (size.isEmpty()) {
            return route(0, 0, 0, 0, size, kind);
        }
        Direction direction = Direction.of(kind, size, target.array() != 0, source.array() != 0);
        return new Route(
                target.end(size, elementBytes, direction.toDevice()),
                source.end(size, elementBytes, direction.fromDevice()));
    }
}

package jcuda.driver;

import java.util.OptionalLong;
import java.util.function.LongToIntFunction;
import jcuda.Pointer;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.api.DriverLayouts;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.copy.Copy;
import jcuda.compat.internal.copy.Geometry;
import jcuda.compat.internal.copy.pipeline.CudaArrayCorner;
import jcuda.compat.internal.copy.pipeline.CudaArrayCorner.Form;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.pointer.PointerArguments;
import jcuda.compat.internal.shape.Shape;
import jcuda.runtime.cudaMemcpyKind;
import org.jspecify.annotations.Nullable;

/** The hand-written bodies of the 2D and 3D copies, whose pointers and sizes lie inside a struct. */
final class BoxCopyBodies {
    /** A copy that has been written to native memory, all but its host addresses. */
    record Box(
            long struct,
            BoxEnd target,
            BoxEnd source,
            @Nullable CudaArrayCorner corner) {}

    @FunctionalInterface
    private interface Description {
        Box write(Frame frame, String function);
    }

    private BoxCopyBodies() {}

    static int cuMemcpy2D(CUDA_MEMCPY2D copy) {
        return run("cuMemcpy2D", of(copy), OptionalLong.empty(), driver()::cuMemcpy2D_v2);
    }

    static int cuMemcpy2DUnaligned(CUDA_MEMCPY2D copy) {
        return run("cuMemcpy2DUnaligned", of(copy), OptionalLong.empty(), driver()::cuMemcpy2DUnaligned_v2);
    }

    static int cuMemcpy2DAsync(CUDA_MEMCPY2D copy, @Nullable CUstream stream) {
        long handle = PointerArguments.handle(stream);
        return run(
                "cuMemcpy2DAsync", of(copy), OptionalLong.of(handle), box -> driver().cuMemcpy2DAsync_v2(box, handle));
    }

    static int cuMemcpy3D(CUDA_MEMCPY3D copy) {
        return run("cuMemcpy3D", of(copy), OptionalLong.empty(), driver()::cuMemcpy3D_v2);
    }

    static int cuMemcpy3DAsync(CUDA_MEMCPY3D copy, @Nullable CUstream stream) {
        long handle = PointerArguments.handle(stream);
        return run(
                "cuMemcpy3DAsync", of(copy), OptionalLong.of(handle), box -> driver().cuMemcpy3DAsync_v2(box, handle));
    }

    static int cuMemcpy3DPeer(CUDA_MEMCPY3D_PEER copy) {
        return run("cuMemcpy3DPeer", of(copy), OptionalLong.empty(), driver()::cuMemcpy3DPeer);
    }

    static int cuMemcpy3DPeerAsync(CUDA_MEMCPY3D_PEER copy, @Nullable CUstream stream) {
        long handle = PointerArguments.handle(stream);
        return run(
                "cuMemcpy3DPeerAsync",
                of(copy),
                OptionalLong.of(handle),
                box -> driver().cuMemcpy3DPeerAsync(box, handle));
    }

    static Box describe(Frame frame, String function, CUDA_MEMCPY3D copy) {
        return of(copy).write(frame, function);
    }

    private static int run(String function, Description description, OptionalLong stream, LongToIntFunction call) {
        try (Frame frame = Frame.open()) {
            Box box = description.write(frame, function);
            BoxEnd target = box.target();
            BoxEnd source = box.source();
            Copy copy = new Copy(
                            function, new Geometry(direction(box), target.shape(), source.shape()).at(box.corner()))
                    .to(target.field(), target.pointer())
                    .from(source.field(), source.pointer())
                    .inCallersContext();
            stream.ifPresent(copy::on);
            return copy.run((dst, src) -> {
                target.setHostAddress(dst);
                source.setHostAddress(src);
                return call.applyAsInt(box.struct());
            });
        }
    }

    private static int direction(Box box) {
        if (box.source().isUnified() || box.target().isUnified()) {
            return cudaMemcpyKind.cudaMemcpyDefault;
        }
        if (box.source().isOnHost()) {
            return box.target().isOnHost()
                    ? cudaMemcpyKind.cudaMemcpyHostToHost
                    : cudaMemcpyKind.cudaMemcpyHostToDevice;
        }
        return box.target().isOnHost()
                ? cudaMemcpyKind.cudaMemcpyDeviceToHost
                : cudaMemcpyKind.cudaMemcpyDeviceToDevice;
    }

    // The sizes to check are read back from what C will see, since another thread may be changing the object.
    private static Description of(CUDA_MEMCPY2D given) {
        return (frame, function) -> {
            long struct = Structs.write(frame, function, given, frame.zeroed(DriverLayouts.CUDA_MEMCPY2D.BYTES));
            CUDA_MEMCPY2D copy = Structs.read(struct, new CUDA_MEMCPY2D());
            Shape size = Shape.box(copy.WidthInBytes, copy.Height, 1);
            Shape target = size.within(copy.dstPitch, 0, copy.dstXInBytes, copy.dstY, 0);
            Shape source = size.within(copy.srcPitch, 0, copy.srcXInBytes, copy.srcY, 0);
            long dstHost = struct + DriverLayouts.CUDA_MEMCPY2D.dstHost;
            long srcHost = struct + DriverLayouts.CUDA_MEMCPY2D.srcHost;
            return new Box(
                    struct,
                    new BoxEnd("dst", copy.dstMemoryType, given.dstHost, given.dstDevice, target, dstHost),
                    new BoxEnd("src", copy.srcMemoryType, given.srcHost, given.srcDevice, source, srcHost),
                    cornerOf(copy));
        };
    }

    private static Description of(CUDA_MEMCPY3D given) {
        return (frame, function) -> {
            long struct = Structs.write(frame, function, given, frame.zeroed(DriverLayouts.CUDA_MEMCPY3D.BYTES));
            return box(struct, given.dstHost, given.dstDevice, given.srcHost, given.srcDevice);
        };
    }

    // C's two structs have the same layout, with the contexts in places that the other reserves.
    private static Description of(CUDA_MEMCPY3D_PEER given) {
        return (frame, function) -> {
            long struct = Structs.write(frame, function, given, frame.zeroed(DriverLayouts.CUDA_MEMCPY3D_PEER.BYTES));
            return box(struct, given.dstHost, given.dstDevice, given.srcHost, given.srcDevice);
        };
    }

    private static Box box(
            long struct, Pointer dstHost, CUdeviceptr dstDevice, Pointer srcHost, CUdeviceptr srcDevice) {
        CUDA_MEMCPY3D copy = Structs.read(struct, new CUDA_MEMCPY3D());
        Shape size = Shape.box(copy.WidthInBytes, copy.Height, copy.Depth);
        Shape target = size.within(copy.dstPitch, copy.dstHeight, copy.dstXInBytes, copy.dstY, copy.dstZ);
        Shape source = size.within(copy.srcPitch, copy.srcHeight, copy.srcXInBytes, copy.srcY, copy.srcZ);
        long dstField = struct + DriverLayouts.CUDA_MEMCPY3D.dstHost;
        long srcField = struct + DriverLayouts.CUDA_MEMCPY3D.srcHost;
        return new Box(
                struct,
                new BoxEnd("dst", copy.dstMemoryType, dstHost, dstDevice, target, dstField),
                new BoxEnd("src", copy.srcMemoryType, srcHost, srcDevice, source, srcField),
                cornerOf(copy));
    }

    private static @Nullable CudaArrayCorner cornerOf(CUDA_MEMCPY2D copy) {
        if (copy.dstMemoryType == CUmemorytype.CU_MEMORYTYPE_ARRAY) {
            return new CudaArrayCorner(
                    PointerArguments.handle(copy.dstArray), copy.dstXInBytes, copy.dstY, 0, Form.RECTANGLE);
        }
        return copy.srcMemoryType == CUmemorytype.CU_MEMORYTYPE_ARRAY
                ? new CudaArrayCorner(
                        PointerArguments.handle(copy.srcArray), copy.srcXInBytes, copy.srcY, 0, Form.RECTANGLE)
                : null;
    }

    private static @Nullable CudaArrayCorner cornerOf(CUDA_MEMCPY3D copy) {
        if (copy.srcLOD != 0 || copy.dstLOD != 0) {
            return null;
        }
        if (copy.dstMemoryType == CUmemorytype.CU_MEMORYTYPE_ARRAY) {
            return new CudaArrayCorner(
                    PointerArguments.handle(copy.dstArray), copy.dstXInBytes, copy.dstY, copy.dstZ, Form.BOX);
        }
        return copy.srcMemoryType == CUmemorytype.CU_MEMORYTYPE_ARRAY
                ? new CudaArrayCorner(
                        PointerArguments.handle(copy.srcArray), copy.srcXInBytes, copy.srcY, copy.srcZ, Form.BOX)
                : null;
    }

    private static DriverApi driver() {
        return Backend.DRIVER.get();
    }
}

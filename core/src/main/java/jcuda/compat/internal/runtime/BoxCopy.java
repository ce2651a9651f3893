package jcuda.compat.internal.runtime;

import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.driver.CUmemorytype.CU_MEMORYTYPE_ARRAY;
import static jcuda.driver.CUmemorytype.CU_MEMORYTYPE_HOST;
import static jcuda.runtime.cudaError.cudaErrorInvalidPitchValue;

import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.api.DriverLayouts.CUDA_MEMCPY2D;
import jcuda.compat.internal.api.DriverLayouts.CUDA_MEMCPY3D;
import jcuda.compat.internal.api.DriverLayouts.CUDA_MEMCPY3D_PEER;
import jcuda.compat.internal.api.RuntimeLayouts.CudaExtent;
import jcuda.compat.internal.api.RuntimeLayouts.CudaMemcpy3DParms;
import jcuda.compat.internal.api.RuntimeLayouts.CudaPitchedPtr;
import jcuda.compat.internal.api.RuntimeLayouts.CudaPos;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.shape.Shape;

/** A copy in two or three dimensions, in the driver's terms. The width of its size is in bytes. */
record BoxCopy(BoxEnd target, BoxEnd source, Shape size) {
    /** Stands for the stream in the functions that take none. No stream has this value. */
    static final long SYNCHRONOUS = -1;

    /** The runtime's own check of pitched memory, which has another status than the driver's. */
    static void requireRoom(long pitch, long rows, Shape size) {
        if ((size.rows() != 1 || size.planes() != 1) && Long.compareUnsigned(pitch, size.width()) < 0) {
            throw new Refusal(
                    cudaErrorInvalidPitchValue, "the pitch " + pitch + " is less than the width " + size.width());
        }
        if (size.planes() != 1 && Long.compareUnsigned(rows, size.rows()) < 0) {
            throw new Refusal(cudaErrorInvalidPitchValue, "a plane of " + rows + " rows cannot hold " + size.rows());
        }
    }

    /** Reads a {@code cudaExtent}. */
    static Shape extentAt(long extent) {
        return Shape.box(
                memory().getLong(extent + CudaExtent.width),
                memory().getLong(extent + CudaExtent.height),
                memory().getLong(extent + CudaExtent.depth));
    }

    /** Reads the ends of one of the runtime's structs, where each is an array, a position and a pitched pointer. */
    static BoxCopy of(DriverApi driver, long target, long source, Shape extent, int kind) {
        long toArray = memory().getLong(target);
        long fromArray = memory().getLong(source);
        Direction direction = Direction.of(kind);
        // The kind is not held against an array that is the target.
        Refusal.require(
                fromArray == 0 || direction.from() != CU_MEMORYTYPE_HOST,
                "the cudaMemcpyKind puts a CUDA array on the host");
        ChannelFormat format = ArrayShape.commonFormat(driver, fromArray, toArray);
        // With an array at either end, the width and x count its elements at both.
        long unit = format == null ? 1 : format.elementBytes();
        // Of a compressed array, the extent and the array's own position count texels, and an element is a block.
        long blockSide = format == null ? 1 : format.blockSide();
        Shape elements = format == null
                ? extent
                : Shape.box(format.elements(extent.width()), format.elements(extent.rows()), extent.planes());
        Shape room = Shape.box(extent.width(), elements.rows(), extent.planes());
        BoxEnd from = end(source, direction.from(), room, unit, blockSide);
        BoxEnd to = end(target, direction.to(), room, unit, blockSide);
        return new BoxCopy(
                to, from, Shape.box(Shape.times(elements.width(), unit), elements.rows(), elements.planes()));
    }

    int run2D(DriverApi driver, long stream) {
        try (Frame frame = Frame.open()) {
            long copy = frame.zeroed(CUDA_MEMCPY2D.BYTES);
            source.write2D(copy);
            target.write2D(copy + CUDA_MEMCPY2D.dstXInBytes);
            memory().putLong(copy + CUDA_MEMCPY2D.WidthInBytes, size.width());
            memory().putLong(copy + CUDA_MEMCPY2D.Height, size.rows());
            return stream == SYNCHRONOUS
                    ? driver.cuMemcpy2DUnaligned_v2(copy)
                    : driver.cuMemcpy2DAsync_v2(copy, stream);
        }
    }

    int run3D(DriverApi driver, long stream) {
        try (Frame frame = Frame.open()) {
            long copy = write3D(frame);
            return stream == SYNCHRONOUS ? driver.cuMemcpy3D_v2(copy) : driver.cuMemcpy3DAsync_v2(copy, stream);
        }
    }

    /** The struct for peers has its contexts where the plain one has reserved fields. */
    int runBetween(DriverApi driver, long targetContext, long sourceContext, long stream) {
        try (Frame frame = Frame.open()) {
            long copy = write3D(frame);
            memory().putLong(copy + CUDA_MEMCPY3D_PEER.dstContext, targetContext);
            memory().putLong(copy + CUDA_MEMCPY3D_PEER.srcContext, sourceContext);
            return stream == SYNCHRONOUS ? driver.cuMemcpy3DPeer(copy) : driver.cuMemcpy3DPeerAsync(copy, stream);
        }
    }

    private long write3D(Frame frame) {
        long copy = frame.zeroed(CUDA_MEMCPY3D.BYTES);
        source.write3D(copy);
        target.write3D(copy + CUDA_MEMCPY3D.dstXInBytes);
        memory().putLong(copy + CUDA_MEMCPY3D.WidthInBytes, size.width());
        memory().putLong(copy + CUDA_MEMCPY3D.Height, size.rows());
        memory().putLong(copy + CUDA_MEMCPY3D.Depth, size.planes());
        return copy;
    }

    private static BoxEnd end(long side, int memoryType, Shape extent, long unit, long blockSide) {
        long array = memory().getLong(side);
        long position = side + CudaMemcpy3DParms.srcPos;
        long pitched = side + CudaMemcpy3DParms.srcPtr;
        long address = memory().getLong(pitched + CudaPitchedPtr.ptr);
        Refusal.require((array == 0) != (address == 0), "each end must be an array or a pointer");
        long pitch = array == 0 ? memory().getLong(pitched + CudaPitchedPtr.pitch) : 0;
        long rows = array == 0 ? memory().getLong(pitched + CudaPitchedPtr.ysize) : 0;
        if (array == 0) {
            requireRoom(pitch, rows, extent);
        }
        long step = array == 0 ? 1 : blockSide;
        return new BoxEnd(
                array == 0 ? memoryType : CU_MEMORYTYPE_ARRAY,
                array | address,
                pitch,
                rows,
                Shape.times(Long.divideUnsigned(memory().getLong(position + CudaPos.x), step), unit),
                Long.divideUnsigned(memory().getLong(position + CudaPos.y), step),
                memory().getLong(position + CudaPos.z));
    }
}

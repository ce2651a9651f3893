package jcuda.compat.internal.copy.pipeline;

import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.driver.CUmemorytype.CU_MEMORYTYPE_ARRAY;
import static jcuda.driver.CUmemorytype.CU_MEMORYTYPE_HOST;
import static jcuda.driver.CUmemorytype.CU_MEMORYTYPE_UNIFIED;
import static jcuda.driver.CUpointer_attribute.CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL;

import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.api.DriverCalls;
import jcuda.compat.internal.api.DriverLayouts.CUDA_MEMCPY3D;
import jcuda.compat.internal.lifetime.Contexts;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.shape.Shape;
import org.jspecify.annotations.Nullable;

/**
 * The end of a pipelined copy that lies in CUDA's memory, and the copies between it and staging memory.
 *
 * @param corner where it lies in a CUDA array, or null if it lies at the base address
 * @param shape a merged one, or for a CUDA array the box that is copied
 */
record DeviceEnd(
        DriverApi driver, long base, @Nullable CudaArrayCorner corner, Shape shape, long stream, boolean upload) {
    /** The struct has the same fields for the target as for the source, this much further on. */
    private static final int TO_TARGET_FIELDS = CUDA_MEMCPY3D.dstXInBytes - CUDA_MEMCPY3D.srcXInBytes;

    /** The device that has the memory, or -1 if that is the current one for sure. CUDA may let either make the copy. */
    int otherDevice() {
        if (corner != null || !Contexts.areSeveral()) {
            return -1;
        }
        return (int) DriverCalls.ask(
                driver, (api, id) -> api.cuPointerGetAttribute(id, CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL, base), -1);
    }

    int awaitStream() {
        return driver.cuStreamSynchronize(stream);
    }

    /** Whether a synchronous copy of linear memory would do the same as its blocks. */
    boolean isRunOnDefaultStream() {
        return stream == 0 && corner == null && shape.width() == shape.bytes();
    }

    int downloadRun(long staging) {
        return driver.cuMemcpyDtoH_v2(staging, base + shape.start(), shape.width());
    }

    /** Enqueues the copy of a block, which lies without gaps at the staging address. Returns the status. */
    int enqueue(long staging, long from, long to) {
        if (to - from <= shape.restOfRow(from)) {
            return corner == null ? enqueueRun(staging, from, to - from) : enqueueBox(staging, from, to - from, 1, 1);
        }
        // Whole rows: the rest of a plane, then whole planes, then the start of one.
        int status = 0;
        for (long at = from; status == 0 && at < to; ) {
            long rowsLeft = (to - at) / shape.width();
            long rows = Math.min(rowsLeft, shape.rows() - at / shape.width() % shape.rows());
            long planes = rows == shape.rows() ? rowsLeft / rows : 1;
            status = enqueueBox(staging + at - from, at, shape.width(), rows, planes);
            at += shape.width() * rows * planes;
        }
        return status;
    }

    private int enqueueRun(long staging, long position, long bytes) {
        long address = base + shape.offsetOf(position);
        return driver.cuMemcpyAsync(upload ? address : staging, upload ? staging : address, bytes, stream);
    }

    private int enqueueBox(long staging, long position, long width, long rows, long planes) {
        try (Frame frame = Frame.open()) {
            long copy = frame.zeroed(CUDA_MEMCPY3D.BYTES);
            long host = copy + (upload ? 0 : TO_TARGET_FIELDS);
            memory().putInt(host + CUDA_MEMCPY3D.srcMemoryType, CU_MEMORYTYPE_HOST);
            memory().putLong(host + CUDA_MEMCPY3D.srcHost, staging);
            memory().putLong(host + CUDA_MEMCPY3D.srcPitch, width);
            memory().putLong(host + CUDA_MEMCPY3D.srcHeight, rows);
            describe(copy + (upload ? TO_TARGET_FIELDS : 0), position, planes > 1);
            memory().putLong(copy + CUDA_MEMCPY3D.WidthInBytes, width);
            memory().putLong(copy + CUDA_MEMCPY3D.Height, rows);
            memory().putLong(copy + CUDA_MEMCPY3D.Depth, planes);
            return driver.cuMemcpy3DAsync_v2(copy, stream);
        }
    }

    private void describe(long fields, long position, boolean severalPlanes) {
        if (corner == null) {
            memory().putInt(fields + CUDA_MEMCPY3D.srcMemoryType, CU_MEMORYTYPE_UNIFIED);
            memory().putLong(fields + CUDA_MEMCPY3D.srcDevice, base + shape.offsetOf(position));
            memory().putLong(fields + CUDA_MEMCPY3D.srcPitch, shape.pitch());
            memory().putLong(fields + CUDA_MEMCPY3D.srcHeight, severalPlanes ? shape.planePitch() / shape.pitch() : 0);
        } else {
            long row = position / shape.width();
            memory().putInt(fields + CUDA_MEMCPY3D.srcMemoryType, CU_MEMORYTYPE_ARRAY);
            memory().putLong(fields + CUDA_MEMCPY3D.srcArray, corner.array());
            memory().putLong(fields + CUDA_MEMCPY3D.srcXInBytes, corner.x() + position % shape.width());
            memory().putLong(fields + CUDA_MEMCPY3D.srcY, corner.y() + row % shape.rows());
            memory().putLong(fields + CUDA_MEMCPY3D.srcZ, corner.z() + row / shape.rows());
        }
    }
}

package jcuda.compat.internal.staging;

import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.driver.CUmemorytype.CU_MEMORYTYPE_HOST;
import static jcuda.driver.CUmemorytype.CU_MEMORYTYPE_UNIFIED;
import static jcuda.driver.CUpointer_attribute.CU_POINTER_ATTRIBUTE_RANGE_SIZE;
import static jcuda.driver.CUpointer_attribute.CU_POINTER_ATTRIBUTE_RANGE_START_ADDR;

import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.api.DriverLayouts.CUDA_MEMCPY2D;
import jcuda.compat.internal.link.Frame;
import jcuda.driver.CUresult;

/**
 * The end of a pipelined copy that lies in CUDA's memory, and the copies between it and staging memory.
 *
 * @param shape a merged one
 */
record DeviceEnd(DriverApi driver, long base, Shape shape, long stream, boolean upload) {
    /**
     * Whether all of it lies in one allocation. CUDA refuses a copy that does not, but it might accept each of its
     * blocks, and write into a neighbour.
     */
    boolean liesInOneAllocation(Frame frame) {
        long start = frame.slot();
        long size = frame.slot();
        return driver.cuPointerGetAttribute(start, CU_POINTER_ATTRIBUTE_RANGE_START_ADDR, base) == 0
                && driver.cuPointerGetAttribute(size, CU_POINTER_ATTRIBUTE_RANGE_SIZE, base) == 0
                && shape.end() <= memory().getLong(start) + memory().getLong(size) - base;
    }

    boolean isBusy() {
        return driver.cuStreamQuery(stream) != CUresult.CUDA_SUCCESS;
    }

    int awaitStream() {
        return driver.cuStreamSynchronize(stream);
    }

    /** Enqueues the copy of a block, which lies without gaps at the staging address. Returns the status. */
    int enqueue(long staging, long from, long to) {
        long address = base + shape.offsetOf(from);
        long bytes = to - from;
        if (bytes <= shape.restOfRow(from)) {
            return driver.cuMemcpyAsync(upload ? address : staging, upload ? staging : address, bytes, stream);
        }
        try (Frame frame = Frame.open()) {
            long copy = frame.zeroed(CUDA_MEMCPY2D.BYTES);
            memory().putInt(copy + CUDA_MEMCPY2D.srcMemoryType, upload ? CU_MEMORYTYPE_HOST : CU_MEMORYTYPE_UNIFIED);
            memory().putInt(copy + CUDA_MEMCPY2D.dstMemoryType, upload ? CU_MEMORYTYPE_UNIFIED : CU_MEMORYTYPE_HOST);
            memory().putLong(copy + (upload ? CUDA_MEMCPY2D.srcHost : CUDA_MEMCPY2D.dstHost), staging);
            memory().putLong(copy + (upload ? CUDA_MEMCPY2D.dstDevice : CUDA_MEMCPY2D.srcDevice), address);
            memory().putLong(copy + CUDA_MEMCPY2D.srcPitch, upload ? shape.width() : shape.pitch());
            memory().putLong(copy + CUDA_MEMCPY2D.dstPitch, upload ? shape.pitch() : shape.width());
            memory().putLong(copy + CUDA_MEMCPY2D.WidthInBytes, shape.width());
            memory().putLong(copy + CUDA_MEMCPY2D.Height, bytes / shape.width());
            return driver.cuMemcpy2DAsync_v2(copy, stream);
        }
    }
}

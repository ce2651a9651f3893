package io.github.jcudacompat.safety;

import static jcuda.driver.JCudaDriver.cuGraphDestroy;
import static jcuda.driver.JCudaDriver.cuGraphExecDestroy;
import static jcuda.driver.JCudaDriver.cuGraphInstantiate;
import static jcuda.driver.JCudaDriver.cuGraphLaunch;
import static jcuda.driver.JCudaDriver.cuMemAlloc;
import static jcuda.driver.JCudaDriver.cuMemAllocAsync;
import static jcuda.driver.JCudaDriver.cuMemAllocHost;
import static jcuda.driver.JCudaDriver.cuMemFree;
import static jcuda.driver.JCudaDriver.cuMemFreeHost;
import static jcuda.driver.JCudaDriver.cuMemcpy2D;
import static jcuda.driver.JCudaDriver.cuMemcpyDtoD;
import static jcuda.driver.JCudaDriver.cuMemcpyHtoD;
import static jcuda.driver.JCudaDriver.cuMemsetD32;
import static jcuda.driver.JCudaDriver.cuMemsetD32Async;
import static jcuda.driver.JCudaDriver.cuStreamBeginCapture;
import static jcuda.driver.JCudaDriver.cuStreamEndCapture;
import static jcuda.driver.JCudaDriver.cuStreamSynchronize;
import static jcuda.runtime.JCuda.cudaFree;
import static jcuda.runtime.JCuda.cudaFreeHost;
import static jcuda.runtime.JCuda.cudaGetLastError;
import static jcuda.runtime.JCuda.cudaMemset3D;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.jcudacompat.conformance.Conformance;
import java.nio.ByteOrder;
import jcuda.CudaException;
import jcuda.Pointer;
import jcuda.driver.CUDA_MEMCPY2D;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUgraph;
import jcuda.driver.CUgraphExec;
import jcuda.driver.CUmemorytype;
import jcuda.driver.CUstreamCaptureMode;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaExtent;
import jcuda.runtime.cudaPitchedPtr;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

/** A GPU gives the next allocation the address that was just freed. The old pointer must not reach the new memory. */
@Conformance
class FreedMemoryTest extends InOwnContext {
    private final CUdeviceptr stale = new CUdeviceptr();

    @Test
    void deviceMemoryIsNeitherWrittenNorFreed() {
        cuMemAlloc(stale, BYTES);
        cuMemFree(stale);
        CUdeviceptr successor = new CUdeviceptr();
        cuMemAlloc(successor, BYTES);
        cuMemsetD32(successor, 42, 1);
        cudaPitchedPtr box = new cudaPitchedPtr();
        box.ptr = stale;
        box.pitch = Integer.BYTES;
        box.ysize = 1;

        assertInvalid(
                () -> cuMemsetD32(stale, 0, 1),
                () -> cudaMemset3D(box, 0, new cudaExtent(Integer.BYTES, 1, 1)),
                () -> cuMemcpyHtoD(stale, Pointer.to(new int[1]), Integer.BYTES),
                () -> cuMemcpyDtoD(stale.withByteOffset(1), memory, 1),
                () -> cuMemFree(stale),
                () -> cudaFree(stale));

        forgetLastError();
        cuMemcpyDtoD(memory, successor, Integer.BYTES);
        assertEquals(42, firstInt());
    }

    @Test
    void pinnedMemoryIsNeitherWrittenNorFreed() {
        cuMemAllocHost(stale, BYTES);
        cuMemFreeHost(stale);
        Pointer successor = new Pointer();
        cuMemAllocHost(successor, BYTES);
        successor.getByteBuffer().order(ByteOrder.nativeOrder()).putInt(0, 42);

        assertInvalid(() -> cuMemsetD32(stale, 0, 1), () -> cuMemFreeHost(stale), () -> cudaFreeHost(stale));

        cuMemcpyHtoD(memory, successor, Integer.BYTES);
        assertEquals(42, firstInt());
    }

    @Test
    void fieldThatDoesNotCountMayKeepOne() {
        cuMemAlloc(stale, BYTES);
        cuMemFree(stale);
        CUDA_MEMCPY2D copy = new CUDA_MEMCPY2D();
        copy.srcMemoryType = CUmemorytype.CU_MEMORYTYPE_HOST;
        copy.srcHost = Pointer.to(new int[] {42});
        copy.srcDevice = stale;
        copy.dstMemoryType = CUmemorytype.CU_MEMORYTYPE_DEVICE;
        copy.dstDevice = memory;
        copy.WidthInBytes = Integer.BYTES;
        copy.Height = 1;

        cuMemcpy2D(copy);

        assertEquals(42, firstInt());
    }

    @Test
    @Tag(Conformance.GPU_ONLY)
    void memoryOfAGraphReturnsWithEachLaunch() {
        CUdeviceptr ofGraph = new CUdeviceptr();
        CUgraph graph = new CUgraph();
        CUgraphExec executable = new CUgraphExec();
        cuStreamBeginCapture(stream, CUstreamCaptureMode.CU_STREAM_CAPTURE_MODE_THREAD_LOCAL);
        cuMemAllocAsync(ofGraph, BYTES, stream);
        cuMemsetD32Async(ofGraph, 42, 1, stream);
        cuStreamEndCapture(stream, graph);
        cuGraphInstantiate(executable, graph, 0);

        for (int launch = 0; launch < 2; launch++) {
            cuMemsetD32(memory, 0, 1);
            cuGraphLaunch(executable, stream);
            cuStreamSynchronize(stream);
            cuMemcpyDtoD(memory, ofGraph, Integer.BYTES);
            assertEquals(42, firstInt());
            cuMemFree(ofGraph);
        }
        cuGraphExecDestroy(executable);
        cuGraphDestroy(graph);
    }

    /** There is one if the address was not handed out again, so that CUDA itself refused the free. */
    private static void forgetLastError() {
        JCuda.setExceptionsEnabled(false);
        cudaGetLastError();
        JCuda.setExceptionsEnabled(true);
    }

    private static void assertInvalid(Executable... calls) {
        for (Executable call : calls) {
            String status = assertThrows(CudaException.class, call).getMessage();
            assertTrue(status.matches("cudaErrorInvalidValue|CUDA_ERROR_INVALID_VALUE"), status);
        }
    }
}

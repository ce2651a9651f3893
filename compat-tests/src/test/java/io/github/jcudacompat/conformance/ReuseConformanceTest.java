package io.github.jcudacompat.conformance;

import static io.github.jcudacompat.kit.conformance.Results.filled;
import static jcuda.driver.JCudaDriver.cuCtxCreate;
import static jcuda.driver.JCudaDriver.cuCtxDestroy;
import static jcuda.driver.JCudaDriver.cuCtxSetCurrent;
import static jcuda.driver.JCudaDriver.cuEventCreate;
import static jcuda.driver.JCudaDriver.cuEventDestroy;
import static jcuda.driver.JCudaDriver.cuEventRecord;
import static jcuda.driver.JCudaDriver.cuEventSynchronize;
import static jcuda.driver.JCudaDriver.cuGraphAddKernelNode;
import static jcuda.driver.JCudaDriver.cuGraphCreate;
import static jcuda.driver.JCudaDriver.cuGraphInstantiate;
import static jcuda.driver.JCudaDriver.cuGraphLaunch;
import static jcuda.driver.JCudaDriver.cuMemAddressFree;
import static jcuda.driver.JCudaDriver.cuMemAddressReserve;
import static jcuda.driver.JCudaDriver.cuMemAlloc;
import static jcuda.driver.JCudaDriver.cuMemCreate;
import static jcuda.driver.JCudaDriver.cuMemFree;
import static jcuda.driver.JCudaDriver.cuMemMap;
import static jcuda.driver.JCudaDriver.cuMemRelease;
import static jcuda.driver.JCudaDriver.cuMemUnmap;
import static jcuda.driver.JCudaDriver.cuMemcpy;
import static jcuda.driver.JCudaDriver.cuMemcpyDtoH;
import static jcuda.driver.JCudaDriver.cuMemcpyHtoD;
import static jcuda.driver.JCudaDriver.cuMemsetD32;
import static jcuda.driver.JCudaDriver.cuStreamCreate;
import static jcuda.driver.JCudaDriver.cuStreamDestroy;
import static jcuda.runtime.JCuda.cudaGetLastError;
import static jcuda.runtime.JCuda.cudaMalloc;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jcudacompat.kit.conformance.Conformance;
import io.github.jcudacompat.kit.conformance.InPrimaryContext;
import io.github.jcudacompat.kit.conformance.Kernels;
import java.lang.reflect.Field;
import jcuda.NativePointerObject;
import jcuda.Pointer;
import jcuda.Sizeof;
import jcuda.driver.CUDA_KERNEL_NODE_PARAMS;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUevent;
import jcuda.driver.CUgraph;
import jcuda.driver.CUgraphExec;
import jcuda.driver.CUgraphNode;
import jcuda.driver.CUmemAllocationProp;
import jcuda.driver.CUmemAllocationType;
import jcuda.driver.CUmemGenericAllocationHandle;
import jcuda.driver.CUmemLocation;
import jcuda.driver.CUmemLocationType;
import jcuda.driver.CUresult;
import jcuda.driver.CUstream;
import jcuda.driver.JCudaDriver;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaError;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A Java object is good while its value is, whatever it stood for before. */
@Conformance
class ReuseConformanceTest extends InPrimaryContext {
    @Test
    void freedPointerIsReadFromATable() {
        CUdeviceptr table = zeroed(Sizeof.POINTER);
        CUdeviceptr reused = new CUdeviceptr();
        cuMemAlloc(reused, 256);
        cuMemFree(reused);
        CUdeviceptr live = zeroed(256);

        cuMemcpyHtoD(table, Pointer.to(live), Sizeof.POINTER);
        cuMemcpyDtoH(Pointer.to(reused), table, Sizeof.POINTER);
        cuMemsetD32(reused, 42, 1);
        cuMemcpy(live.withByteOffset(Sizeof.INT), reused, Sizeof.INT);

        assertArrayEquals(new int[] {42, 42}, ints(live, 2));
    }

    @Test
    void destroyedHandlesAreRefilled() throws Exception {
        CUstream queue = filled(new CUstream(), made -> cuStreamCreate(made, 0));
        CUevent marker = filled(new CUevent(), made -> cuEventCreate(made, 0));
        cuStreamDestroy(queue);
        cuEventDestroy(marker);

        refill(queue, owned(new CUstream(), made -> cuStreamCreate(made, 0), JCudaDriver::cuStreamDestroy));
        refill(marker, event(0));

        assertEquals(CUresult.CUDA_SUCCESS, cuEventRecord(marker, queue));
        assertEquals(CUresult.CUDA_SUCCESS, cuEventSynchronize(marker));
    }

    @Test
    void failedAllocationBlanksItsPointer() {
        Pointer reused = zeroed(256).withByteOffset(0);
        JCuda.setExceptionsEnabled(false);

        assertEquals(cudaError.cudaErrorMemoryAllocation, cudaMalloc(reused, 1L << 50));

        assertEquals(new CUdeviceptr(), reused);
        cudaGetLastError();
    }

    @Test
    @Tag(Conformance.GPU_ONLY)
    @Tag(Conformance.CORRECTED)
    void physicalMemoryLastsWhileItIsMapped() {
        long bytes = 2 << 20;
        CUmemAllocationProp kind = new CUmemAllocationProp();
        kind.type = CUmemAllocationType.CU_MEM_ALLOCATION_TYPE_PINNED;
        kind.location = new CUmemLocation();
        kind.location.type = CUmemLocationType.CU_MEM_LOCATION_TYPE_DEVICE;
        CUmemGenericAllocationHandle physical = new CUmemGenericAllocationHandle();
        CUdeviceptr range =
                filled(new CUdeviceptr(), made -> cuMemAddressReserve(made, 2 * bytes, 0, new CUdeviceptr(), 0));
        cuMemCreate(physical, bytes, kind, 0);
        cuMemMap(range, bytes, 0, physical, 0);
        cuMemRelease(physical);

        assertEquals(CUresult.CUDA_SUCCESS, cuMemMap(range.withByteOffset(bytes), bytes, 0, physical, 0));

        cuMemUnmap(range, 2 * bytes);
        cuMemAddressFree(range, 2 * bytes);
    }

    @Test
    void graphOutlivesTheContextThatWasCurrent() {
        CUDA_KERNEL_NODE_PARAMS launch = new CUDA_KERNEL_NODE_PARAMS();
        CUdeviceptr sum = zeroed(Sizeof.INT);
        launch.func = kernel(Kernels.ADD, "add");
        launch.gridDimX = launch.gridDimY = launch.gridDimZ = 1;
        launch.blockDimX = launch.blockDimY = launch.blockDimZ = 1;
        launch.kernelParams = Pointer.to(Pointer.to(sum), Kernels.value(21));
        CUcontext other = filled(new CUcontext(), made -> cuCtxCreate(made, 0, device));
        CUgraph graph = owned(new CUgraph(), made -> cuGraphCreate(made, 0), JCudaDriver::cuGraphDestroy);
        cuCtxSetCurrent(context);
        cuGraphAddKernelNode(new CUgraphNode(), graph, null, 0, launch);
        cuCtxSetCurrent(other);
        CUgraphExec before = instantiated(graph);

        cuCtxDestroy(other);
        cuCtxSetCurrent(context);
        cuGraphLaunch(before, stream);
        cuGraphLaunch(instantiated(graph), stream);

        assertEquals(42, ints(sum, 1)[0]);
    }

    private CUgraphExec instantiated(CUgraph graph) {
        return owned(new CUgraphExec(), made -> cuGraphInstantiate(made, graph, 0), JCudaDriver::cuGraphExecDestroy);
    }

    private static void refill(NativePointerObject target, NativePointerObject source) throws Exception {
        Field value = NativePointerObject.class.getDeclaredField("nativePointer");
        value.setAccessible(true);
        value.setLong(target, value.getLong(source));
    }
}

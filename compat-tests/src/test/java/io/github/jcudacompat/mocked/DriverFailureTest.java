package io.github.jcudacompat.mocked;

import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.driver.CUresult.CUDA_ERROR_INVALID_CONTEXT;
import static jcuda.driver.CUresult.CUDA_ERROR_INVALID_PTX;
import static jcuda.driver.CUresult.CUDA_ERROR_OUT_OF_MEMORY;
import static jcuda.driver.JCudaDriver.cuGraphMemsetNodeGetParams;
import static jcuda.driver.JCudaDriver.cuMemAlloc;
import static jcuda.driver.JCudaDriver.cuMemAllocHost;
import static jcuda.driver.JCudaDriver.cuMemHostAlloc;
import static jcuda.driver.JCudaDriver.cuMemcpyHtoD;
import static jcuda.driver.JCudaDriver.cuMemcpyPeer;
import static jcuda.driver.JCudaDriver.cuModuleLoadDataJIT;
import static jcuda.jcublas.cublasStatus.CUBLAS_STATUS_ALLOC_FAILED;
import static jcuda.jcublas.cublasStatus.CUBLAS_STATUS_EXECUTION_FAILED;
import static jcuda.jcublas.cublasStatus.CUBLAS_STATUS_INVALID_VALUE;
import static jcuda.jcublas.cublasStatus.CUBLAS_STATUS_SUCCESS;
import static jcuda.nvrtc.JNvrtc.nvrtcGetPTX;
import static jcuda.nvrtc.nvrtcResult.NVRTC_ERROR_INVALID_PROGRAM;
import static jcuda.runtime.JCuda.cudaUnbindTexture;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.mockito.ArgumentMatchers.anyInt;
import static org.mockito.ArgumentMatchers.anyLong;
import static org.mockito.Mockito.never;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.verifyNoInteractions;
import static org.mockito.Mockito.when;

import io.github.jcudacompat.kit.Legacy;
import io.github.jcudacompat.kit.Outcome;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.Stream;
import jcuda.CudaException;
import jcuda.Pointer;
import jcuda.driver.CUDA_MEMSET_NODE_PARAMS;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUgraphNode;
import jcuda.driver.CUmodule;
import jcuda.driver.JCudaDriver;
import jcuda.jcublas.JCublas;
import jcuda.nvrtc.nvrtcProgram;
import jcuda.runtime.JCuda;
import jcuda.runtime.textureReference;
import org.junit.jupiter.api.Test;

/** How failures surface in the driver API, the compilers and cuBLAS's first API. */
class DriverFailureTest extends MockedBackend {

    @Test
    void everyStatusOfTheDriverObeysTheSwitch() {
        when(driver.cuMemcpyPeer(anyLong(), anyLong(), anyLong(), anyLong(), anyLong()))
                .thenReturn(CUDA_ERROR_INVALID_CONTEXT);
        when(driver.cuModuleLoadDataEx(anyLong(), anyLong(), anyInt(), anyLong(), anyLong()))
                .thenReturn(CUDA_ERROR_INVALID_PTX);
        JCudaDriver.setExceptionsEnabled(true);

        assertEquals(
                "jcuda.CudaException: CUDA_ERROR_INVALID_CONTEXT",
                Outcome.of(() -> cuMemcpyPeer(deviceptr, new CUcontext(), deviceptr, new CUcontext(), 1)));
        assertEquals(
                "jcuda.CudaException: CUDA_ERROR_INVALID_PTX",
                Outcome.of(() -> cuModuleLoadDataJIT(new CUmodule(), Pointer.to(new byte[1]), null)));
    }

    @Test
    void failedAllocationBlanksItsPointer() {
        ByteBuffer pinned = ByteBuffer.allocateDirect(8);
        when(driver.cuMemAllocHost_v2(anyLong(), anyLong())).then(call -> {
            memory().putLong(call.getArgument(0), memory().addressOf(pinned));
            return 0;
        });
        when(driver.cuMemAlloc_v2(anyLong(), anyLong())).thenReturn(CUDA_ERROR_OUT_OF_MEMORY);
        cuMemAllocHost(deviceptr, 8);
        assertEquals(pinned, deviceptr.getByteBuffer());

        cuMemAlloc(deviceptr, 8);

        assertEquals(new CUdeviceptr(), deviceptr);
        assertNull(deviceptr.getByteBuffer());
    }

    @Test
    void allocationJustUnderTwoGibibytesCanBeViewed() {
        when(driver.cuMemHostAlloc(anyLong(), anyLong(), anyInt())).then(writing(0, 0, (int) DEVICE_ADDRESS));

        cuMemHostAlloc(deviceptr, Integer.MAX_VALUE, 0);

        assertEquals(7, deviceptr.getByteBuffer(Integer.MAX_VALUE - 7, 7).capacity());
    }

    @Test
    void allocationOfTwoGibibytesKeepsItsAddress() {
        when(driver.cuMemHostAlloc(anyLong(), anyLong(), anyInt())).then(writing(0, 0, 0x7000));
        Pointer pinned = new Pointer();

        cuMemHostAlloc(pinned, 1L << 32, 0);

        assertEquals(0x7000 + (1L << 31), memory().addressOf(pinned.getByteBuffer(1L << 31, 8)));
    }

    @Test
    void driversCopyNeverHasTheRuntimeMakeAContext() {
        when(driver.cuPointerGetAttribute(anyLong(), anyInt(), anyLong())).then(writing(0, 0, (int) DEVICE_ADDRESS));
        when(driver.cuMemcpyHtoD_v2(anyLong(), anyLong(), anyLong())).thenReturn(CUDA_ERROR_INVALID_CONTEXT);

        assertEquals(CUDA_ERROR_INVALID_CONTEXT, cuMemcpyHtoD(deviceptr, Pointer.to(new byte[1 << 20]), 1 << 20));

        verify(driver).cuCtxGetCurrent(anyLong());
        verifyNoInteractions(runtime);
    }

    @Test
    void structThatIsReadBackLeavesTheCallersPointersAlone() {
        when(driver.cuGraphMemsetNodeGetParams(anyLong(), anyLong())).then(writing(1, 0, 0x9000));
        CUDA_MEMSET_NODE_PARAMS parameters = new CUDA_MEMSET_NODE_PARAMS();
        parameters.dst = deviceptr;

        cuGraphMemsetNodeGetParams(new CUgraphNode(), parameters);

        assertEquals(
                List.of(0x9000L, DEVICE_ADDRESS), List.of(Legacy.valueOf(parameters.dst), Legacy.valueOf(deviceptr)));
    }

    @Test
    void getterStopsAtAFailureOfItsSize() {
        when(nvrtc.nvrtcGetPTXSize(anyLong(), anyLong())).thenReturn(NVRTC_ERROR_INVALID_PROGRAM);
        String[] ptx = {"unchanged"};

        assertEquals(NVRTC_ERROR_INVALID_PROGRAM, nvrtcGetPTX(new nvrtcProgram(), ptx));

        assertEquals("unchanged", ptx[0]);
        verify(nvrtc, never()).nvrtcGetPTX(anyLong(), anyLong());
    }

    @Test
    @SuppressWarnings("deprecation")
    void retiredFunctionThrowsWithItsReason() {
        JCuda.setExceptionsEnabled(true);

        CudaException thrown = assertThrows(CudaException.class, () -> cudaUnbindTexture(new textureReference()));

        assertEquals("cudaErrorNotSupported", thrown.getMessage());
        assertEquals(
                "cudaUnbindTexture returned 801: the runtime no longer has texture references",
                thrown.getSuppressed()[0].toString());
    }

    @Test
    void classicRoutineThrowsAndKeepsItsErrorUntilItIsFetched() {
        when(classic.cublasGetError()).thenReturn(CUBLAS_STATUS_EXECUTION_FAILED, CUBLAS_STATUS_SUCCESS);
        JCublas.setExceptionsEnabled(true);

        assertEquals(
                "jcuda.CudaException: CUBLAS_STATUS_EXECUTION_FAILED",
                Outcome.of(() -> JCublas.cublasSasum(1, device, 1)));
        assertEquals(
                List.of(CUBLAS_STATUS_EXECUTION_FAILED, 0),
                List.of(JCublas.cublasGetError(), JCublas.cublasGetError()));
    }

    @Test
    void withoutExceptionsTheClassicErrorFallsBackOnTheLastAllocation() {
        when(classic.cublasAlloc(anyInt(), anyInt(), anyLong())).thenReturn(CUBLAS_STATUS_ALLOC_FAILED);
        when(classic.cublasGetError()).thenReturn(CUBLAS_STATUS_INVALID_VALUE, CUBLAS_STATUS_SUCCESS);

        JCublas.cublasAlloc(1, 1, new Pointer());
        JCublas.cublasSscal(1, 1, device, 1);

        assertEquals(
                List.of(CUBLAS_STATUS_INVALID_VALUE, CUBLAS_STATUS_ALLOC_FAILED, CUBLAS_STATUS_SUCCESS),
                Stream.generate(JCublas::cublasGetError).limit(3).toList());
    }
}

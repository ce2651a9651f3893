package io.github.jcudacompat.mocked;

import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.driver.CUresult.CUDA_ERROR_INVALID_CONTEXT;
import static jcuda.driver.CUresult.CUDA_ERROR_UNSUPPORTED_PTX_VERSION;
import static jcuda.driver.JCudaDriver.cuCtxSynchronize;
import static jcuda.driver.JCudaDriver.cuModuleLoadData;
import static jcuda.nvrtc.JNvrtc.nvrtcCompileProgram;
import static jcuda.runtime.JCuda.cudaDeviceSynchronize;
import static jcuda.runtime.JCuda.cudaMalloc;
import static jcuda.runtime.cudaError.cudaErrorMemoryAllocation;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.mockito.ArgumentMatchers.anyInt;
import static org.mockito.ArgumentMatchers.anyLong;
import static org.mockito.ArgumentMatchers.eq;
import static org.mockito.Mockito.verifyNoInteractions;
import static org.mockito.Mockito.when;

import io.github.jcudacompat.kit.Finished;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import jcuda.CudaException;
import jcuda.LogLevel;
import jcuda.Pointer;
import jcuda.driver.CUmodule;
import jcuda.driver.JCudaDriver;
import jcuda.nvrtc.JNvrtc;
import jcuda.nvrtc.nvrtcProgram;
import jcuda.nvrtc.nvrtcResult;
import jcuda.runtime.JCuda;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What a stack trace says beyond the bare name of a status. */
class ExplanationTest extends MockedBackend {
    @BeforeEach
    void enableExceptions() {
        JCuda.setExceptionsEnabled(true);
        JCudaDriver.setExceptionsEnabled(true);
        JNvrtc.setExceptionsEnabled(true);
    }

    @Test
    void failedAllocationTellsTheBytesAskedForAndFree() {
        when(runtime.cudaMalloc(anyLong(), anyLong())).thenReturn(cudaErrorMemoryAllocation);
        when(driver.cuMemGetInfo_v2(anyLong(), anyLong())).thenAnswer(call -> {
            memory().putLong(call.getArgument(1), 8000);
            return writing(0, 0, 300).answer(call);
        });

        assertExplained(
                "cudaErrorMemoryAllocation",
                "5000 bytes were asked for, and 300 of the device's 8000",
                () -> cudaMalloc(new Pointer(), 5000));
    }

    @Test
    void causeIsNotLookedForOrPrintedWithExceptionsOff() {
        when(runtime.cudaMalloc(anyLong(), anyLong())).thenReturn(cudaErrorMemoryAllocation);
        JCuda.setExceptionsEnabled(false);

        assertEquals(
                new Finished(cudaErrorMemoryAllocation, "", ""), Finished.here(() -> cudaMalloc(new Pointer(), 5000)));
        verifyNoInteractions(driver);
    }

    @Test
    void threadWithoutAContextIsToldSo() {
        when(driver.cuCtxSynchronize()).thenReturn(CUDA_ERROR_INVALID_CONTEXT);

        assertExplained("CUDA_ERROR_INVALID_CONTEXT", ") has no context", JCudaDriver::cuCtxSynchronize);
    }

    @Test
    void statusWithoutANameIsDescribedByTheDriver() {
        ByteBuffer text = ByteBuffer.allocateDirect(32).put(0, "something new".getBytes(StandardCharsets.US_ASCII));
        when(driver.cuCtxSynchronize()).thenReturn(4242);
        when(driver.cuGetErrorString(eq(4242), anyLong())).thenAnswer(call -> {
            memory().putLong(call.getArgument(1), memory().addressOf(text));
            return 0;
        });

        assertExplained("INVALID CUresult: 4242", "returned 4242: something new", JCudaDriver::cuCtxSynchronize);
    }

    @Test
    void moduleThatFailsIsLoadedAgainForItsLog() {
        when(driver.cuModuleLoadData(anyLong(), anyLong())).thenReturn(CUDA_ERROR_UNSUPPORTED_PTX_VERSION);
        when(driver.cuDeviceComputeCapability(anyLong(), anyLong(), anyInt())).thenAnswer(writing(0, 0, 9));
        when(driver.cuModuleLoadDataEx(anyLong(), anyLong(), eq(2), anyLong(), anyLong()))
                .thenAnswer(call -> {
                    memory().view(memory().getLong(call.getArgument(4)), 3)
                            .put("bad".getBytes(StandardCharsets.US_ASCII));
                    return CUDA_ERROR_UNSUPPORTED_PTX_VERSION;
                });

        for (String part : List.of("PTX is too new for the driver", "compute capability 9.0", "JIT log:\nbad")) {
            assertExplained(
                    "CUDA_ERROR_UNSUPPORTED_PTX_VERSION",
                    part,
                    () -> cuModuleLoadData(new CUmodule(), ".version 99.0"));
        }
    }

    @Test
    void failedCompilationHasItsLog() {
        when(nvrtc.nvrtcCompileProgram(anyLong(), anyInt(), anyLong())).thenReturn(nvrtcResult.NVRTC_ERROR_COMPILATION);
        when(nvrtc.nvrtcGetProgramLogSize(anyLong(), anyLong())).thenAnswer(writing(1, 0, 4));
        when(nvrtc.nvrtcGetProgramLog(anyLong(), anyLong())).thenAnswer(writing(1, 0, '?'));

        assertExplained("NVRTC_ERROR_COMPILATION", "log:\n?", () -> nvrtcCompileProgram(new nvrtcProgram(), 0, null));
    }

    @Test
    void traceAnnouncesEachCallOfThatClass() {
        JCuda.setLogLevel(LogLevel.LOG_TRACE);
        Finished traced = Finished.here(() -> cudaDeviceSynchronize() + cuCtxSynchronize());
        JCuda.setLogLevel(LogLevel.LOG_ERROR);

        assertEquals(new Finished(0, "Executing cudaDeviceSynchronize", ""), traced);
        assertEquals("", Finished.here(JCuda::cudaDeviceSynchronize).out());
    }

    private static void assertExplained(String message, String part, Runnable call) {
        CudaException thrown = assertThrows(CudaException.class, call::run);
        assertEquals(message, thrown.getMessage());
        assertTrue(thrown.getSuppressed()[0].toString().contains(part), thrown.getSuppressed()[0]::toString);
    }
}

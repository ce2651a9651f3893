package io.github.jcudacompat.mocked;

import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.cudaDataType.CUDA_R_8U;
import static jcuda.jcublas.JCublas2.cublasDestroy;
import static jcuda.jcublas.JCublas2.cublasGemmEx;
import static jcuda.jcublas.JCublas2.cublasSgeqrfBatched;
import static jcuda.jcublas.cublasStatus.CUBLAS_STATUS_INVALID_VALUE;
import static jcuda.runtime.JCuda.cudaDeviceReset;
import static jcuda.runtime.JCuda.cudaDeviceSynchronize;
import static jcuda.runtime.JCuda.cudaGetChannelDesc;
import static jcuda.runtime.JCuda.cudaLaunchHostFunc;
import static jcuda.runtime.JCuda.cudaMalloc;
import static jcuda.runtime.JCuda.cudaMemcpy;
import static jcuda.runtime.JCuda.cudaStreamQuery;
import static jcuda.runtime.cudaError.cudaErrorIllegalAddress;
import static jcuda.runtime.cudaError.cudaErrorInvalidResourceHandle;
import static jcuda.runtime.cudaError.cudaErrorInvalidValue;
import static jcuda.runtime.cudaError.cudaErrorMemoryAllocation;
import static jcuda.runtime.cudaError.cudaErrorNotReady;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToHost;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.mockito.ArgumentMatchers.anyInt;
import static org.mockito.ArgumentMatchers.anyLong;
import static org.mockito.Mockito.when;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import jcuda.CudaException;
import jcuda.JCudaVersion;
import jcuda.LogLevel;
import jcuda.Pointer;
import jcuda.jcublas.JCublas2;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaArray;
import jcuda.runtime.cudaChannelFormatDesc;
import org.junit.jupiter.api.Test;

/** What a program sees when CUDA reports a failure. */
class FailureTest extends MockedBackend {
    @Test
    void statusIsReturnedUntilExceptionsAreSwitchedOn() {
        when(runtime.cudaStreamQuery(0)).thenReturn(cudaErrorNotReady);
        assertEquals(cudaErrorNotReady, cudaStreamQuery(null));

        JCuda.setExceptionsEnabled(true);

        assertEquals(
                "cudaErrorNotReady",
                assertThrows(CudaException.class, () -> cudaStreamQuery(null)).getMessage());
    }

    @Test
    void eachClassHasItsOwnSwitch() {
        when(runtime.cudaDeviceReset()).thenReturn(12_345);
        when(cublas.cublasDestroy_v2(BLAS_HANDLE)).thenReturn(12_345);
        JCublas2.setExceptionsEnabled(true);

        assertEquals(12_345, cudaDeviceReset());
        assertEquals(
                "INVALID cublasStatus: 12345",
                assertThrows(CudaException.class, () -> cublasDestroy(handle)).getMessage());
    }

    @Test
    void stackTraceNamesTheFunctionAndExplains() {
        ByteBuffer description = ByteBuffer.allocateDirect(16).put("out of memory".getBytes(StandardCharsets.US_ASCII));
        when(runtime.cudaMalloc(anyLong(), anyLong())).thenReturn(cudaErrorMemoryAllocation);
        when(runtime.cudaGetErrorString(cudaErrorMemoryAllocation)).thenAnswer(call -> memory().addressOf(description));
        JCuda.setExceptionsEnabled(true);
        StringWriter trace = new StringWriter();

        CudaException thrown = assertThrows(CudaException.class, () -> cudaMalloc(new Pointer(), 1));
        thrown.printStackTrace(new PrintWriter(trace));

        assertEquals("jcuda.CudaException: cudaErrorMemoryAllocation", thrown.toString());
        assertTrue(trace.toString().contains("cudaMalloc returned 2: out of memory"), trace::toString);
    }

    @Test
    void outputsAreStoredBeforeTheThrow() {
        when(cublas.cublasSgeqrfBatched(
                        anyLong(), anyInt(), anyInt(), anyLong(), anyInt(), anyLong(), anyLong(), anyInt()))
                .thenAnswer(writing(6, CUBLAS_STATUS_INVALID_VALUE, -4));
        JCublas2.setExceptionsEnabled(true);
        int[] info = {0};

        assertThrows(
                CudaException.class, () -> cublasSgeqrfBatched(handle, 2, 2, device, 1, device, Pointer.to(info), 1));

        assertEquals(-4, info[0]);
    }

    @Test
    void failedCallsLeaveStructsAndArraysAlone() {
        when(runtime.cudaGetChannelDesc(anyLong(), anyLong())).thenAnswer(writing(0, cudaErrorInvalidValue, 9));
        when(runtime.cudaMemcpy(anyLong(), anyLong(), anyLong(), anyInt()))
                .thenAnswer(writing(0, cudaErrorIllegalAddress, 9));
        cudaChannelFormatDesc format = new cudaChannelFormatDesc(8, 0, 0, 0, 0);
        int[] target = {7};

        assertEquals(cudaErrorInvalidValue, cudaGetChannelDesc(format, new cudaArray()));
        assertEquals(cudaErrorIllegalAddress, cudaMemcpy(Pointer.to(target), device, 4, cudaMemcpyDeviceToHost));

        assertEquals(List.of(8, 7), List.of(format.x, target[0]));
    }

    @Test
    void unknownComputeTypeThrowsLikeAnyOtherFailure() {
        JCublas2.setExceptionsEnabled(true);

        CudaException thrown = assertThrows(
                CudaException.class,
                () -> cublasGemmEx(
                        handle, 0, 0, 1, 1, 1, device, device, 0, 1, device, 0, 1, device, device, 0, 1, CUDA_R_8U, 0));

        assertEquals("CUBLAS_STATUS_NOT_SUPPORTED", thrown.getMessage());
    }

    @Test
    void refusedCallbackIsNotKept() {
        when(runtime.cudaLaunchHostFunc(anyLong(), anyLong(), anyLong())).thenReturn(cudaErrorInvalidResourceHandle);
        Object userData = new Object();
        WeakReference<Object> reference = new WeakReference<>(userData);

        assertEquals(cudaErrorInvalidResourceHandle, cudaLaunchHostFunc(stream, data -> {}, userData));
        userData = null;
        System.gc();

        assertNull(reference.get());
    }

    @Test
    void driverWithoutAGpuIsNotAvailable() {
        assertTrue(JCudaVersion.isAvailable());
        when(driver.cuInit(0)).thenReturn(100);
        assertFalse(JCudaVersion.isAvailable());
    }

    @Test
    void callsAreAnnouncedFromTheTraceLevelUp() {
        PrintStream standard = System.out;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setOut(new PrintStream(printed));
        try {
            JCuda.setLogLevel(LogLevel.LOG_TRACE);
            cudaDeviceSynchronize();
            JCuda.setLogLevel(LogLevel.LOG_DEBUG);
            cudaDeviceReset();
        } finally {
            System.setOut(standard);
        }

        assertEquals(
                List.of("Executing cudaDeviceSynchronize"),
                printed.toString().lines().toList());
    }
}

package io.github.jcudacompat.mocked;

import static io.github.jcudacompat.kit.Refusals.assertRefused;
import static jcuda.driver.CUfunc_cache.CU_FUNC_CACHE_PREFER_L1;
import static jcuda.driver.CUresult.CUDA_ERROR_NOT_FOUND;
import static jcuda.driver.CUresult.CUDA_ERROR_NOT_SUPPORTED;
import static jcuda.runtime.cudaComputeMode.cudaComputeModeProhibited;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrComputeMode;
import static jcuda.runtime.cudaError.cudaErrorIllegalAddress;
import static jcuda.runtime.cudaError.cudaErrorInvalidValue;
import static jcuda.runtime.cudaError.cudaErrorLaunchFailure;
import static jcuda.runtime.cudaError.cudaErrorMemoryAllocation;
import static jcuda.runtime.cudaError.cudaErrorNoDevice;
import static jcuda.runtime.cudaError.cudaErrorUnknown;
import static jcuda.runtime.cudaError.cudaSuccess;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.mockito.ArgumentMatchers.anyInt;
import static org.mockito.ArgumentMatchers.anyLong;
import static org.mockito.ArgumentMatchers.eq;
import static org.mockito.Mockito.clearInvocations;
import static org.mockito.Mockito.doReturn;
import static org.mockito.Mockito.inOrder;
import static org.mockito.Mockito.times;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.verifyNoInteractions;
import static org.mockito.Mockito.when;

import io.github.jcudacompat.kit.ManyThreads;
import io.github.jcudacompat.kit.Needs;
import java.lang.invoke.MethodHandle;
import java.util.List;
import jcuda.compat.CudaCallException;
import jcuda.compat.CudaStatus;
import jcuda.compat.CudaStream;
import jcuda.compat.Device;
import jcuda.compat.FuncCache;
import jcuda.compat.Kernel;
import jcuda.compat.Launch;
import jcuda.compat.Memory;
import jcuda.compat.blas.Blas;
import jcuda.compat.blas.Matrix;
import jcuda.compat.internal.link.Linkers;
import jcuda.compat.internal.link.Signature;
import jcuda.runtime.JCuda;
import org.junit.jupiter.api.Test;
import org.mockito.InOrder;
import org.mockito.Mockito;

/** The lives of the facade's resources, and how their failures surface. */
class ResourceTest extends MockedDevice {

    @Test
    void deviceClosesWhatIsStillOpenInReverseAndEachThingOnce() {
        Memory<int[]> first = gpu.allocate(int[].class, 1);
        Memory<int[]> second = gpu.allocate(int[].class, 1);
        gpu.createStream();
        Blas blas = Blas.open(gpu);
        gpu.wrapStream(0x9000).close();
        Blas.wrap(gpu, 0x9000).close();
        first.slice(0, 1).close();

        for (AutoCloseable resource : List.of(second, second, gpu, gpu, first, blas)) {
            assertDoesNotThrow(resource::close);
        }

        InOrder calls = inOrder(runtime, cublas, driver);
        calls.verify(runtime).cudaFree(DEVICE_ADDRESS + (1 << 16));
        calls.verify(cublas).cublasDestroy_v2(0xB000);
        calls.verify(runtime).cudaStreamDestroy(STREAM_HANDLE);
        calls.verify(runtime).cudaFree(DEVICE_ADDRESS);
        calls.verify(driver).cuDevicePrimaryCtxRelease_v2(1);
        verify(runtime, times(2)).cudaFree(anyLong());
        verify(runtime).cudaStreamDestroy(anyLong());
        verify(cublas).cublasDestroy_v2(anyLong());
        verify(driver).cuDevicePrimaryCtxRelease_v2(anyInt());
    }

    @Test
    void failureToFreeOneThingFreesTheRest() {
        gpu.allocate(int[].class, 1);
        gpu.allocate(int[].class, 1);
        when(runtime.cudaFree(anyLong())).thenReturn(cudaErrorIllegalAddress);

        CudaCallException thrown = assertThrows(CudaCallException.class, gpu::close);

        assertEquals(1, thrown.getSuppressed().length);
        verify(driver).cuDevicePrimaryCtxRelease_v2(1);
    }

    @Test
    void useAfterCloseNamesWhatWasClosed() {
        Memory<float[]> memory = gpu.allocate(float[].class, 4);
        Memory<float[]> slice = memory.slice(1, 2);
        Memory<float[]> other = gpu.allocate(float[].class, 2);
        CudaStream queue = gpu.createStream();
        Blas blas = Blas.open(gpu);
        blas.setStream(queue);
        Class<IllegalStateException> closed = IllegalStateException.class;

        memory.close();
        queue.close();
        assertRefused(closed, "The device memory float[4] is closed", memory::toArray);
        assertRefused(
                closed, "The slice is closed, because its device memory float[4] is", () -> other.copyFrom(slice));
        assertRefused(closed, "The stream is closed", () -> blas.scal(2, other));
        gpu.close();
        assertRefused(closed, "The device memory float[2] is closed, because its device is", other::clear);
        assertRefused(closed, "The BLAS handle is closed, because its device is", blas::atomicsMode);
        assertRefused(closed, "The device is closed", gpu::createEvent);
    }

    @Test
    void failureThrowsWhateverTheSwitchSaysAndLeavesNoTrace() {
        doReturn(cudaErrorMemoryAllocation).when(runtime).cudaMalloc(anyLong(), anyLong());
        JCuda.setExceptionsEnabled(false);

        CudaCallException thrown = assertThrows(CudaCallException.class, () -> gpu.allocate(byte[].class, 1));

        assertTrue(
                thrown.getMessage().startsWith("cudaMalloc failed with cudaErrorMemoryAllocation: 1 bytes were asked"));
        assertEquals(
                List.of("cudaMalloc", CudaStatus.MEMORY_ALLOCATION),
                List.of(thrown.function(), CudaStatus.of(thrown.status())));
        InOrder calls = inOrder(runtime, driver);
        calls.verify(driver).cuCtxPushCurrent_v2(CONTEXT);
        calls.verify(runtime).cudaGetLastError();
        calls.verify(driver).cuCtxPopCurrent_v2(anyLong());
    }

    @Test
    void failedUploadAndMissingKernelLeakNothing() {
        when(runtime.cudaMemcpy(anyLong(), anyLong(), anyLong(), anyInt())).thenReturn(cudaErrorInvalidValue);
        when(driver.cuModuleGetFunction(anyLong(), anyLong(), anyLong())).thenReturn(CUDA_ERROR_NOT_FOUND);

        assertThrows(CudaCallException.class, () -> gpu.upload(new int[1]));
        assertRefused(IllegalArgumentException.class, "has no kernel absent", () -> gpu.load("", "absent"));

        verify(runtime).cudaFree(DEVICE_ADDRESS);
        verify(driver).cuModuleUnload(anyLong());
    }

    @Test
    void wrongRangesAndTypesAreRefusedBeforeAnyCall() {
        Memory<int[]> memory = gpu.allocate(int[].class, 4);
        clearInvocations(driver);

        assertRefused(
                IndexOutOfBoundsException.class,
                "A slice of 2 elements from 3 is outside the device memory int[4]",
                () -> memory.slice(3, 2));
        assertRefused(IndexOutOfBoundsException.class, "outside", () -> memory.slice(1, Long.MAX_VALUE));
        assertRefused(
                IndexOutOfBoundsException.class,
                "an array of 5 elements from index 2",
                () -> memory.copyTo(new int[5], 2));
        assertRefused(
                IllegalArgumentException.class,
                "An array of 5 elements does not match",
                () -> memory.copyFrom(new int[5]));
        assertRefused(
                IllegalArgumentException.class, "int[1] does not match", () -> memory.copyFrom(memory.slice(0, 1)));
        assertRefused(IllegalArgumentException.class, "not by java.lang.String", () -> gpu.upload("text"));
        assertRefused(IllegalArgumentException.class, "not by boolean[]", () -> gpu.allocate(boolean[].class, 1));
        assertRefused(IllegalArgumentException.class, "cannot have -1 elements", () -> gpu.allocate(int[].class, -1));
        assertRefused(
                IllegalArgumentException.class, "cannot have", () -> gpu.allocate(int[].class, Long.MAX_VALUE / 2));
        assertRefused(IllegalArgumentException.class, "There is no device 2", () -> Device.open(2));
        assertRefused(IllegalArgumentException.class, "cannot have the size -1 x 1 x 1", () -> Launch.of(-1, 1));
        verifyNoInteractions(driver);
    }

    @Test
    void wrongShapesAreRefusedBeforeAnyCall() {
        Blas blas = Blas.open(gpu);
        Memory<float[]> six = gpu.allocate(float[].class, 6);
        Memory<float[]> four = gpu.allocate(float[].class, 4);
        Memory<float[]> elsewhere = Device.open(0).allocate(float[].class, 4);
        Matrix<float[]> wide = Matrix.rowMajor(six, 2, 3);
        Matrix<float[]> square = Matrix.columnMajor(four, 2, 2);
        Matrix<float[]> result = Matrix.columnMajor(gpu.allocate(float[].class, 4), 2, 2);
        Class<IllegalArgumentException> wrong = IllegalArgumentException.class;
        clearInvocations(cublas);

        assertRefused(wrong, "float[6] cannot be a 2 x 2 row-major matrix", () -> Matrix.rowMajor(six, 2, 2));
        assertRefused(
                IndexOutOfBoundsException.class, "A 2 x 2 block at (0, 2) is outside", () -> wide.block(0, 2, 2, 2));
        assertRefused(wrong, "x has 6 elements, and y has 4", () -> blas.axpy(1, six, four));
        assertRefused(
                wrong,
                "2 x 3 row-major matrix times 4 elements does not give 6",
                () -> blas.gemv(1, wide, four, 0, six));
        assertRefused(
                wrong,
                "times a 2 x 3 row-major matrix does not give a 2 x 2",
                () -> blas.gemm(1, wide, wide, 0, square));
        assertRefused(wrong, "written over one of its factors", () -> blas.gemm(1, square, square, 0, square));
        assertRefused(wrong, "all float or all double", () -> blas.nrm2(gpu.allocate(int[].class, 1)));
        assertRefused(wrong, "is on device 0, not on device 1", () -> blas.dot(four, elsewhere));
        assertRefused(
                wrong, "1 of A, 0 of B", () -> blas.gemmBatched(1, List.of(square), List.of(), 0, List.of(result)));
        List<Matrix<float[]>> twice = List.of(square, square);
        assertRefused(wrong, "same result", () -> blas.gemmBatched(1, twice, twice, 0, List.of(result, result)));
        assertRefused(
                wrong,
                "Product 1 of the batch differs",
                () -> blas.gemmBatched(1, List.of(square, square.transposed()), twice, 0, List.of(result, result)));
        verifyNoInteractions(cublas);
    }

    @Test
    void oldDriverLeavesArgumentsUnchecked() {
        when(driver.cuFuncGetParamInfo(anyLong(), anyLong(), anyLong(), anyLong()))
                .thenReturn(CUDA_ERROR_NOT_SUPPORTED);
        Kernel kernel = gpu.load("", "k");

        kernel.launch(Launch.of(2, 3), 1, 2L);
        kernel.setCachePreference(FuncCache.PREFER_L1);

        verify(driver)
                .cuLaunchKernel(anyLong(), eq(2), eq(1), eq(1), eq(3), eq(1), eq(1), eq(0), eq(0L), anyLong(), eq(0L));
        verify(driver).cuFuncSetCacheConfig(anyLong(), eq(CU_FUNC_CACHE_PREFER_L1));
    }

    @Test
    void probeNeverThrows() {
        assertTrue(Device.isAvailable());
        when(runtime.cudaDeviceGetAttribute(anyLong(), eq(cudaDevAttrComputeMode), anyInt()))
                .then(writing(0, 0, cudaComputeModeProhibited));
        assertFalse(Device.isAvailable());
        doReturn(cudaErrorNoDevice).when(runtime).cudaGetDeviceCount(anyLong());
        assertFalse(Device.isAvailable());
        Mockito.doThrow(new UnsatisfiedLinkError()).when(runtime).cudaGetDeviceCount(anyLong());
        assertFalse(Device.isAvailable());
    }

    /** The context is pushed and popped on one system thread, even if a virtual thread blocks in between. */
    @Test
    void workStaysOnItsSystemThread() throws Exception {
        Needs.linuxOnX86();
        MethodHandle systemThread =
                Linkers.linker().link(Linkers.linker().cFunction("pthread_self"), Signature.parse("long()"));
        when(runtime.cudaDeviceSynchronize()).then(call -> {
            long before = (long) systemThread.invokeExact();
            Thread.sleep(1);
            return (long) systemThread.invokeExact() == before ? cudaSuccess : cudaErrorUnknown;
        });
        when(runtime.cudaStreamSynchronize(anyLong())).thenReturn(cudaErrorLaunchFailure);

        ManyThreads.run(200, i -> {
            gpu.synchronize();
            assertRefused(CudaCallException.class, "cudaErrorLaunchFailure", gpu.defaultStream()::synchronize);
        });

        verify(driver, times(400)).cuCtxPopCurrent_v2(anyLong());
    }
}

package jcuda.compat.cpu.internal;

import static jcuda.driver.JCudaDriver.cuSurfObjectDestroy;
import static jcuda.driver.JCudaDriver.setExceptionsEnabled;
import static jcuda.jcublas.JCublas2.cublasDestroy;
import static jcuda.jcublas.JCublas2.cublasGetVector;
import static jcuda.jcublas.JCublas2.cublasSasum;
import static jcuda.jcublas.JCublas2.cublasSaxpy;
import static jcuda.jcublas.JCublas2.cublasSetPointerMode;
import static jcuda.jcublas.JCublas2.cublasSgemm;
import static jcuda.jcublas.JCublas2.cublasSgemmBatched;
import static jcuda.jcublas.JCublas2.cublasSgemv;
import static jcuda.jcublas.JCublas2.cublasSgetriBatched;
import static jcuda.jcublas.JCublas2.cublasSscal;
import static jcuda.jcublas.cublasPointerMode.CUBLAS_POINTER_MODE_DEVICE;
import static jcuda.jcublas.cublasStatus.CUBLAS_STATUS_INVALID_VALUE;
import static jcuda.runtime.JCuda.cudaDestroyTextureObject;
import static jcuda.runtime.JCuda.cudaDeviceReset;
import static jcuda.runtime.JCuda.cudaEventQuery;
import static jcuda.runtime.JCuda.cudaFree;
import static jcuda.runtime.JCuda.cudaFreeHost;
import static jcuda.runtime.JCuda.cudaGetLastError;
import static jcuda.runtime.JCuda.cudaMallocHost;
import static jcuda.runtime.JCuda.cudaMemcpy;
import static jcuda.runtime.JCuda.cudaMemset;
import static jcuda.runtime.JCuda.cudaMemset2D;
import static jcuda.runtime.JCuda.cudaSetDevice;
import static jcuda.runtime.JCuda.cudaStreamQuery;
import static jcuda.runtime.cudaError.cudaErrorInvalidValue;
import static jcuda.runtime.cudaError.cudaSuccess;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDefault;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToDevice;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToHost;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToDevice;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import jcuda.LogLevel;
import jcuda.Pointer;
import jcuda.compat.CudaCallException;
import jcuda.compat.Device;
import jcuda.driver.CUsurfObject;
import jcuda.jcublas.JCublas;
import jcuda.jcublas.JCublas2;
import jcuda.jcublas.cublasHandle;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaEvent_t;
import jcuda.runtime.cudaStream_t;
import jcuda.runtime.cudaTextureObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The mistakes that a GPU lets pass or dies of. */
class StrictnessTest extends OnTheCpu {
    private static final String INVALID = "cudaErrorInvalidValue";
    private static final String INVALID_IN_CUBLAS = "CUBLAS_STATUS_INVALID_VALUE";
    private static final int MIB = 1 << 20;

    private final Pointer one = Pointer.to(new float[] {1});

    @ParameterizedTest
    @ValueSource(ints = {16, 3 * MIB})
    void oneBytePastAnAllocationIsRefused(int bytes) {
        Pointer device = allocate(bytes);
        Pointer host = Pointer.to(new byte[bytes]);

        assertExplained(
                INVALID,
                "the target runs past its end: it needs %d bytes at offset 1 of an allocation of %<d bytes"
                        .formatted(bytes),
                () -> cudaMemcpy(device.withByteOffset(1), host, bytes, cudaMemcpyHostToDevice));
        assertExplained(INVALID, "past its end", () -> cudaMemset(device.withByteOffset(2L * bytes), 0, 1));
        assertExplained(INVALID, "no memory has that many", () -> cudaMemset2D(device, Long.MAX_VALUE / 2, 0, 1, 9));
    }

    @Test
    void freedDeviceMemoryIsKnownHoweverMuchIsAllocatedAfterIt() {
        Pointer stale = allocate(64);
        cudaFree(stale);
        IntStream.range(0, 2000).forEach(i -> allocate(64));

        assertExplained(INVALID, "has been freed", () -> cudaMemcpy(one, stale, 4, cudaMemcpyDefault));
        assertExplained(INVALID, "has been freed", () -> cudaFree(stale));
        assertExplained("CUBLAS_STATUS_INTERNAL_ERROR", "has been freed", () -> JCublas.cublasFree(stale));
    }

    @ParameterizedTest
    @ValueSource(ints = {64, 200 * MIB})
    void freedHostMemoryIsKnownAndItsBufferHarmsNothing(int bytes) {
        Pointer device = allocate(4);
        Pointer pinned = made(new Pointer(), pointer -> cudaMallocHost(pointer, bytes));
        ByteBuffer view = pinned.getByteBuffer();
        cudaFreeHost(pinned);
        view.putInt(bytes / 2, 7);

        assertExplained(
                INVALID, "memory that has been freed", () -> cudaMemcpy(pinned, device, 4, cudaMemcpyDeviceToHost));
        assertExplained(INVALID, "has been freed", () -> cudaFreeHost(pinned));
    }

    @Test
    void whatAContextOwnedEndsWithIt() {
        Pointer memory = allocate(4);
        cudaStream_t stream = made(new cudaStream_t(), JCuda::cudaStreamCreate);
        cudaEvent_t event = made(new cudaEvent_t(), JCuda::cudaEventCreate);

        cudaDeviceReset();

        assertExplained(INVALID, "has been freed", () -> cudaMemset(memory, 0, 4));
        assertExplained("cudaErrorInvalidResourceHandle", "stream has been destroyed", () -> cudaStreamQuery(stream));
        assertExplained("cudaErrorInvalidResourceHandle", "event has been destroyed", () -> cudaEventQuery(event));
    }

    @Test
    void hostAndDeviceAreNotMistakenForEachOther() {
        cublasHandle handle = made(new cublasHandle(), JCublas2::cublasCreate);
        Pointer device = allocate(16);
        Pointer direct = Pointer.to(ByteBuffer.allocateDirect(16));

        assertExplained(
                INVALID,
                "the source points to pageable host memory",
                () -> cudaMemcpy(device, direct, 4, cudaMemcpyDeviceToDevice));
        assertExplained(
                INVALID_IN_CUBLAS,
                "read or written by the host, but points to device memory",
                () -> cublasSscal(handle, 1, device, device, 1));
        cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE);
        assertExplained(
                INVALID_IN_CUBLAS,
                "result, in the device's pointer mode, is a null",
                () -> cublasSasum(handle, 1, device, 1, new Pointer()));
    }

    @Test
    void operandsOfRoutinesAreChecked() {
        cublasHandle handle = made(new cublasHandle(), JCublas2::cublasCreate);
        Pointer small = allocate(4 * 11);
        Pointer large = allocate(4 * 12);
        Pointer table = holding(Pointer.to(large, small), 16);
        Pointer results = holding(Pointer.to(allocate(12), allocate(12)), 16);

        assertExplained(
                INVALID_IN_CUBLAS,
                "B runs past its end: it needs 48 bytes",
                () -> cublasSgemm(handle, 0, 0, 1, 4, 3, one, large, 1, small, 3, one, allocate(16), 1));
        assertExplained(
                INVALID_IN_CUBLAS, "x is not aligned", () -> cublasSscal(handle, 1, one, large.withByteOffset(2), 1));
        assertExplained(
                INVALID_IN_CUBLAS,
                "in entry 1 of the batch, A runs past",
                () -> cublasSgemmBatched(handle, 0, 0, 3, 1, 4, one, table, 3, table, 4, one, results, 3, 2));
        assertExplained(
                INVALID_IN_CUBLAS,
                "a pivot is 3",
                () -> cublasSgetriBatched(
                        handle, 2, table, 2, holding(Pointer.to(new int[] {1, 3}), 8), table, 2, large, 1));
        cublasDestroy(handle);
        assertExplained(
                "CUBLAS_STATUS_NOT_INITIALIZED",
                "handle has been destroyed",
                () -> cublasSscal(handle, 1, one, large, 1));
    }

    @Test
    void resultMayShareNoElementWithWhatIsRead() {
        cublasHandle handle = made(new cublasHandle(), JCublas2::cublasCreate);
        Pointer zero = Pointer.to(new float[1]);
        Pointer top = holding(Pointer.to(new float[] {1, 2, 0, 0, 3, 4, 0, 0}), 32);
        Pointer middle = top.withByteOffset(4);
        Pointer bottom = top.withByteOffset(8);
        float[] result = new float[8];

        assertExplained(
                INVALID_IN_CUBLAS,
                "C is written, but shares elements with A",
                () -> cublasSgemm(handle, 0, 0, 2, 2, 2, one, top, 4, top, 4, zero, middle, 4));
        assertExplained(
                INVALID_IN_CUBLAS,
                "y is written, but shares elements with x",
                () -> cublasSgemv(handle, 0, 1, 2, one, bottom, 4, top, 1, zero, middle, 1));
        assertExplained(INVALID_IN_CUBLAS, "x and y share some", () -> cublasSaxpy(handle, 2, one, top, 1, middle, 1));
        cublasSgemm(handle, 0, 0, 2, 2, 2, one, top, 4, top, 4, zero, bottom, 4);
        cublasSgemm(handle, 0, 0, 2, 2, 2, zero, top, 4, top, 4, one, top, 4);
        cublasSaxpy(handle, 2, one, top, 1, top, 1);
        cublasGetVector(8, 4, top, 1, Pointer.to(result), 1);

        assertArrayEquals(new float[] {2, 4, 7, 10, 3, 4, 15, 22}, result);
    }

    @Test
    void memoryRunsOutAtTheLimitAndComesBack() {
        Pointer most = allocate(200 * MIB);

        assertExplained(
                "cudaErrorMemoryAllocation",
                "104857600 bytes of device memory were asked for",
                () -> allocate(100 * MIB));
        cudaFree(most);
        assertEquals(cudaSuccess, cudaFree(allocate(250 * MIB)));
    }

    @Test
    void texturesAreSaidToNeedAGpu() {
        String why = "textures and surfaces need a GPU";

        assertExplained("CUDA_ERROR_NOT_SUPPORTED", why, () -> cuSurfObjectDestroy(new CUsurfObject()));
        assertExplained("cudaErrorNotSupported", why, () -> cudaDestroyTextureObject(new cudaTextureObject()));
    }

    @Test
    void withoutExceptionsTheExplanationIsPrintedOnce() {
        Pointer device = allocate(4);
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        PrintStream standard = System.err;
        setExceptionsEnabled(false);
        System.setErr(new PrintStream(printed, true));
        try {
            assertEquals(cudaErrorInvalidValue, cudaMemset(new Pointer(), 0, 4));
            assertEquals(cudaErrorInvalidValue, cudaGetLastError());
            JCublas.cublasSgemv('x', 1, 1, 1, device, 1, device, 1, 1, device, 1);
            assertEquals(CUBLAS_STATUS_INVALID_VALUE, JCublas.cublasGetError());
            JCuda.setLogLevel(LogLevel.LOG_QUIET);
            cudaSetDevice(1);
        } finally {
            JCuda.setLogLevel(LogLevel.LOG_ERROR);
            System.setErr(standard);
        }

        assertEquals(
                List.of(
                        "cudaMemset failed: the target is a null pointer",
                        "cublasSgemv failed: trans is 'x', not one of the letters NTC"),
                printed.toString().lines().toList());
    }

    @Test
    void facadeExplainsInItsMessage() {
        try (Device cpu = Device.open(0)) {
            CudaCallException thrown =
                    assertThrows(CudaCallException.class, () -> cpu.allocate(byte[].class, 1L << 40));

            assertTrue(thrown.getMessage().contains("out of memory: 1099511627776 bytes"), thrown.getMessage());
        }
    }
}

package io.github.jcudacompat.mocked;

import static io.github.jcudacompat.kit.Refusals.assertRefused;
import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.driver.JCudaDriver.cuLaunchKernel;
import static jcuda.driver.JCudaDriver.cuModuleLoad;
import static jcuda.driver.JCudaDriver.cuModuleLoadData;
import static jcuda.driver.JCudaDriver.cuModuleLoadDataJIT;
import static jcuda.driver.JCudaDriver.cuModuleLoadFatBinary;
import static jcuda.driver.JCudaDriver.cuStreamDestroy;
import static jcuda.jcublas.JCublas2.cublasCreate;
import static jcuda.jcublas.JCublas2.cublasGetStream;
import static jcuda.jcublas.JCublas2.cublasScopy;
import static jcuda.jcublas.JCublas2.cublasSetStream;
import static jcuda.jcublas.JCublas2.cublasZdotu;
import static jcuda.runtime.JCuda.cudaFreeHost;
import static jcuda.runtime.JCuda.cudaMallocHost;
import static jcuda.runtime.JCuda.cudaMemcpy;
import static jcuda.runtime.JCuda.cudaMemcpyAsync;
import static jcuda.runtime.JCuda.cudaStreamCreate;
import static jcuda.runtime.JCuda.cudaStreamDestroy;
import static jcuda.runtime.JCuda.cudaStreamQuery;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToDevice;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.mockito.ArgumentMatchers.anyInt;
import static org.mockito.ArgumentMatchers.anyLong;
import static org.mockito.ArgumentMatchers.eq;
import static org.mockito.Mockito.never;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.when;

import io.github.jcudacompat.kit.Legacy;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import jcuda.CudaException;
import jcuda.Pointer;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmemorytype;
import jcuda.driver.CUmodule;
import jcuda.driver.CUpointer_attribute;
import jcuda.driver.CUresult;
import jcuda.driver.CUstream;
import jcuda.driver.JCudaDriver;
import jcuda.jcublas.JCublas2;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaExtent;
import jcuda.runtime.cudaMemcpy3DPeerParms;
import jcuda.runtime.cudaMemcpyKind;
import jcuda.runtime.cudaStream_t;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

/** What CUDA would die of never reaches it, and gives a status with the reason. */
class RejectionTest extends MockedBackend {
    private static final long KERNEL = 0xF000;

    private final CUfunction kernel = Legacy.withHandle(new CUfunction(), KERNEL);

    @BeforeEach
    void explain() {
        JCuda.setExceptionsEnabled(true);
        JCudaDriver.setExceptionsEnabled(true);
        JCublas2.setExceptionsEnabled(true);
    }

    @Test
    void everyObjectForADestroyedStreamKnows() {
        when(runtime.cudaStreamCreate(anyLong())).then(writing(0, 0, (int) STREAM_HANDLE));
        when(cublas.cublasCreate_v2(anyLong())).then(writing(0, 0, (int) BLAS_HANDLE));
        when(cublas.cublasGetStream_v2(anyLong(), anyLong())).then(writing(1, 0, (int) STREAM_HANDLE));
        cudaStream_t fetched = new cudaStream_t();
        cudaStreamCreate(stream);
        CUstream twin = new CUstream(stream);
        cublasCreate(handle);
        cublasSetStream(handle, stream);
        cublasGetStream(handle, fetched);

        cuStreamDestroy(twin);

        assertRejected(
                "cudaErrorInvalidResourceHandle", "The stream has been destroyed", () -> cudaStreamDestroy(stream));
        assertRejected(
                "cudaErrorInvalidResourceHandle", "The stream has been destroyed", () -> cudaStreamQuery(fetched));
        assertRejected(
                "CUBLAS_STATUS_NOT_INITIALIZED",
                "The handle's stream has been destroyed",
                () -> cublasScopy(handle, 1, device, 1, device, 1));
        cublasSetStream(handle, null);
        cublasScopy(handle, 1, device, 1, device, 1);
    }

    @Test
    void copyBetweenDevicesWhoseSizeWrapsAroundIsRefused() {
        cudaMemcpy3DPeerParms box = new cudaMemcpy3DPeerParms();
        box.extent = new cudaExtent(4, 4, 4);
        box.srcPtr.ysize = -1;

        assertRejected("cudaErrorInvalidValue", "'p.srcPtr'", () -> JCuda.cudaMemcpy3DPeer(box));
        assertRejected(
                "cudaErrorInvalidValue",
                "more than 2^63 bytes",
                () -> JCuda.cudaMemcpy2D(
                        device, 8, device, 8, 8, (1L << 61) + 1, cudaMemcpyKind.cudaMemcpyDeviceToDevice));
    }

    @Test
    void handleThatNativeCodeFillsInAgainIsGood() {
        cudaStreamDestroy(stream);

        cudaStreamQuery(Legacy.withHandle(stream, STREAM_HANDLE + 8));

        verify(runtime).cudaStreamQuery(STREAM_HANDLE + 8);
    }

    @Test
    void kernelParametersAreCheckedAgainstTheKernel() {
        declareParameters(8, 24);
        when(driver.cuPointerGetAttribute(
                        anyLong(), eq(CUpointer_attribute.CU_POINTER_ATTRIBUTE_MEMORY_TYPE), eq(DEVICE_ADDRESS)))
                .then(writing(0, 0, CUmemorytype.CU_MEMORYTYPE_DEVICE));
        Pointer struct = Pointer.to(new long[3]);

        assertRejected(
                "CUDA_ERROR_INVALID_VALUE",
                "points to device memory. To pass a pointer, wrap it in Pointer.to",
                () -> launch(device, struct));
        assertRefused(
                IndexOutOfBoundsException.class,
                "'kernelParams[1]' of cuLaunchKernel needs 24 bytes",
                () -> launch(Pointer.to(device), Pointer.to(new long[2])));
    }

    @Test
    void kernelParametersThatWorkInUpstreamStillDo() {
        declareParameters(8, 16, 16);
        List<Long> seen = new ArrayList<>();
        when(driver.cuLaunchKernel(
                        anyLong(), anyInt(), anyInt(), anyInt(), anyInt(), anyInt(), anyInt(), anyInt(), anyLong(),
                        anyLong(), anyLong()))
                .then(call -> {
                    long table = call.getArgument(9);
                    seen.add(memory().getLong(memory().getLong(table)));
                    seen.add((long) memory().getInt(memory().getLong(table + Long.BYTES) + 12));
                    seen.add(memory().getLong(memory().getLong(table + 2 * Long.BYTES) + 8));
                    return 0;
                });

        launch(
                Pointer.to(new int[] {7}),
                Pointer.to(IntStream.range(0, 100_000).toArray()).withByteOffset(20),
                Pointer.to(new int[] {0, 0, 9}),
                null);

        assertEquals(List.of(7L, 8L, 9L), seen);
    }

    @Test
    @Timeout(60)
    void tableThatSharesItsEntriesIsRefusedBeforeItExplodes() {
        Pointer table = Pointer.to(device);
        for (int depth = 0; depth < 6; depth++) {
            table = Pointer.to(Collections.nCopies(1000, table).toArray(Pointer[]::new));
        }
        Pointer huge = table;

        assertRefused(
                IllegalArgumentException.class,
                "leads to more than 16 MiB",
                () -> cudaMemcpy(device, huge, 8, cudaMemcpyHostToDevice));
    }

    @Test
    void imageThatIsCutShortIsRefused(@TempDir Path folder) throws IOException {
        ByteBuffer elf = ByteBuffer.allocate(200).order(ByteOrder.LITTLE_ENDIAN);
        elf.putInt(0, 0x464C457F).putLong(0x28, 100).putShort(0x3A, (short) 64).putShort(0x3C, (short) 2);
        ByteBuffer fatbin = ByteBuffer.allocate(200).order(ByteOrder.LITTLE_ENDIAN);
        fatbin.putInt(0, 0xBA55ED50).putShort(6, (short) 16).putLong(8, 212);
        String file = Files.write(folder.resolve("cut.cubin"), elf.array()).toString();
        String reason = "it has 200 bytes, but its header asks for 228";

        assertRejected("CUDA_ERROR_INVALID_IMAGE", reason, () -> cuModuleLoadData(new CUmodule(), elf.array()));
        assertRejected("CUDA_ERROR_INVALID_IMAGE", reason, () -> cuModuleLoadFatBinary(new CUmodule(), fatbin.array()));
        assertRejected(
                "CUDA_ERROR_INVALID_IMAGE", reason, () -> cuModuleLoadDataJIT(new CUmodule(), Pointer.to(elf), null));
        assertRejected("CUDA_ERROR_INVALID_IMAGE", reason, () -> cuModuleLoad(new CUmodule(), file));
        cuModuleLoadData(new CUmodule(), Arrays.copyOf(elf.array(), 228));
    }

    @Test
    void misalignedResultGoesThroughAnAlignedCopy() {
        when(cublas.cublasZdotu_v2(anyLong(), anyInt(), anyLong(), anyInt(), anyLong(), anyInt(), anyLong()))
                .then(call -> {
                    assertEquals(0, (long) call.getArgument(6) % 16);
                    return writing(6, 0, 1, 2, 3, 4).answer(call);
                });
        ByteBuffer result = ByteBuffer.allocateDirect(64).alignedSlice(16).order(ByteOrder.nativeOrder());

        cublasZdotu(handle, 1, device, 1, device, 1, Pointer.to(result).withByteOffset(8));

        assertEquals(
                List.of(0, 1, 4, 0), List.of(result.getInt(4), result.getInt(8), result.getInt(20), result.getInt(24)));
    }

    @Test
    void uploadIsAwaitedOnlyWhereTheGpuReadsPageableMemoryInPlace() {
        Runnable upload = () ->
                cudaMemcpyAsync(device, Pointer.to(ByteBuffer.allocateDirect(4)), 4, cudaMemcpyHostToDevice, stream);
        upload.run();
        verify(driver, never()).cuStreamSynchronize(anyLong());

        when(driver.cuDeviceGetAttribute(anyLong(), anyInt(), anyInt())).then(writing(0, 0, 1));
        upload.run();

        verify(driver).cuStreamSynchronize(STREAM_HANDLE);
    }

    @Test
    void bufferWhoseMemoryHasGoneIsRefused() throws Exception {
        when(runtime.cudaMallocHost(anyLong(), anyLong())).then(writing(0, 0, (int) DEVICE_ADDRESS));
        Pointer pinned = new Pointer();
        cudaMallocHost(pinned, 8);
        cudaFreeHost(pinned);

        assertRejected(
                "cudaErrorInvalidValue",
                "memory that has been freed",
                () -> cudaMemcpy(device, pinned, 8, cudaMemcpyHostToDevice));
        // The tests are compiled for JDK 17, and a JDK without arenas has no such buffer to refuse.
        if (Runtime.version().feature() >= 22) {
            Class<?> arenas = Class.forName("java.lang.foreign.Arena");
            Method asBuffer = Class.forName("java.lang.foreign.MemorySegment").getMethod("asByteBuffer");
            AutoCloseable arena = (AutoCloseable) arenas.getMethod("ofShared").invoke(null);
            Pointer buffer = Pointer.to((ByteBuffer)
                    asBuffer.invoke(arenas.getMethod("allocate", long.class).invoke(arena, 8)));
            arena.close();

            assertRefused(
                    IllegalStateException.class,
                    "an arena that has been closed",
                    () -> cudaMemcpy(device, buffer, 8, cudaMemcpyHostToDevice));
        }
    }

    private void declareParameters(int... sizes) {
        when(driver.cuFuncGetParamInfo(eq(KERNEL), anyLong(), anyLong(), anyLong()))
                .then(call -> {
                    int index = (int) (long) call.getArgument(1);
                    return index < sizes.length
                            ? writing(3, 0, sizes[index]).answer(call)
                            : CUresult.CUDA_ERROR_INVALID_VALUE;
                });
    }

    private void launch(Pointer... parameters) {
        cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, null, Pointer.to(parameters), null);
    }

    private static void assertRejected(String status, String reason, Executable call) {
        CudaException thrown = assertThrows(CudaException.class, call);
        assertEquals(status, thrown.getMessage());
        assertTrue(thrown.getSuppressed()[0].getMessage().contains(reason), thrown.getSuppressed()[0].getMessage());
    }
}

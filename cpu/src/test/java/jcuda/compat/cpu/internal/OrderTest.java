package jcuda.compat.cpu.internal;

import static jcuda.driver.CUresult.CUDA_SUCCESS;
import static jcuda.driver.CUstreamWaitValue_flags.CU_STREAM_WAIT_VALUE_GEQ;
import static jcuda.driver.CUstream_flags.CU_STREAM_NON_BLOCKING;
import static jcuda.driver.JCudaDriver.cuLaunchHostFunc;
import static jcuda.driver.JCudaDriver.cuMemAlloc;
import static jcuda.driver.JCudaDriver.cuMemAllocAsync;
import static jcuda.driver.JCudaDriver.cuMemFreeAsync;
import static jcuda.driver.JCudaDriver.cuMemcpyDtoDAsync;
import static jcuda.driver.JCudaDriver.cuMemsetD32;
import static jcuda.driver.JCudaDriver.cuMemsetD32Async;
import static jcuda.driver.JCudaDriver.cuStreamCreate;
import static jcuda.driver.JCudaDriver.cuStreamQuery;
import static jcuda.driver.JCudaDriver.cuStreamSynchronize;
import static jcuda.driver.JCudaDriver.cuStreamWaitValue32;
import static jcuda.driver.JCudaDriver.cuStreamWriteValue32;
import static jcuda.runtime.JCuda.cudaDeviceSynchronize;
import static jcuda.runtime.JCuda.cudaFree;
import static jcuda.runtime.JCuda.cudaLaunchHostFunc;
import static jcuda.runtime.JCuda.cudaMemcpyAsync;
import static jcuda.runtime.JCuda.cudaMemset;
import static jcuda.runtime.JCuda.cudaMemsetAsync;
import static jcuda.runtime.JCuda.cudaStreamCreateWithFlags;
import static jcuda.runtime.JCuda.cudaStreamDestroy;
import static jcuda.runtime.JCuda.cudaStreamNonBlocking;
import static jcuda.runtime.JCuda.cudaStreamSynchronize;
import static jcuda.runtime.cudaError.cudaSuccess;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToDevice;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToDevice;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import jcuda.CudaException;
import jcuda.Pointer;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUstream;
import jcuda.jcublas.JCublas;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaStream_t;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Work that is held back, and threads that race. */
@Timeout(60)
class OrderTest extends OnTheCpu {
    private final CompletableFuture<Void> gate =
            new CompletableFuture<Void>().completeOnTimeout(null, 30, TimeUnit.SECONDS);

    @Test
    void onlyTheLegacyStreamAndBlockingStreamsWaitForEachOther() {
        cudaStream_t blocking = made(new cudaStream_t(), JCuda::cudaStreamCreate);
        cudaStream_t free =
                made(new cudaStream_t(), stream -> cudaStreamCreateWithFlags(stream, cudaStreamNonBlocking));
        List<String> order = new CopyOnWriteArrayList<>();
        Pointer word = allocate(4);

        cudaLaunchHostFunc(new cudaStream_t(), ignored -> gate.join(), null);
        cudaLaunchHostFunc(blocking, name -> order.add("blocking"), null);
        cudaLaunchHostFunc(new cudaStream_t(), name -> order.add("legacy"), null);
        cudaMemsetAsync(word, 0, 4, free);
        cudaStreamSynchronize(free);
        order.add("free");
        cudaStreamDestroy(blocking);
        gate.complete(null);
        cudaDeviceSynchronize();

        assertEquals(List.of("free", "blocking", "legacy"), order);
    }

    @Test
    void longQueueBehindAHostFunctionRunsInOrder() {
        Pointer values = holding(Pointer.to(new int[20_000]), 80_000);
        cudaStream_t stream = made(new cudaStream_t(), JCuda::cudaStreamCreate);

        cudaLaunchHostFunc(stream, ignored -> gate.join(), null);
        cudaMemcpyAsync(values, Pointer.to(new int[] {7}), 4, cudaMemcpyHostToDevice, stream);
        for (int at = 4; at < 80_000; at += 4) {
            cudaMemcpyAsync(
                    values.withByteOffset(at), values.withByteOffset(at - 4), 4, cudaMemcpyDeviceToDevice, stream);
        }
        gate.complete(null);

        assertArrayEquals(new int[] {7}, ints(values.withByteOffset(79_996), 1));
    }

    @Test
    void streamWaitsForAValueFromAnother() {
        CUdeviceptr word = made(new CUdeviceptr(), pointer -> cuMemAlloc(pointer, 4));
        CUstream waiting = made(new CUstream(), stream -> cuStreamCreate(stream, CU_STREAM_NON_BLOCKING));
        cuMemsetD32(word, Integer.MAX_VALUE - 1, 1);

        cuStreamWaitValue32(waiting, word, Integer.MAX_VALUE, CU_STREAM_WAIT_VALUE_GEQ);
        assertEquals(
                "CUDA_ERROR_NOT_READY",
                assertThrows(CudaException.class, () -> cuStreamQuery(waiting)).getMessage());
        cuStreamWriteValue32(new CUstream(), word, Integer.MIN_VALUE, 0);

        assertEquals(CUDA_SUCCESS, cuStreamSynchronize(waiting));
    }

    @Test
    void freeInStreamOrderCountsOnceAndSparesEarlierWork() {
        CUstream stream = made(new CUstream(), blank -> cuStreamCreate(blank, 0));
        CUdeviceptr kept = made(new CUdeviceptr(), pointer -> cuMemAlloc(pointer, 4));
        CUdeviceptr passing = made(new CUdeviceptr(), pointer -> cuMemAllocAsync(pointer, 4, stream));

        cuLaunchHostFunc(stream, ignored -> gate.join(), null);
        cuMemsetD32Async(passing, 7, 1, stream);
        cuMemcpyDtoDAsync(kept, passing, 4, stream);
        cuMemFreeAsync(passing, stream);
        assertExplained("CUDA_ERROR_INVALID_VALUE", "has been freed", () -> cuMemFreeAsync(passing, stream));
        gate.complete(null);

        assertArrayEquals(new int[] {7}, ints(kept, 1));
    }

    /** Sizes at which OpenBLAS starts its own threads, and takes the most from its caller's stack. */
    @Test
    void manyThreadsWithSmallStacksComputeAtOnce() {
        int n = 300;
        double[] identity = IntStream.range(0, n * n)
                .mapToDouble(i -> i % (n + 1) == 0 ? 1 : 0)
                .toArray();
        Supplier<Double> sumOfNineIdentities = () -> {
            Pointer a = holding(Pointer.to(identity), 8L * n * n);
            Pointer c = holding(Pointer.to(identity), 8L * n * n);
            JCublas.cublasDgemm('n', 'n', n, n, n, 1, a, n, a, n, 1, c, n);
            JCublas.cublasDsyrk('u', 'n', n, n, 1, a, n, 1, c, n);
            JCublas.cublasDtrsm('l', 'u', 'n', 'n', n, n, 3, a, n, c, n);
            return JCublas.cublasDasum(n * n, c, 1);
        };

        List<CompletableFuture<Double>> sums = IntStream.range(0, 32)
                .mapToObj(i -> CompletableFuture.supplyAsync(
                        sumOfNineIdentities, task -> new Thread(null, task, "small", 256 << 10).start()))
                .toList();

        sums.forEach(sum -> assertEquals(9.0 * n, sum.join()));
    }

    @Test
    void memoryThatIsFreedWhileAnotherThreadUsesItEndsInAStatus() {
        int bytes = 40 << 20;
        for (int round = 0; round < 10; round++) {
            Pointer memory = allocate(bytes);
            CountDownLatch started = new CountDownLatch(1);
            CompletableFuture<Void> user =
                    CompletableFuture.runAsync(() -> assertExplained("cudaErrorInvalidValue", "has been freed", () -> {
                        while (cudaMemset(memory, 1, bytes) == cudaSuccess) {
                            started.countDown();
                        }
                    }));

            assertDoesNotThrow(() -> started.await());
            cudaFree(memory);
            user.join();
        }
    }
}

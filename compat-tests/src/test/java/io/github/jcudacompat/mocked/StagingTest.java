package io.github.jcudacompat.mocked;

import static jcuda.runtime.JCuda.cudaMemcpy;
import static jcuda.runtime.JCuda.cudaMemcpy2D;
import static jcuda.runtime.JCuda.cudaMemcpy2DAsync;
import static jcuda.runtime.JCuda.cudaMemcpyAsync;
import static jcuda.runtime.cudaError.cudaSuccess;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToHost;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToDevice;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.mockito.ArgumentMatchers.anyInt;
import static org.mockito.ArgumentMatchers.anyLong;
import static org.mockito.ArgumentMatchers.eq;
import static org.mockito.Mockito.atLeastOnce;
import static org.mockito.Mockito.clearInvocations;
import static org.mockito.Mockito.doAnswer;
import static org.mockito.Mockito.doReturn;
import static org.mockito.Mockito.inOrder;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.mockingDetails;
import static org.mockito.Mockito.never;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.verifyNoInteractions;
import static org.mockito.Mockito.when;

import io.github.jcudacompat.kit.Legacy;
import io.github.jcudacompat.kit.Threads;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import jcuda.Pointer;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.api.RuntimeApi;
import jcuda.compat.internal.backend.Backend;
import jcuda.driver.CUresult;
import jcuda.runtime.cudaStream_t;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mockito.InOrder;

/** The pipelined path for large arrays, on a simulated driver. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class StagingTest {
    private static final int MIB = 1 << 20;

    private final SimulatedDriver gpu = new SimulatedDriver(40 * MIB);
    private final DriverApi driver = mock(DriverApi.class, gpu);
    private final RuntimeApi runtime = mock();
    private final List<Runnable> restorers =
            List.of(Backend.DRIVER.substitute(driver), Backend.RUNTIME.substitute(runtime));

    @AfterEach
    void nothingIsLeftBehind() {
        restorers.forEach(Runnable::run);
        assertTrue(gpu.isIdle(), "a copy is still in flight");
        assertEquals(Map.of(), gpu.liveEvents);
    }

    @Test
    @Order(1)
    void smallCopiesUseNoThreadsAndTinyOnesNoPinnedMemory() {
        cudaMemcpy(gpu.pointer(), Pointer.to(new byte[4096]), 4096, cudaMemcpyHostToDevice);
        cudaMemcpy(Pointer.to(new byte[1024]), gpu.pointer(), 1024, cudaMemcpyDeviceToHost);
        verifyNoInteractions(driver);

        for (int i = 0; i < 2; i++) {
            cudaMemcpy(gpu.pointer(), Pointer.to(new byte[MIB / 2]), MIB / 2, cudaMemcpyHostToDevice);
            gpu.runAll();
        }

        assertEquals(1, gpu.pinned.size());
        assertEquals(List.of(), Threads.workers());
    }

    @ParameterizedTest
    @CsvSource({
        "524288, 1, 524288, 524288, 0",
        "524292, 1, 524292, 524292, 4",
        "16777216, 1, 16777216, 16777216, 0",
        "37000001, 1, 37000001, 37000001, 3",
        "4096, 5000, 4096, 4096, 0",
        "4092, 10000, 4100, 4096, 0",
        "4096, 5000, 4100, 4096, 0",
        "4092, 5000, 4092, 4096, 8",
        "1001, 3000, 1002, 1007, 1",
        "393216, 1, 393216, 393216, 0",
        "1048575, 1, 1048575, 1048575, 1",
        "300000, 3, 300004, 300000, 4",
        "1000, 700, 1000, 1024, 0",
        "1048576, 36, 1048576, 1048580, 0",
        "9000000, 3, 9000004, 9000008, 0",
    })
    void everyShapeArrivesWholeAndAloneWithoutTheRuntime(
            int width, int rows, int hostPitch, int devicePitch, int offset) {
        assertRoundTrip(width, rows, hostPitch, devicePitch, offset);

        verifyNoInteractions(runtime);
    }

    @Test
    @Timeout(60)
    void workersStopSpinningAfterACopy() throws InterruptedException {
        assertRoundTrip(8 * MIB, 1, 8 * MIB, 8 * MIB, 0);

        List<Thread> workers = Threads.workers();
        assertEquals(Runtime.getRuntime().availableProcessors() > 1, !workers.isEmpty());
        while (workers.stream().anyMatch(worker -> worker.getState() == Thread.State.RUNNABLE)) {
            Thread.sleep(1);
        }
    }

    @Test
    void smallUploadWaitsForEarlierWorkButNotForItsOwnTransfer() {
        byte[] content = random(MIB);
        byte[] arrived = new byte[MIB];
        assertRoundTrip(MIB, 1, MIB, MIB, 0);
        clearInvocations(driver);

        cudaMemcpy(gpu.pointer(), Pointer.to(content), MIB, cudaMemcpyHostToDevice);

        InOrder calls = inOrder(driver);
        calls.verify(driver).cuStreamSynchronize(0);
        calls.verify(driver, atLeastOnce()).cuMemcpyAsync(anyLong(), anyLong(), anyLong(), eq(0L));
        assertFalse(gpu.isIdle());
        gpu.runAll();
        gpu.allocation.get(0, arrived);
        assertArrayEquals(content, arrived);
    }

    @Test
    void smallDownloadIsOneCallThatNoOtherWorkCanSplit() {
        assertRoundTrip(MIB, 1, MIB, MIB, 0);
        clearInvocations(driver);

        cudaMemcpy(Pointer.to(new byte[MIB]), gpu.pointer(), MIB - 1, cudaMemcpyDeviceToHost);

        verify(driver).cuMemcpyDtoH_v2(anyLong(), eq(gpu.address()), eq(MIB - 1L));
        verify(driver, never()).cuMemcpyAsync(anyLong(), anyLong(), anyLong(), anyLong());
    }

    @Test
    void workThatNativeCodeEnqueuesWhileALongDownloadWaitsDoesNotSplitIt() {
        byte[] received = new byte[40 * MIB];
        byte[] written = random(received.length);
        gpu.duringNextWait = () -> gpu.allocation.put(0, written);

        cudaMemcpy(Pointer.to(received), gpu.pointer(), received.length, cudaMemcpyDeviceToHost);

        assertEquals(-1, Arrays.mismatch(written, received));
    }

    @Test
    void allWorkGoesOnTheCallersStream() {
        cudaStream_t stream = Legacy.set(new cudaStream_t(), "nativePointer", 77L);

        cudaMemcpyAsync(gpu.pointer(), Pointer.to(new byte[8 * MIB]), 8 * MIB, cudaMemcpyHostToDevice, stream);

        verify(driver, atLeastOnce()).cuMemcpyAsync(anyLong(), anyLong(), anyLong(), eq(77L));
        verify(driver, never()).cuMemcpyAsync(anyLong(), anyLong(), anyLong(), eq(0L));
        verify(driver, never()).cuEventRecord(anyLong(), eq(0L));
    }

    @Test
    void bufferIsPinnedOnceAndAgainAfterItsContextIsLost() {
        assertRoundTrip(MIB, 1, MIB, MIB, 0);
        assertEquals(1, registrations());

        gpu.pinned.clear();
        assertRoundTrip(MIB, 1, MIB, MIB, 0);

        assertEquals(2, registrations());
    }

    @Test
    void copySucceedsWithoutPinnedMemory() {
        doReturn(CUresult.CUDA_ERROR_OUT_OF_MEMORY).when(driver).cuMemHostRegister_v2(anyLong(), anyLong(), anyInt());

        assertRoundTrip(20 * MIB, 1, 20 * MIB, 20 * MIB, 0);
    }

    @Test
    @Order(2)
    @Timeout(60)
    void poolIsBoundedAndNobodyWaitsForIt() throws Exception {
        int threads = 19;
        CountDownLatch allCopying = new CountDownLatch(threads);
        doAnswer(call -> {
                    allCopying.countDown();
                    allCopying.await();
                    return gpu.answer(call);
                })
                .when(driver)
                .cuEventRecord(anyLong(), anyLong());
        when(runtime.cudaMemcpyAsync(anyLong(), anyLong(), anyLong(), anyInt(), anyLong()))
                .then(call -> {
                    allCopying.countDown();
                    SimulatedDriver.copy(call.getArgument(0), call.getArgument(1), call.getArgument(2));
                    return cudaSuccess;
                });
        byte[] content = random(threads * MIB);
        byte[] received = new byte[content.length];
        gpu.allocation.put(0, content);

        List<Callable<Integer>> copies = IntStream.range(0, threads)
                .<Callable<Integer>>mapToObj(i -> () -> cudaMemcpyAsync(
                        Pointer.to(received).withByteOffset(i * MIB),
                        gpu.pointer().withByteOffset(i * MIB),
                        MIB,
                        cudaMemcpyDeviceToHost,
                        streamNumber(i)))
                .toList();
        ExecutorService pool = Executors.newFixedThreadPool(threads);

        for (Future<Integer> status : pool.invokeAll(copies)) {
            assertEquals(cudaSuccess, status.get());
        }
        pool.shutdown();

        assertArrayEquals(content, received);
        assertEquals(16, gpu.pinned.size());
    }

    @Test
    @Order(3)
    @Timeout(60)
    void copiesThatFoundNoBufferAreLeftTheirShare() throws Exception {
        Thread tester = Thread.currentThread();
        Semaphore begun = new Semaphore(0);
        ThreadLocal<CountDownLatch> gate = new ThreadLocal<>();
        Set<Long> buffersUsed = new HashSet<>();
        doAnswer(call -> {
                    long source = call.getArgument(1);
                    if (Thread.currentThread() == tester) {
                        buffersUsed.add(gpu.pinned.stream()
                                .filter(start -> start <= source)
                                .max(Long::compare)
                                .orElseThrow());
                    } else {
                        begun.release();
                        gate.get().await();
                    }
                    return gpu.answer(call);
                })
                .when(driver)
                .cuMemcpyAsync(anyLong(), anyLong(), anyLong(), anyLong());
        Pointer array = Pointer.to(new byte[16 * MIB]);
        IntConsumer upload =
                stream -> cudaMemcpyAsync(gpu.pointer(), array, 16 * MIB, cudaMemcpyHostToDevice, streamNumber(stream));
        CountDownLatch second = new CountDownLatch(1);
        CountDownLatch others = new CountDownLatch(1);
        List<Thread> threads = new ArrayList<>();
        // The test before has filled the pool. The first takes one buffer, as it is alone, and the second four.
        for (int i = 0; i < 8; i++) {
            CountDownLatch own = i == 1 ? second : others;
            int stream = i;
            threads.add(new Thread(() -> {
                gate.set(own);
                upload.accept(stream);
            }));
            threads.get(i).start();
            begun.acquire();
        }
        second.countDown();
        threads.get(1).join();

        upload.accept(1);
        others.countDown();
        for (Thread thread : threads) {
            thread.join();
        }

        assertEquals(2, buffersUsed.size());
    }

    @Test
    @Timeout(value = 20, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void queuedUploadFitsItsRingWhenOtherCopiesBeginMeanwhile() throws Exception {
        Semaphore begun = new Semaphore(0);
        CountDownLatch uploaded = new CountDownLatch(1);
        List<Thread> others = IntStream.rangeClosed(1, 7)
                .mapToObj(i -> new Thread(() -> cudaMemcpyAsync(
                        Pointer.to(new byte[MIB]), gpu.pointer(), MIB, cudaMemcpyDeviceToHost, streamNumber(i))))
                .toList();
        doAnswer(call -> {
                    if (others.contains(Thread.currentThread())) {
                        begun.release();
                        uploaded.await();
                    } else {
                        others.forEach(Thread::start);
                        begun.acquire(others.size());
                    }
                    return gpu.answer(call);
                })
                .when(driver)
                .cuMemHostRegister_v2(anyLong(), anyLong(), anyInt());
        byte[] sent = random(2 * MIB);

        cudaMemcpy2DAsync(
                gpu.pointer(), 4100, Pointer.to(sent), 4096, 4096, 512, cudaMemcpyHostToDevice, streamNumber(0));

        uploaded.countDown();
        for (Thread other : others) {
            other.join();
        }
        for (int row = 0; row < 512; row++) {
            assertEquals(ByteBuffer.wrap(sent, row * 4096, 4096), gpu.allocation.slice(row * 4100, 4096));
        }
    }

    @Test
    void copyBeyondTheAllocationIsLeftToTheRuntimeWhole() {
        cudaMemcpy(gpu.pointer().withByteOffset(39 * MIB + 1), Pointer.to(new byte[MIB]), MIB, cudaMemcpyHostToDevice);

        verify(runtime).cudaMemcpy(anyLong(), anyLong(), eq((long) MIB), eq(cudaMemcpyHostToDevice));
        verify(driver, never()).cuMemcpyAsync(anyLong(), anyLong(), anyLong(), anyLong());
    }

    private static cudaStream_t streamNumber(int number) {
        return Legacy.set(new cudaStream_t(), "nativePointer", 100L + number);
    }

    private long registrations() {
        return mockingDetails(driver).getInvocations().stream()
                .filter(call -> call.getMethod().getName().equals("cuMemHostRegister_v2"))
                .count();
    }

    private void assertRoundTrip(int width, int rows, int hostPitch, int devicePitch, int offset) {
        byte[] content = random((offset + hostPitch * rows + 3) / 4 * 4);
        int[] sent = new int[content.length / 4];
        int[] received = new int[sent.length];
        ByteBuffer.wrap(content).order(ByteOrder.nativeOrder()).asIntBuffer().get(sent);

        cudaMemcpy2D(
                gpu.pointer(),
                devicePitch,
                Pointer.to(sent).withByteOffset(offset),
                hostPitch,
                width,
                rows,
                cudaMemcpyHostToDevice);
        gpu.runAll();
        cudaMemcpy2D(
                Pointer.to(received).withByteOffset(offset),
                hostPitch,
                gpu.pointer(),
                devicePitch,
                width,
                rows,
                cudaMemcpyDeviceToHost);

        ByteBuffer onDevice = ByteBuffer.allocate(devicePitch * rows);
        ByteBuffer onHost = ByteBuffer.allocate(content.length).order(ByteOrder.nativeOrder());
        for (int row = 0; row < rows; row++) {
            onDevice.put(row * devicePitch, content, offset + row * hostPitch, width);
            onHost.put(offset + row * hostPitch, content, offset + row * hostPitch, width);
        }
        assertEquals(-1, onDevice.mismatch(gpu.allocation.slice(0, onDevice.capacity())));
        assertEquals(-1, onHost.asIntBuffer().mismatch(IntBuffer.wrap(received)));
    }

    private static byte[] random(int count) {
        byte[] bytes = new byte[count];
        new SplittableRandom(count).nextBytes(bytes);
        return bytes;
    }
}

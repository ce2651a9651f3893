package io.github.jcudacompat.mocked;

import static io.github.jcudacompat.kit.Collected.assertEventually;
import static io.github.jcudacompat.kit.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.mockito.ArgumentMatchers.anyInt;
import static org.mockito.ArgumentMatchers.anyLong;
import static org.mockito.Mockito.doAnswer;
import static org.mockito.Mockito.never;
import static org.mockito.Mockito.times;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.when;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import jcuda.compat.CudaEvent;
import jcuda.compat.CudaStream;
import jcuda.compat.Kernel;
import jcuda.compat.Launch;
import jcuda.compat.Memory;
import jcuda.compat.blas.Blas;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.mockito.stubbing.Answer;
import org.mockito.verification.VerificationMode;

/** Closing a resource waits for the calls that are using it, and turns new ones away. */
@Timeout(60)
class ClosingTest extends MockedDevice {
    private final CountDownLatch entered = new CountDownLatch(1);
    private final CountDownLatch mayReturn = new CountDownLatch(1);
    private final Answer<Integer> blocking = call -> {
        entered.countDown();
        mayReturn.await();
        return 0;
    };

    @Test
    void memoryInACopyOfItsSlice() throws Exception {
        Memory<int[]> memory = gpu.allocate(int[].class, 2);
        Memory<int[]> slice = memory.slice(1, 1);
        when(runtime.cudaMemcpy(anyLong(), anyLong(), anyLong(), anyInt())).then(blocking);

        assertWaits(slice::toArray, memory::close, mode -> verify(runtime, mode).cudaFree(anyLong()));
    }

    @Test
    void memoryInALaunch() throws Exception {
        Memory<int[]> memory = gpu.allocate(int[].class, 1);
        Kernel kernel = blockingKernel();

        assertWaits(
                () -> kernel.launch(Launch.of(1, 1), memory),
                memory::close,
                mode -> verify(runtime, mode).cudaFree(anyLong()));
    }

    @Test
    void streamInALaunch() throws Exception {
        CudaStream queue = gpu.createStream();
        Kernel kernel = blockingKernel();

        assertWaits(
                () -> kernel.launch(Launch.of(1, 1).on(queue)),
                queue::close,
                mode -> verify(runtime, mode).cudaStreamDestroy(anyLong()));
    }

    @Test
    void kernelWhoseSiblingIsInALaunch() throws Exception {
        Kernel kernel = blockingKernel();
        Kernel sibling = kernel.sibling("other");

        assertWaits(
                () -> sibling.launch(Launch.of(1, 1)),
                kernel::close,
                mode -> verify(driver, mode).cuModuleUnload(anyLong()));
    }

    @Test
    void eventThatAStreamIsToldToWaitFor() throws Exception {
        CudaEvent event = gpu.createEvent();
        when(runtime.cudaStreamWaitEvent(anyLong(), anyLong(), anyInt())).then(blocking);

        assertWaits(
                () -> gpu.defaultStream().waitFor(event),
                event::close,
                mode -> verify(runtime, mode).cudaEventDestroy(anyLong()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"operand", "stream", "handle", "device"})
    void whateverARoutineUses(String closed) throws Exception {
        Memory<float[]> memory = gpu.allocate(float[].class, 1);
        CudaStream queue = gpu.createStream();
        Blas blas = Blas.open(gpu);
        blas.setStream(queue);
        when(cublas.cublasSscal_v2_64(anyLong(), anyLong(), anyLong(), anyLong(), anyLong()))
                .then(blocking);
        Runnable scale = () -> blas.scal(2, memory);

        switch (closed) {
            case "operand" ->
                assertWaits(scale, memory::close, mode -> verify(runtime, mode).cudaFree(anyLong()));
            case "stream" ->
                assertWaits(scale, queue::close, mode -> verify(runtime, mode).cudaStreamDestroy(anyLong()));
            case "handle" ->
                assertWaits(scale, blas::close, mode -> verify(cublas, mode).cublasDestroy_v2(anyLong()));
            default ->
                assertWaits(scale, gpu::close, mode -> verify(runtime, mode).cudaFree(anyLong()));
        }
    }

    @Test
    void deviceWhoseMemoryIsBeingMade() throws Exception {
        doAnswer(blocking).when(runtime).cudaMalloc(anyLong(), anyLong());

        assertWaits(
                () -> gpu.allocate(int[].class, 1),
                gpu::close,
                mode -> verify(runtime, mode).cudaFree(anyLong()));
    }

    @Test
    void deviceWhoseMemoryIsBeingFreed() throws Exception {
        Memory<int[]> memory = gpu.allocate(int[].class, 1);
        when(runtime.cudaFree(anyLong())).then(blocking);
        Runnable free = () -> {
            memory.close();
            assertThrows(IllegalStateException.class, memory::address);
        };

        closeDuring(free, gpu::close, mode -> verify(driver, mode).cuDevicePrimaryCtxRelease_v2(anyInt()));
    }

    private Kernel blockingKernel() {
        when(driver.cuLaunchKernel(
                        anyLong(), anyInt(), anyInt(), anyInt(), anyInt(), anyInt(), anyInt(), anyInt(), anyLong(),
                        anyLong(), anyLong()))
                .then(blocking);
        return gpu.load("", "kernel");
    }

    private void assertWaits(Runnable use, Runnable close, Consumer<VerificationMode> freed) throws Exception {
        closeDuring(use, close, freed);
        assertRefused(IllegalStateException.class, "is closed", use);
    }

    private void closeDuring(Runnable use, Runnable close, Consumer<VerificationMode> freed) throws Exception {
        FutureTask<?> user = new FutureTask<>(use, null);
        FutureTask<?> closer = new FutureTask<>(close, null);
        new Thread(user).start();
        entered.await();
        Thread closing = new Thread(closer);
        closing.start();
        assertEventually("closing does not wait", () -> closing.getState() == Thread.State.WAITING);
        freed.accept(never());

        mayReturn.countDown();
        user.get();
        closer.get();
        freed.accept(times(1));
    }
}

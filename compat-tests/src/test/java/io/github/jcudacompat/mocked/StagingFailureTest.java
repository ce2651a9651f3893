package io.github.jcudacompat.mocked;

import static jcuda.runtime.JCuda.cudaMemcpy2D;
import static jcuda.runtime.cudaError.cudaErrorIllegalAddress;
import static jcuda.runtime.cudaError.cudaSuccess;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToHost;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToDevice;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.mockito.ArgumentMatchers.anyInt;
import static org.mockito.ArgumentMatchers.anyLong;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import io.github.jcudacompat.kit.Threads;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import jcuda.Pointer;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.api.RuntimeApi;
import jcuda.compat.internal.backend.Backend;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A failure at any step of a staged copy leaves nothing behind, and no thread at work on the caller's array. */
class StagingFailureTest {
    private static final int MIB = 1 << 20;

    /** Enough for an upload's ring to wrap around, which is when it first needs events. */
    private static final int BYTES = 18 * MIB;

    /** A function is failed at this many of its first calls, and at its last. */
    private static final int FIRST_CALLS = 3;

    private final SimulatedDriver gpu = new SimulatedDriver(BYTES + MIB);
    private final FailureInjector injector = new FailureInjector();
    private final RuntimeApi runtime = mock();
    private final List<Runnable> restorers = List.of(
            Backend.DRIVER.substitute(injector.mockOf(DriverApi.class, gpu)), Backend.RUNTIME.substitute(runtime));
    private final byte[] array = new byte[BYTES];
    private final Set<Long> firstBuffers = new HashSet<>();
    private byte content;

    @AfterEach
    void restore() {
        restorers.forEach(Runnable::run);
    }

    @ParameterizedTest
    @CsvSource({"true, 1", "false, 1", "true, 1024", "false, 1024"})
    void statusSurfacesOrTheCopyIsWhole(boolean upload, int rows) {
        when(runtime.cudaMemcpy2D(anyLong(), anyLong(), anyLong(), anyLong(), anyLong(), anyLong(), anyInt()))
                .thenReturn(cudaErrorIllegalAddress);
        Set<String> failures = new TreeSet<>();

        for (FailureInjector.Step step : stepsOfACopy(upload, rows)) {
            injector.arm(step, false);
            int status = copy(upload, rows);
            if (status != cudaSuccess) {
                assertEquals(cudaErrorIllegalAddress, status, step.toString());
                failures.add(step.function());
            }
            assertNothingIsLeft(step, upload, rows);
        }

        assertTrue(
                failures.containsAll(List.of("cuEventCreate", "cuEventRecord", "cuEventQuery")), failures.toString());
        assertFalse(failures.contains("cuMemHostRegister_v2"), "a copy does without pinned memory");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void errorReachesTheCaller(boolean upload) {
        for (FailureInjector.Step step : stepsOfACopy(upload, 1)) {
            // Cleaning up allocates nothing, so it has no error to run into.
            if (step.function().equals("cuEventDestroy_v2")) {
                continue;
            }
            injector.arm(step, true);
            String outcome;
            try {
                outcome = "status " + copy(upload, 1);
            } catch (OutOfMemoryError e) {
                outcome = e.getMessage();
            }
            assertEquals(injector.hasFailed() ? "injected" : "status 0", outcome, step.toString());
            assertNothingIsLeft(step, upload, 1);
        }
    }

    @Test
    void interruptsLeaveNoWorkerWritingAfterTheCall() {
        List<FailureInjector.Step> steps = stepsOfACopy(false, 1);
        when(runtime.cudaMemcpy2D(anyLong(), anyLong(), anyLong(), anyLong(), anyLong(), anyLong(), anyInt()))
                .thenReturn(cudaErrorIllegalAddress);
        Thread caller = Thread.currentThread();
        AtomicBoolean done = new AtomicBoolean();
        Thread interrupter = new Thread(() -> {
            while (!done.get()) {
                caller.interrupt();
                Threads.ours().forEach(Thread::interrupt);
                LockSupport.parkNanos(100_000);
            }
        });
        byte[] zeros = new byte[BYTES];
        interrupter.start();
        try {
            for (FailureInjector.Step step : steps) {
                injector.arm(step, false);
                copy(false, 1);
                Arrays.fill(array, (byte) 0);
                assertEquals(-1, Arrays.mismatch(zeros, array), "written to after " + step);
            }
        } finally {
            done.set(true);
            while (interrupter.isAlive()) {
                Thread.onSpinWait();
            }
            Thread.interrupted();
        }
    }

    @Test
    void interruptIsKeptForTheCaller() {
        Thread.currentThread().interrupt();

        int status = copy(false, 1);

        assertTrue(Thread.interrupted());
        assertEquals(cudaSuccess, status);
    }

    private List<FailureInjector.Step> stepsOfACopy(boolean upload, int rows) {
        injector.arm(null, false);
        // Each of the first copies adds a buffer to the pool.
        for (int i = 0; i <= BYTES / (4 * MIB); i++) {
            copy(upload, rows);
        }
        gpu.pinned.clear();
        injector.arm(null, false);
        assertEquals(cudaSuccess, copy(upload, rows));
        List<FailureInjector.Step> all = List.copyOf(injector.steps);
        firstBuffers.addAll(gpu.pinned);
        Set<FailureInjector.Step> seen = Set.copyOf(all);
        gpu.pinned.clear();
        return all.stream()
                .filter(step -> step.earlier() < FIRST_CALLS
                        || !seen.contains(new FailureInjector.Step(step.function(), step.earlier() + 1)))
                .toList();
    }

    /** Copies new content, and checks it if the copy succeeds. With more than one row, the device has gaps. */
    private int copy(boolean upload, int rows) {
        int width = BYTES / rows;
        int pitch = rows == 1 ? width : width + 64;
        content = (byte) (content % 100 + 1);
        byte[] row = new byte[width];
        Arrays.fill(row, content);
        for (int i = 0; i < rows; i++) {
            (upload ? ByteBuffer.wrap(array) : gpu.allocation).put(i * (upload ? width : pitch), row);
        }
        int status = upload
                ? cudaMemcpy2D(gpu.pointer(), pitch, Pointer.to(array), width, width, rows, cudaMemcpyHostToDevice)
                : cudaMemcpy2D(Pointer.to(array), width, gpu.pointer(), pitch, width, rows, cudaMemcpyDeviceToHost);
        for (int i = 0; status == cudaSuccess && i < rows; i++) {
            assertEquals(-1, gpu.allocation.slice(i * pitch, width).mismatch(ByteBuffer.wrap(array, i * width, width)));
        }
        return status;
    }

    private void assertNothingIsLeft(FailureInjector.Step failed, boolean upload, int rows) {
        assertTrue(gpu.isIdle(), "a copy is in flight after " + failed);
        assertEquals(
                failed.function().equals("cuEventDestroy_v2") && injector.hasFailed() ? 1 : 0,
                gpu.liveEvents.size(),
                "events after " + failed);
        gpu.liveEvents.clear();
        gpu.pinned.clear();
        injector.arm(null, false);
        assertEquals(cudaSuccess, copy(upload, rows), "the copy after " + failed);
        assertEquals(firstBuffers, gpu.pinned, "the buffers that are free after " + failed);
        gpu.pinned.clear();
    }
}

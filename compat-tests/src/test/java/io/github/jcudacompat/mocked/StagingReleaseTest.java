package io.github.jcudacompat.mocked;

import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.runtime.JCuda.cudaFree;
import static jcuda.runtime.JCuda.cudaMalloc;
import static jcuda.runtime.JCuda.cudaMemcpy;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToDevice;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.mockito.ArgumentMatchers.anyInt;
import static org.mockito.ArgumentMatchers.anyLong;
import static org.mockito.Mockito.doAnswer;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.verify;

import io.github.jcudacompat.kit.Threads;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import jcuda.Pointer;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.api.RuntimeApi;
import jcuda.compat.internal.backend.Backend;
import jcuda.driver.CUresult;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.mockito.stubbing.Answer;

/** An idle pool on a driver that cannot map host memory, where unpinning waits for all kernels. */
class StagingReleaseTest {
    private static final int BYTES = 4 << 20;
    private static final long PRIMARY = 77;

    private final SimulatedDriver gpu = new SimulatedDriver(BYTES);
    private final DriverApi driver = mock(DriverApi.class, gpu);
    private final RuntimeApi runtime = mock();
    private final AtomicLong current = new AtomicLong();

    @Test
    @Timeout(60)
    void itIsUnpinnedOnceTheProgramHasFreedItsLastMemory() throws InterruptedException {
        Backend.DRIVER.substitute(driver);
        Backend.RUNTIME.substitute(runtime);
        unpinOnlyInThePrimaryContext();
        Pointer first = allocate(gpu.address());
        Pointer second = allocate(gpu.address() + BYTES);
        cudaMemcpy(first, Pointer.to(new byte[BYTES]), BYTES, cudaMemcpyHostToDevice);

        awaitIdleness();
        cudaFree(first);
        awaitIdleness();
        assertEquals(1, gpu.pinned.size());
        cudaFree(second);
        awaitIdleness();

        assertEquals(Set.of(), gpu.pinned);
        assertEquals(0, current.get());
        verify(driver).cuDevicePrimaryCtxRelease_v2(0);
    }

    private void unpinOnlyInThePrimaryContext() {
        doAnswer(storing(2, 1)).when(driver).cuDevicePrimaryCtxGetState(anyInt(), anyLong(), anyLong());
        doAnswer(storing(0, PRIMARY)).when(driver).cuDevicePrimaryCtxRetain(anyLong(), anyInt());
        doAnswer(call -> {
                    current.set(call.getArgument(0));
                    return 0;
                })
                .when(driver)
                .cuCtxSetCurrent(anyLong());
        doAnswer(call -> current.get() == PRIMARY && gpu.pinned.remove(call.<Long>getArgument(0))
                        ? 0
                        : CUresult.CUDA_ERROR_INVALID_CONTEXT)
                .when(driver)
                .cuMemHostUnregister(anyLong());
    }

    private Pointer allocate(long address) {
        Pointer memory = new Pointer();
        doAnswer(storing(0, address)).when(runtime).cudaMalloc(anyLong(), anyLong());
        cudaMalloc(memory, BYTES);
        return memory;
    }

    private static Answer<Integer> storing(int parameter, long value) {
        return call -> {
            memory().putLong(call.getArgument(parameter), value);
            return 0;
        };
    }

    private static void awaitIdleness() throws InterruptedException {
        while (!Threads.ours().isEmpty()) {
            Thread.sleep(10);
        }
    }
}

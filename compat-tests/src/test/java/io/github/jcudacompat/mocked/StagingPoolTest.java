package io.github.jcudacompat.mocked;

import static jcuda.runtime.JCuda.cudaMemcpyAsync;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToDevice;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.mockito.ArgumentMatchers.anyInt;
import static org.mockito.ArgumentMatchers.anyLong;
import static org.mockito.ArgumentMatchers.eq;
import static org.mockito.Mockito.clearInvocations;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.verifyNoInteractions;

import io.github.jcudacompat.kit.Threads;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import jcuda.Pointer;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.api.RuntimeApi;
import jcuda.compat.internal.backend.Backend;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The pool on a driver that maps host memory, as those from CUDA 12.2 on do. */
class StagingPoolTest {
    private static final int MIB = 1 << 20;

    private final SimulatedDriver gpu = new SimulatedDriver(8 * MIB);
    private final RuntimeApi runtime = mock();
    private final List<Runnable> restorers =
            List.of(Backend.DRIVER.substitute(mock(DriverApi.class, gpu)), Backend.RUNTIME.substitute(runtime));

    @AfterEach
    void restore() {
        restorers.forEach(Runnable::run);
    }

    /** One test, since the pool belongs to the process. */
    @Test
    @Timeout(30)
    void poolGrowsWithTheCopiesAndGivesBackAllButWhatTheGpuHasYetToRead() throws InterruptedException {
        gpu.mapsHostMemory = true;
        upload(0);
        assertEquals(Set.of(), gpu.mapped, "a lone copy of this size is not worth a buffer");
        clearInvocations(runtime);

        for (int part = 0; part < 4; part++) {
            upload(part);
        }
        verifyNoInteractions(runtime);
        upload(4);
        verify(runtime).cudaMemcpyAsync(anyLong(), anyLong(), eq((long) MIB), anyInt(), anyLong());
        assertFalse(gpu.isIdle(), "an upload has waited");
        assertEquals(Set.of(), gpu.pinned);

        while (gpu.mapped.size() > 4) {
            Thread.sleep(10);
        }
        assertEquals(4, gpu.mapped.size());
        gpu.runAll();
        while (!gpu.mapped.isEmpty() || !Threads.ours().isEmpty()) {
            Thread.sleep(10);
        }
        for (int part = 0; part < 4; part++) {
            assertEquals(ByteBuffer.wrap(bytesOf(part)), gpu.allocation.slice(part * MIB, MIB));
        }
    }

    private void upload(int part) {
        cudaMemcpyAsync(
                gpu.pointer().withByteOffset(part * MIB), Pointer.to(bytesOf(part)), MIB, cudaMemcpyHostToDevice, null);
    }

    private static byte[] bytesOf(int part) {
        byte[] bytes = new byte[MIB];
        new SplittableRandom(part).nextBytes(bytes);
        return bytes;
    }
}

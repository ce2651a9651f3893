package io.github.jcudacompat.mocked;

import static jcuda.runtime.JCuda.cudaMemcpy;
import static jcuda.runtime.JCuda.cudaMemcpyAsync;
import static jcuda.runtime.cudaError.cudaSuccess;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToDevice;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.mockito.ArgumentMatchers.anyInt;
import static org.mockito.ArgumentMatchers.anyLong;
import static org.mockito.Mockito.doAnswer;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import jcuda.Pointer;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.api.RuntimeApi;
import jcuda.compat.internal.backend.Backend;
import jcuda.driver.CUresult;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mockito.stubbing.Answer;

/** Small uploads are staged only if they follow each other closely, so each test uploads until enough have been. */
@Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RepeatedUploadsTest {
    private static final int KIB = 1 << 10;

    private final SimulatedDriver gpu = new SimulatedDriver(512 * KIB);
    private final DriverApi driver = mock(DriverApi.class, gpu);
    private final RuntimeApi runtime = mock();
    private final List<Runnable> restorers =
            List.of(Backend.DRIVER.substitute(driver), Backend.RUNTIME.substitute(runtime));
    private final SplittableRandom random = new SplittableRandom(1);
    private int mirrored;
    private int failures;

    @BeforeEach
    void playTheRuntime() {
        Answer<Integer> copy = call -> {
            assertTrue(gpu.isIdle(), "the GPU is still reading a buffer that is back in the pool");
            mirrored++;
            SimulatedDriver.copy(call.getArgument(0), call.getArgument(1), call.getArgument(2));
            return cudaSuccess;
        };
        when(runtime.cudaMemcpy(anyLong(), anyLong(), anyLong(), anyInt())).then(copy);
        when(runtime.cudaMemcpyAsync(anyLong(), anyLong(), anyLong(), anyInt(), anyLong()))
                .then(copy);
    }

    @AfterEach
    void nothingIsLeftBehind() {
        restorers.forEach(Runnable::run);
        assertEquals(Map.of(), gpu.liveEvents);
    }

    @ParameterizedTest
    @CsvSource({
        "49152,  false, true",
        "65536,  false, true",
        "65537,  false, false",
        "393215, false, false",
        "131072, true,  false",
        "393215, true,  false"
    })
    void eachArrivesWholeAndOnlyTheSmallestAreAwaited(int bytes, boolean asynchronous, boolean awaited) {
        for (int staged = 0; staged < 5; ) {
            int before = mirrored;

            byte[] sent = upload(bytes, asynchronous);

            if (mirrored == before) {
                staged++;
                assertEquals(awaited, gpu.isIdle());
            }
            assertArrives(sent);
        }
    }

    @Test
    void oneAfterAPauseIsLeftToTheRuntime() throws InterruptedException {
        for (int uploads = 0; mirrored == uploads; uploads++) {
            assertArrives(upload(256 * KIB, false));
        }
        int before = mirrored;
        Thread.sleep(50);

        assertArrives(upload(256 * KIB, false));

        assertEquals(before + 1, mirrored);
    }

    @Test
    void failureLeavesNothingInFlightAndTheCopyToTheRuntime() {
        doAnswer(call -> {
                    failures++;
                    return CUresult.CUDA_ERROR_UNKNOWN;
                })
                .when(driver)
                .cuEventRecord(anyLong(), anyLong());

        for (int uploads = 1; failures == 0; uploads++) {
            assertArrives(upload(64 * KIB, false));
            assertEquals(uploads, mirrored);
        }
    }

    private byte[] upload(int bytes, boolean asynchronous) {
        byte[] sent = new byte[bytes];
        random.nextBytes(sent);
        int status = asynchronous
                ? cudaMemcpyAsync(gpu.pointer(), Pointer.to(sent), bytes, cudaMemcpyHostToDevice, null)
                : cudaMemcpy(gpu.pointer(), Pointer.to(sent), bytes, cudaMemcpyHostToDevice);
        assertEquals(cudaSuccess, status);
        return sent;
    }

    private void assertArrives(byte[] sent) {
        gpu.runAll();
        assertEquals(-1, ByteBuffer.wrap(sent).mismatch(gpu.allocation.slice(0, sent.length)));
    }
}

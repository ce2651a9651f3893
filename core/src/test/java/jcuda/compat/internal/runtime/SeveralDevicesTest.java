package jcuda.compat.internal.runtime;

import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.driver.CUresult.CUDA_ERROR_CONTEXT_IS_DESTROYED;
import static jcuda.driver.CUresult.CUDA_ERROR_INVALID_CONTEXT;
import static jcuda.driver.CUresult.CUDA_ERROR_INVALID_DEVICE;
import static jcuda.runtime.cudaError.cudaErrorDevicesUnavailable;
import static jcuda.runtime.cudaError.cudaErrorIncompatibleDriverContext;
import static jcuda.runtime.cudaError.cudaErrorInvalidDevice;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.api.RuntimeApi;
import jcuda.compat.internal.link.Frame;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The runtime's rules for contexts, on a made-up driver with three devices. Device n's primary context is 100 + n. */
class SeveralDevicesTest {
    private static final long OWN_CONTEXT = 7;

    private final ThreadLocal<Long> current = ThreadLocal.withInitial(() -> 0L);
    private final int[] references = new int[3];
    private final boolean[] active = new boolean[3];
    private final Set<Integer> taken = new HashSet<>();
    private final List<Long> worked = new ArrayList<>();
    private final List<String> called = new ArrayList<>();
    private final DriverApi driver = (DriverApi) Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {DriverApi.class},
            (proxy, function, given) -> play(
                    function.getName(),
                    Stream.of(given == null ? new Object[0] : given)
                            .mapToLong(each -> ((Number) each).longValue())
                            .toArray()));
    private final RuntimeApi runtime = new DriverRuntime(driver, false);

    @BeforeEach
    void forgetEarlierTests() {
        RuntimeThread.changingContext();
        RuntimeThread.current().devices = new int[0];
        RuntimeThread.current().lastError = 0;
    }

    @Test
    void eachThreadHasItsDeviceAndItsLastError() throws Exception {
        runtime.cudaSetDevice(2);
        assertEquals(cudaErrorInvalidDevice, runtime.cudaSetDevice(3));

        FutureTask<List<Integer>> other =
                new FutureTask<>(() -> List.of(runtime.cudaDeviceSynchronize(), runtime.cudaGetLastError(), device()));
        new Thread(other).start();

        assertEquals(List.of(0, 0, 0), other.get());
        assertEquals(
                List.of(2, 101, 101, 0),
                List.of(
                        device(),
                        runtime.cudaPeekAtLastError(),
                        runtime.cudaGetLastError(),
                        runtime.cudaGetLastError()));
        assertArrayEquals(new int[] {1, 0, 1}, references);
    }

    @Test
    void deviceThatAnotherProcessHasIsPassedOverUnlessItWasChosen() {
        taken.addAll(List.of(0, 2));

        assertEquals(cudaErrorDevicesUnavailable, runtime.cudaSetDevice(2));
        assertEquals(0, runtime.cudaDeviceSynchronize());
        assertEquals(List.of(101L), worked);
    }

    @Test
    void validDevicesAreTriedInOrderAndAskingStartsNone() {
        try (Frame frame = Frame.open()) {
            runtime.cudaSetValidDevices(frame.slot(2 | 1L << Integer.SIZE), 2);
        }
        assertEquals(2, device());
        assertArrayEquals(new boolean[3], active);

        taken.add(2);
        runtime.cudaDeviceSynchronize();

        assertEquals(List.of(101L), worked);
    }

    @Test
    void chosenDeviceComesBackAfterItsContextWasTakenAway() {
        runtime.cudaSetDevice(1);
        current.set(0L);
        runtime.cudaDeviceSynchronize();
        active[1] = false;
        runtime.cudaDeviceSynchronize();

        assertEquals(List.of(101L, 101L), worked);
        assertArrayEquals(new int[] {0, 1, 0}, references);
    }

    @Test
    void settingTheSameDeviceAgainAsksOnceAndStillNoticesAReset() {
        runtime.cudaSetDevice(1);
        called.clear();
        runtime.cudaSetDevice(1);
        assertEquals(List.of("cuCtxGetId"), called);

        active[1] = false;
        runtime.cudaSetDevice(1);
        assertTrue(active[1]);

        current.set(OWN_CONTEXT);
        runtime.cudaSetDevice(1);
        assertEquals(101L, current.get());
        assertArrayEquals(new int[] {0, 1, 0}, references);
    }

    @Test
    void resetEndsOnlyTheCurrentPrimaryContext() {
        runtime.cudaSetDevice(0);
        runtime.cudaSetDevice(1);
        runtime.cudaDeviceReset();
        for (long context : new long[] {0, OWN_CONTEXT}) {
            current.set(context);
            assertEquals(0, runtime.cudaDeviceReset());
        }

        assertArrayEquals(new boolean[] {true, false, false}, active);
        assertArrayEquals(new int[] {1, 0, 0}, references);
    }

    @Test
    void programsOwnContextIsUsedAndStartsNoPrimaryOne() {
        current.set(OWN_CONTEXT);

        assertEquals(0, runtime.cudaDeviceSynchronize());
        assertEquals(cudaErrorIncompatibleDriverContext, runtime.cudaSetDeviceFlags(0));

        assertEquals(List.of(OWN_CONTEXT), worked);
        assertArrayEquals(new boolean[3], active);
    }

    @Test
    void primaryContextThatTheProgramRetainedOutlivesItsRelease() {
        references[2] = 1;
        active[2] = true;
        current.set(102L);

        runtime.cudaDeviceSynchronize();
        driver.cuDevicePrimaryCtxRelease_v2(2);

        assertArrayEquals(new boolean[] {false, false, true}, active);
    }

    @Test
    void peersAreNamedByTheirPrimaryContexts() {
        runtime.cudaDeviceEnablePeerAccess(2, 0);
        runtime.cudaMemcpyPeer(0x1000, 1, 0x2000, 2, 8);

        assertEquals(List.of(102L, 101L, 102L), worked);
        assertEquals(100L, current.get());
    }

    private int device() {
        try (Frame frame = Frame.open()) {
            long device = frame.slot(-1);
            runtime.cudaGetDevice(device);
            return memory().getInt(device);
        }
    }

    private int play(String function, long[] a) {
        called.add(function);
        if (function.startsWith("cuDevicePrimaryCtx")) {
            int device = (int) a[function.endsWith("Retain") ? 1 : 0];
            return device < active.length ? playPrimary(function, device, a) : CUDA_ERROR_INVALID_DEVICE;
        }
        long context = function.equals("cuCtxGetId") && a[0] != 0 ? a[0] : current.get();
        if (function.matches("cuCtx(GetDevice|GetId|GetLimit|Synchronize)") && context == 0) {
            return CUDA_ERROR_INVALID_CONTEXT;
        } else if (function.matches("cuCtx(GetId|GetLimit|Synchronize)")
                && context >= 100
                && !active[(int) context - 100]) {
            return CUDA_ERROR_CONTEXT_IS_DESTROYED;
        }
        switch (function) {
            case "cuDeviceGetCount" -> memory().putInt(a[0], active.length);
            case "cuCtxGetCurrent" -> memory().putLong(a[0], context);
            case "cuCtxGetId" -> memory().putLong(a[1], context);
            case "cuCtxSetCurrent" -> current.set(a[0]);
            case "cuCtxGetDevice" -> memory().putInt(a[0], Math.max(0, (int) context - 100));
            case "cuCtxSynchronize" -> worked.add(context);
            case "cuCtxEnablePeerAccess" -> worked.add(a[0]);
            case "cuMemcpyPeer" -> worked.addAll(List.of(a[1], a[3]));
            default -> assertTrue(function.matches("cuInit|cuDeviceGet|cuCtxGetLimit"), function);
        }
        return 0;
    }

    private int playPrimary(String function, int device, long[] a) {
        if (function.endsWith("GetState")) {
            memory().putInt(a[2], active[device] ? 1 : 0);
        } else if (function.endsWith("Retain")) {
            if (taken.contains(device)) {
                return cudaErrorDevicesUnavailable;
            }
            references[device]++;
            active[device] = true;
            memory().putLong(a[0], 100 + device);
        } else if (function.contains("Reset") || --references[device] == 0) {
            active[device] = false;
        }
        return 0;
    }
}

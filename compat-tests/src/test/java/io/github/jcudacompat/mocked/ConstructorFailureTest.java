package io.github.jcudacompat.mocked;

import static jcuda.compat.internal.link.Linkers.memory;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import jcuda.compat.CudaCallException;
import jcuda.compat.Device;
import jcuda.compat.blas.Blas;
import jcuda.compat.blas.internal.api.CublasApi;
import jcuda.compat.blas.internal.backend.CublasBackend;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.api.NvrtcApi;
import jcuda.compat.internal.api.RuntimeApi;
import jcuda.compat.internal.backend.Backend;
import jcuda.runtime.cudaMemoryType;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.mockito.invocation.InvocationOnMock;

/** Whichever call of a facade constructor fails, its status surfaces, nothing leaks, and the next try works. */
class ConstructorFailureTest {
    private static final Map<String, Function<Device, AutoCloseable>> CONSTRUCTORS = new TreeMap<>(Map.ofEntries(
            Map.entry("open", gpu -> Device.open(0)),
            Map.entry("current", gpu -> Device.current()),
            Map.entry("createStream", Device::createStream),
            Map.entry("createEvent", Device::createEvent),
            Map.entry("allocate", gpu -> gpu.allocate(int[].class, 1)),
            Map.entry("allocatePinned", gpu -> gpu.allocatePinned(int[].class, 1)),
            Map.entry("allocateManaged", gpu -> gpu.allocateManaged(int[].class, 1)),
            Map.entry("upload", gpu -> gpu.upload(new int[1])),
            Map.entry("wrap", gpu -> gpu.wrap(1L << 40, int[].class, 1)),
            Map.entry("load", gpu -> gpu.load("", "kernel")),
            Map.entry("compile", gpu -> gpu.compile("", "kernel")),
            Map.entry("Blas.open", Blas::open)));

    /** The functions that take something, each with the one that gives it back. */
    private static final Map<String, String> RELEASES = Map.of(
            "cuDevicePrimaryCtxRetain", "cuDevicePrimaryCtxRelease_v2",
            "cuCtxPushCurrent_v2", "cuCtxPopCurrent_v2",
            "cudaStreamCreateWithFlags", "cudaStreamDestroy",
            "cudaEventCreateWithFlags", "cudaEventDestroy",
            "cudaMalloc", "cudaFree",
            "cudaMallocManaged", "cudaFree",
            "cudaHostAlloc", "cudaFreeHost",
            "cuModuleLoadData", "cuModuleUnload",
            "nvrtcCreateProgram", "nvrtcDestroyProgram",
            "cublasCreate_v2", "cublasDestroy_v2");

    /** The questions that the facade can do without an answer to. */
    private static final Set<String> OPTIONAL =
            Set.of("cuCtxGetCurrent", "cuCtxGetId", "cuFuncGetParamInfo", "cuThreadExchangeStreamCaptureMode");

    private final FailureInjector injector = new FailureInjector();
    private final List<String> owed = new ArrayList<>();
    private long lastHandle = 1L << 32;
    private final List<Runnable> restorers = List.of(
            Backend.DRIVER.substitute(injector.mockOf(DriverApi.class, this::play)),
            Backend.RUNTIME.substitute(injector.mockOf(RuntimeApi.class, this::play)),
            Backend.NVRTC.substitute(injector.mockOf(NvrtcApi.class, this::play)),
            CublasBackend.API.substitute(injector.mockOf(CublasApi.class, this::play)));

    @AfterEach
    void restore() {
        restorers.forEach(Runnable::run);
    }

    static Set<String> constructors() {
        return CONSTRUCTORS.keySet();
    }

    @ParameterizedTest
    @MethodSource("constructors")
    void everyStep(String name) throws Exception {
        Device gpu = Device.open(0);
        List<String> before = List.copyOf(owed);
        Function<Device, AutoCloseable> constructor = CONSTRUCTORS.get(name);
        injector.arm(null, false);
        AutoCloseable first = constructor.apply(gpu);
        List<FailureInjector.Step> steps = injector.steps.stream()
                .filter(step -> !RELEASES.containsValue(step.function()))
                .toList();
        first.close();
        assertFalse(steps.isEmpty());

        for (FailureInjector.Step step : steps) {
            injector.arm(step, false);
            if (OPTIONAL.contains(step.function())) {
                constructor.apply(gpu).close();
            } else {
                assertEquals(
                        FailureInjector.STATUS,
                        assertThrows(CudaCallException.class, () -> constructor.apply(gpu), step.toString())
                                .status());
            }
            assertEquals(before, owed, "after a status from " + step);
            injector.arm(step, true);
            assertThrows(OutOfMemoryError.class, () -> constructor.apply(gpu), step.toString());
            assertEquals(before, owed, "after an error from " + step);
            injector.arm(null, false);
            constructor.apply(gpu).close();
        }
        gpu.close();
        assertEquals(List.of(), owed);
    }

    private int play(InvocationOnMock call) {
        String function = call.getMethod().getName();
        if (RELEASES.containsValue(function)) {
            assertTrue(owed.contains(function), function + " has nothing to give back");
            owed.remove(owed.lastIndexOf(function));
        } else if (RELEASES.containsKey(function)) {
            owed.add(RELEASES.get(function));
        }
        if (RELEASES.containsKey(function) && !function.contains("Push")) {
            memory().putLong(call.getArgument(0), lastHandle += 1 << 16);
        } else if (function.equals("cudaGetDeviceCount")) {
            memory().putInt(call.getArgument(0), 1);
        } else if (function.equals("nvrtcGetPTXSize")) {
            memory().putLong(call.getArgument(1), 1);
        } else if (function.equals("cudaPointerGetAttributes")) {
            memory().putInt(call.getArgument(0), cudaMemoryType.cudaMemoryTypeDevice);
        } else if (function.equals("cuPointerGetAttribute")) {
            memory().putLong(call.getArgument(0), 1L << 40);
        }
        return 0;
    }
}

package io.github.jcudacompat.facade;

import static io.github.jcudacompat.kit.Refusals.assertRefused;
import static jcuda.driver.JCudaDriver.cuLaunchKernel;
import static jcuda.driver.JCudaDriver.cuMemAlloc;
import static jcuda.driver.JCudaDriver.cuMemFree;
import static jcuda.driver.JCudaDriver.cuModuleGetFunction;
import static jcuda.driver.JCudaDriver.cuModuleLoad;
import static jcuda.driver.JCudaDriver.cuModuleLoadData;
import static jcuda.driver.JCudaDriver.cuModuleLoadDataEx;
import static jcuda.runtime.JCuda.cudaDeviceReset;
import static jcuda.runtime.JCuda.cudaFree;
import static jcuda.runtime.JCuda.cudaLaunchHostFunc;
import static jcuda.runtime.JCuda.cudaMalloc;
import static jcuda.runtime.JCuda.cudaStreamSynchronize;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.jcudacompat.kit.Backends;
import io.github.jcudacompat.kit.Finished;
import io.github.jcudacompat.kit.ManyThreads;
import io.github.jcudacompat.kit.OnDevice;
import io.github.jcudacompat.kit.conformance.Conformance;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import jcuda.CudaException;
import jcuda.Pointer;
import jcuda.compat.Debug;
import jcuda.compat.Device;
import jcuda.compat.DeviceAttribute;
import jcuda.compat.internal.facade.Compilation;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.driver.JCudaDriver;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaStream_t;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Explanations and debug mode, on a real back end. */
@Conformance
class DiagnosticsTest extends OnDevice {
    private static final String PTX = ".version 7.8\n.target sm_75\n.address_size 64\n.entry k() { ret; }";

    @Test
    void liveAllocationsAreReportedByCallSiteOnRequestAndAtExit() {
        Finished run = Finished.java(Map.of("JCUDA_DEBUG", "true"), Leaky.class.getName());
        List<String> lines = run.requireSuccess().lines().map(String::strip).toList();

        assertEquals(
                List.of("3,000 bytes of device memory in 3 allocations", "40 bytes of pinned memory in 1 allocation"),
                lines.stream().filter(line -> line.contains(" bytes ")).toList());
        assertTrue(lines.get(2).contains("Leaky.leak(DiagnosticsTest.java:"), lines.get(2));
        assertTrue(run.err().contains(run.out()), run.err());
    }

    @Test
    void withoutDebugModeNothingIsRecorded() {
        assertRefused(IllegalStateException.class, "-Djcuda.debug=true", Debug::liveAllocations);
    }

    @Test
    void threadWithoutAContextIsToldSo() throws Exception {
        ManyThreads.run(
                1,
                i -> assertExplained(
                        "CUDA_ERROR_INVALID_CONTEXT", () -> cuMemAlloc(new CUdeviceptr(), 4), "has no context"));
    }

    @Test
    void failedAllocationTellsTheBytes() {
        assertExplained(
                "cudaErrorMemoryAllocation",
                () -> cudaMalloc(new Pointer(), 1L << 50),
                "1125899906842624 bytes",
                "are free");
        assertEquals(
                "cudaErrorMemoryAllocation",
                assertThrows(CudaException.class, JCuda::cudaGetLastError).getMessage());
    }

    @Test
    void faultNamesItsKernelInDebugModeAndSuggestsThatOtherwise() {
        String plain = Finished.java(Map.of(), Faulty.class.getName()).requireSuccess();
        String debug = Finished.java(Map.of(), "-Djcuda.debug=true", Faulty.class.getName())
                .requireSuccess();

        // The CPU back end knows the kernel in any mode, and the address too.
        String cause = Backends.isGpu() ? "-Djcuda.debug=true" : "at offset 8 of a null pointer";
        assertTrue(plain.contains("cuMemFree returned 700") && plain.contains(cause), plain);
        assertTrue(
                Backends.isGpu()
                        || debug.lines().filter(line -> line.contains(cause)).count() == 2,
                debug);
        assertTrue(
                debug.contains("cuLaunchKernel returned 700") && debug.contains("the fault is in the kernel stray"),
                debug);
        assertTrue(
                debug.contains("cuMemFree returned 700") && debug.contains("earlier fault of the kernel stray"), debug);
    }

    @Test
    @Tag(Conformance.GPU_ONLY)
    void modulesThatDoNotLoadSayWhy(@TempDir Path folder) throws IOException {
        String device = "compute capability " + gpu.attribute(DeviceAttribute.COMPUTE_CAPABILITY_MAJOR);
        String broken = Files.writeString(folder.resolve("k.ptx"), PTX.replace("ret;", "nonsense;"))
                .toString();
        int other = gpu.attribute(DeviceAttribute.COMPUTE_CAPABILITY_MAJOR) == 7 ? 80 : 75;
        byte[] foreign =
                new Compilation(ADD, List.of(), other).compile(List.of("add")).image();
        CUmodule module = new CUmodule();

        assertExplained(
                "CUDA_ERROR_INVALID_IMAGE", () -> cuModuleLoadData(module, new byte[0]), "the image is empty", device);
        assertExplained("CUDA_ERROR_INVALID_PTX", () -> cuModuleLoad(module, broken), "JIT log", "nonsense", device);
        assertExplained("CUDA_ERROR_FILE_NOT_FOUND", () -> cuModuleLoad(module, broken + "2"), "there is no file");
        assertExplained(
                "CUDA_ERROR_UNSUPPORTED_PTX_VERSION",
                () -> cuModuleLoadDataEx(module, PTX.replace("7.8", "99.0"), 0, new int[0], Pointer.to(new int[0])),
                "too new for the driver",
                "Unsupported .version");
        assertExplained("CUDA_ERROR_NO_BINARY_FOR_GPU", () -> cuModuleLoadData(module, foreign), "other GPUs", device);
    }

    @Test
    @Tag(Conformance.GPU_ONLY)
    void millionCallbacksLeaveNoThreadsOrObjectsBehind() {
        cudaStream_t stream = gpu.createStream().toLegacy();
        Set<Thread> threads = ConcurrentHashMap.newKeySet();
        AtomicInteger calls = new AtomicInteger();
        List<WeakReference<Object>> samples = new ArrayList<>();
        for (int round = 0; round < 1000; round++) {
            Object userData = new Object();
            samples.add(new WeakReference<>(userData));
            for (int i = 0; i < 1000; i++) {
                cudaLaunchHostFunc(
                        stream,
                        data -> {
                            threads.add(Thread.currentThread());
                            calls.incrementAndGet();
                        },
                        userData);
            }
            cudaStreamSynchronize(stream);
        }
        System.gc();

        assertEquals(1_000_000, calls.get());
        assertTrue(threads.size() < 10, threads.size() + " threads");
        assertTrue(samples.stream().filter(sample -> sample.get() != null).count() <= 1);
    }

    private static void assertExplained(String message, Runnable call, String... parts) {
        CudaException thrown = assertThrows(CudaException.class, call::run);
        String explanation = thrown.getSuppressed()[0].toString();
        assertEquals(message, thrown.getMessage(), explanation);
        assertTrue(Stream.of(parts).allMatch(explanation::contains), explanation);
    }

    static final class Leaky {
        private Leaky() {}

        public static void main(String[] args) {
            leak(64);
            cudaDeviceReset();
            for (int i = 0; i < 3; i++) {
                leak(1000);
            }
            cudaFree(leak(500));
            Device.open(0).allocatePinned(int[].class, 10);
            System.out.println(Debug.liveAllocations());
        }

        private static Pointer leak(long bytes) {
            Pointer memory = new Pointer();
            cudaMalloc(memory, bytes);
            return memory;
        }
    }

    static final class Faulty {
        private Faulty() {}

        public static void main(String[] args) {
            JCudaDriver.setExceptionsEnabled(true);
            cudaFree(new Pointer());
            CUmodule module = new CUmodule();
            CUfunction kernel = new CUfunction();
            cuModuleLoadData(
                    module, PTX.replace("k() {", "stray() { .reg .b64 a; mov.b64 a, 8; st.global.u64 [a], a;"));
            cuModuleGetFunction(kernel, module, "stray");
            CUdeviceptr memory = new CUdeviceptr();
            cuMemAlloc(memory, 4);
            for (Runnable call : List.<Runnable>of(
                    () -> cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, null, null, null), () -> cuMemFree(memory))) {
                try {
                    call.run();
                } catch (CudaException e) {
                    e.printStackTrace(System.out);
                }
            }
        }
    }
}

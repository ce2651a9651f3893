package io.github.jcudacompat.conformance;

import static io.github.jcudacompat.kit.conformance.Results.filled;
import static jcuda.driver.JCudaDriver.cuLaunchKernel;
import static jcuda.driver.JCudaDriver.cuModuleLoadData;
import static jcuda.runtime.JCuda.cudaFree;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import io.github.jcudacompat.kit.conformance.DeviceMemory;
import io.github.jcudacompat.kit.conformance.InPrimaryContext;
import io.github.jcudacompat.kit.conformance.Kernels;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jcuda.Pointer;
import jcuda.Sizeof;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.driver.JCudaDriver;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;

/** The base of the tests that run the kernels of one source file. They share its modules. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class WithKernels {
    private final String file;
    private final Map<String, CUmodule> modules = new HashMap<>();

    WithKernels(String file) {
        this.file = file;
    }

    @BeforeEach
    void enterContext() {
        cudaFree(new Pointer());
    }

    @AfterAll
    void unloadModules() {
        modules.values().forEach(JCudaDriver::cuModuleUnload);
    }

    CUmodule module(String ptx) {
        return modules.computeIfAbsent(ptx, key -> filled(new CUmodule(), blank -> cuModuleLoadData(blank, ptx)));
    }

    CUfunction kernel(Build build, String name) {
        return Kernels.find(module(build.ptx(file)), name);
    }

    /** Launches a kernel whose parameters are all pointers. */
    static void launch(CUfunction kernel, int blocks, int threads, Pointer... memory) {
        cuLaunchKernel(kernel, blocks, 1, 1, threads, 1, 1, 0, null, parameters(memory), null);
    }

    /** Launches a kernel on new memory, and checks each int that it leaves there. */
    static void assertGives(CUfunction kernel, int blocks, int threads, int count, IntUnaryOperator expected) {
        Pointer out = zeros(count);
        launch(kernel, blocks, threads, out);
        assertHolds(out, count, expected);
    }

    static Pointer parameters(Pointer... memory) {
        return Pointer.to(Stream.of(memory).map(pointer -> Pointer.to(pointer)).toArray(Pointer[]::new));
    }

    static Pointer zeros(int ints) {
        return DeviceMemory.zeroed(ints * Sizeof.INT);
    }

    static void assertHolds(Pointer memory, int count, IntUnaryOperator expected) {
        assertHolds(memory, IntStream.range(0, count).map(expected).toArray());
    }

    static void assertHolds(Pointer memory, int... expected) {
        assertArrayEquals(expected, InPrimaryContext.ints(memory, expected.length));
    }

    static int sum(int from, int to, IntUnaryOperator term) {
        return IntStream.range(from, to).map(term).sum();
    }
}

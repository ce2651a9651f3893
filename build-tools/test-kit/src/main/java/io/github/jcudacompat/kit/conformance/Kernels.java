package io.github.jcudacompat.kit.conformance;

import static io.github.jcudacompat.kit.conformance.Results.filled;
import static io.github.jcudacompat.kit.conformance.Results.textOf;
import static jcuda.driver.JCudaDriver.cuLaunchKernel;
import static jcuda.driver.JCudaDriver.cuModuleGetFunction;
import static jcuda.nvrtc.JNvrtc.nvrtcCompileProgram;
import static jcuda.nvrtc.JNvrtc.nvrtcCreateProgram;
import static jcuda.nvrtc.JNvrtc.nvrtcDestroyProgram;
import static jcuda.nvrtc.JNvrtc.nvrtcGetPTX;
import static jcuda.nvrtc.JNvrtc.nvrtcGetProgramLog;

import io.github.jcudacompat.kit.Needs;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import jcuda.CudaException;
import jcuda.Pointer;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.nvrtc.nvrtcProgram;

/** Compiles and launches the tests' kernels. A test that compiles is skipped on a machine without NVRTC. */
public final class Kernels {
    /** A kernel {@code add(int* data, int amount)} with one element for each thread. */
    public static final String ADD = """
            extern "C" __global__ void add(int* data, int amount) {
                data[blockIdx.x * blockDim.x + threadIdx.x] += amount;
            }
            """;

    private static final Map<String, String> PTX = new ConcurrentHashMap<>();

    private Kernels() {}

    public static String ptx(String source) {
        return PTX.computeIfAbsent(
                source, key -> compiled(source, List.of(), program -> textOf(ptx -> nvrtcGetPTX(program, ptx))));
    }

    public static <T> T compiled(String source, List<String> options, Function<nvrtcProgram, T> result) {
        Needs.nvrtc();
        nvrtcProgram program = new nvrtcProgram();
        nvrtcCreateProgram(program, source, null, 0, null, null);
        try {
            nvrtcCompileProgram(program, options.size(), options.toArray(String[]::new));
            return result.apply(program);
        } catch (CudaException e) {
            throw new AssertionError(textOf(log -> nvrtcGetProgramLog(program, log)), e);
        } finally {
            nvrtcDestroyProgram(program);
        }
    }

    public static CUfunction find(CUmodule module, String name) {
        return filled(new CUfunction(), kernel -> cuModuleGetFunction(kernel, module, name));
    }

    /** Launches one block on the default stream. */
    public static void launch(CUfunction kernel, int threads, Pointer... parameters) {
        cuLaunchKernel(kernel, 1, 1, 1, threads, 1, 1, 0, null, Pointer.to(parameters), null);
    }

    public static Pointer value(int value) {
        return Pointer.to(new int[] {value});
    }
}

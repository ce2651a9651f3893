package io.github.jcudacompat.loading;

import static jcuda.driver.JCudaDriver.cuInit;
import static jcuda.jcublas.JCublas2.cublasCreate;
import static jcuda.nvrtc.JNvrtc.nvrtcVersion;
import static jcuda.runtime.JCuda.cudaGetErrorName;
import static jcuda.runtime.JCuda.cudaInitDevice;
import static jcuda.runtime.cudaError.cudaErrorInsufficientDriver;

import java.util.Map;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import jcuda.JCudaVersion;
import jcuda.jcublas.cublasHandle;
import jcuda.runtime.JCuda;

/** A program that tries CUDA, each call twice, and prints what happened. */
public final class Probe {
    private Probe() {}

    public static void main(String[] args) {
        Map<String, Supplier<Object>> calls = Map.of(
                "count", () -> outcome(JCuda::cudaGetDeviceCount),
                "version", () -> outcome(JCuda::cudaRuntimeGetVersion),
                "text", () -> cudaGetErrorName(cudaErrorInsufficientDriver),
                "init", () -> cudaInitDevice(0, 0, 0),
                "cublas", () -> cublasCreate(new cublasHandle()),
                "driver", () -> cuInit(0),
                "nvrtc", () -> outcome(major -> nvrtcVersion(major, new int[1])),
                "available", JCudaVersion::isAvailable);
        for (String name : args) {
            String first = attempt(calls.get(name));
            String second = attempt(calls.get(name));
            System.out.println(first.equals(second) ? first : first + ", then " + second);
        }
    }

    private static String outcome(ToIntFunction<int[]> function) {
        int[] result = {-1};
        return "status " + function.applyAsInt(result) + " and " + result[0];
    }

    private static String attempt(Supplier<Object> call) {
        try {
            return call.get().toString();
        } catch (UnsatisfiedLinkError e) {
            return e.toString();
        }
    }
}

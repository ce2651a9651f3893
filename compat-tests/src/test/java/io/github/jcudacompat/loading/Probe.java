package io.github.jcudacompat.loading;

import static jcuda.driver.JCudaDriver.cuInit;
import static jcuda.jcublas.JCublas2.cublasCreate;
import static jcuda.nvrtc.JNvrtc.nvrtcVersion;
import static jcuda.runtime.JCuda.cudaGetErrorName;
import static jcuda.runtime.JCuda.cudaInitDevice;
import static jcuda.runtime.cudaError.cudaErrorInsufficientDriver;

import io.github.jcudacompat.kit.Finished;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import jcuda.JCudaVersion;
import jcuda.driver.JCudaDriver;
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
                "devices", () -> outcome(JCudaDriver::cuDeviceGetCount),
                "available", JCudaVersion::isAvailable);
        for (String name : args) {
            String first = attempt(calls.get(name));
            String second = attempt(calls.get(name));
            System.out.println(first.equals(second) ? first : first + ", then " + second);
        }
    }

    /** Runs the program where no variable leads to an installation that is searched before the system's loader. */
    static List<String> onLibraryPathAlone(Map<String, String> variables, String... calls) {
        Map<String, String> environment = new HashMap<>(variables);
        Stream.of("JCUDA_HOME CUDA_HOME CUDA_PATH CONDA_PREFIX VIRTUAL_ENV PYTHONPATH PATH HOME".split(" "))
                .forEach(name -> environment.put(name, ""));
        Object[] arguments = Stream.concat(Stream.of(Probe.class.getName()), Stream.of(calls))
                .toArray();
        return Finished.java(environment, arguments).requireSuccess().lines().toList();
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

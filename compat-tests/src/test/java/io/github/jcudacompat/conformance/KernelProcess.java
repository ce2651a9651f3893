package io.github.jcudacompat.conformance;

import static io.github.jcudacompat.kit.conformance.Results.filled;
import static jcuda.driver.JCudaDriver.cuCtxCreate;
import static jcuda.driver.JCudaDriver.cuCtxDestroy;
import static jcuda.driver.JCudaDriver.cuCtxSynchronize;
import static jcuda.driver.JCudaDriver.cuDeviceGet;
import static jcuda.driver.JCudaDriver.cuInit;
import static jcuda.driver.JCudaDriver.cuMemAlloc;
import static jcuda.driver.JCudaDriver.cuMemsetD8;
import static jcuda.driver.JCudaDriver.cuModuleLoadData;

import io.github.jcudacompat.kit.Finished;
import io.github.jcudacompat.kit.conformance.DeviceMemory;
import io.github.jcudacompat.kit.conformance.Kernels;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import jcuda.CudaException;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdevice;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUmodule;
import jcuda.driver.JCudaDriver;
import jcuda.runtime.JCuda;

/** A JVM for kernels that print, or that ruin their context. It also repeats tests under other settings. */
final class KernelProcess {
    static final int BYTES = 1024;

    private static final String START = "@@ ";
    private static final String SUCCESS = "CUDA_SUCCESS";

    private KernelProcess() {}

    /**
     * What became of a job.
     *
     * @param status that of waiting for the kernel
     * @param later that of an allocation afterwards
     */
    record Result(String status, String later, String out, String err) {}

    /** The job of running a kernel as 2 blocks of 64 threads, in a context of its own. */
    static String job(Build build, String file, String kernel) {
        return build + "/" + file + "/" + kernel;
    }

    /** A job may also be the name of a {@link WithKernels}, which succeeds if all its tests pass. */
    static Map<String, Result> run(List<String> options, List<String> jobs) {
        List<String> arguments = new ArrayList<>(options);
        arguments.add("--enable-native-access=ALL-UNNAMED");
        Stream.ofNullable(System.getProperty("jcuda.home")).forEach(home -> arguments.add("-Djcuda.home=" + home));
        arguments.add(KernelProcess.class.getName());
        arguments.addAll(jobs);
        Finished finished = Finished.java(Map.of(), arguments.toArray());
        String[] outs = finished.requireSuccess().split(START + "\\R");
        String[] errs = finished.err().split(START + "\\R", -1);
        Map<String, Result> results = new HashMap<>();
        for (int i = 0; i < jobs.size(); i++) {
            String out = outs[i + 1].stripTrailing();
            int end = out.lastIndexOf('\n') + 1;
            String[] statuses = out.substring(end).split(" ");
            results.put(jobs.get(i), new Result(statuses[0], statuses[1], out.substring(0, end), errs[i + 1]));
        }
        return results;
    }

    public static void main(String[] jobs) throws ReflectiveOperationException {
        // A kernel that hangs must not outlive its test.
        CompletableFuture.delayedExecutor(3, TimeUnit.MINUTES)
                .execute(() -> Runtime.getRuntime().halt(1));
        JCuda.setExceptionsEnabled(true);
        JCudaDriver.setExceptionsEnabled(true);
        cuInit(0);
        for (String job : jobs) {
            System.out.println(START);
            System.err.println(START);
            String[] parts = job.split("/");
            System.out.println(
                    parts.length == 1
                            ? repeat(job)
                            : launch(Build.valueOf(parts[0]).ptx(parts[1]), parts[2]));
        }
    }

    private static String launch(String ptx, String kernel) {
        CUdevice device = filled(new CUdevice(), blank -> cuDeviceGet(blank, 0));
        CUcontext context = filled(new CUcontext(), blank -> cuCtxCreate(blank, 0, device));
        CUmodule module = filled(new CUmodule(), blank -> cuModuleLoadData(blank, ptx));
        CUdeviceptr data = filled(new CUdeviceptr(), blank -> cuMemAlloc(blank, BYTES));
        CUdeviceptr fresh = filled(new CUdeviceptr(), blank -> cuMemAlloc(blank, BYTES));
        cuMemsetD8(data, (byte) 0, BYTES);
        String status = statusOf(true, () -> {
            WithKernels.launch(Kernels.find(module, kernel), 2, 64, data, fresh);
            cuCtxSynchronize();
        });
        String later = statusOf(false, () -> cuMemAlloc(new CUdeviceptr(), BYTES));
        statusOf(false, () -> cuCtxDestroy(context));
        return status + " " + later;
    }

    private static String statusOf(boolean explain, Runnable call) {
        try {
            call.run();
            return SUCCESS;
        } catch (CudaException e) {
            if (explain) {
                Stream.of(e.getSuppressed()).forEach(explanation -> System.err.println(explanation.getMessage()));
            }
            return e.getMessage();
        }
    }

    private static String repeat(String testClass) throws ReflectiveOperationException {
        WithKernels tests =
                (WithKernels) Class.forName(testClass).getDeclaredConstructor().newInstance();
        String status = SUCCESS;
        for (Method method : tests.getClass().getDeclaredMethods()) {
            if (method.isAnnotationPresent(InBothBuilds.class)) {
                for (Build build : Build.values()) {
                    tests.enterContext();
                    System.err.println("Repeating " + method.getName() + " " + build);
                    try {
                        method.invoke(tests, build);
                    } catch (InvocationTargetException e) {
                        System.err.println(e.getCause());
                        status = "FAILED";
                    }
                    DeviceMemory.freeAll();
                }
            }
        }
        tests.unloadModules();
        return status + " " + status;
    }
}

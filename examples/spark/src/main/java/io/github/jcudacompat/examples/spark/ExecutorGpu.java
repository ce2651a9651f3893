package io.github.jcudacompat.examples.spark;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import jcuda.compat.CudaCallException;
import jcuda.compat.Device;
import jcuda.compat.Kernel;
import jcuda.compat.blas.Blas;
import org.apache.spark.TaskContext;
import org.apache.spark.resource.ResourceInformation;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What the tasks of one executor share on one GPU. It lasts as long as the executor's process. */
final class ExecutorGpu {
    /** The executor's exit code after a fault of its GPU. It is none of Spark's own. */
    private static final int EXIT_GPU_FAULT = 70;

    private static final Logger LOG = LoggerFactory.getLogger(ExecutorGpu.class);
    private static final Map<Integer, ExecutorGpu> BY_ORDINAL = new ConcurrentHashMap<>();

    private record Code(String source, String name) {}

    private final Device device;
    private final Blas blas;
    private final Map<Code, Kernel> kernels = new ConcurrentHashMap<>();

    private ExecutorGpu(int ordinal) {
        device = Device.open(ordinal);
        try {
            blas = Blas.open(device);
        } catch (RuntimeException | Error e) {
            device.close();
            throw e;
        }
    }

    /**
     * Does a task's work on the GPU that Spark has given it. Whatever the work makes from its {@link Device} is freed
     * when it ends in any way, so its result must not be a lazy iterator that still needs that.
     */
    static <T> T run(BiFunction<ExecutorGpu, Device, T> work) {
        int ordinal = ordinalOf(TaskContext.get().resourcesJMap());
        ExecutorGpu shared = BY_ORDINAL.computeIfAbsent(ordinal, ExecutorGpu::new);
        try (Device own = Device.open(ordinal)) {
            return work.apply(shared, own);
        } catch (RuntimeException failure) {
            shared.exitIfFaulted(failure);
            throw failure;
        }
    }

    static int ordinalOf(Map<String, ResourceInformation> resources) {
        ResourceInformation gpus = resources.get("gpu");
        if (gpus == null) {
            throw new IllegalStateException("Spark gave this task no GPU. Set spark.task.resource.gpu.amount and"
                    + " spark.executor.resource.gpu.amount, and use a cluster or local-cluster[...] as the master");
        }
        return Integer.parseInt(gpus.addresses()[0]);
    }

    /** Compiles it for the first task that asks. Any others wait for that. */
    Kernel kernel(String source, String name) {
        return kernels.computeIfAbsent(new Code(source, name), code -> {
            LOG.info("Compiling the kernel {} for {}", name, device);
            return device.compile(source, name);
        });
    }

    Blas blas() {
        return blas;
    }

    /**
     * After a fault such as an illegal address, CUDA fails every call until the process ends. An executor that stayed
     * would use up the attempts of task after task. So would one that took tasks while its shutdown hooks ran, which is
     * why it halts.
     */
    private void exitIfFaulted(RuntimeException failure) {
        try {
            device.synchronize();
        } catch (CudaCallException lasting) {
            LOG.error("Ending this executor, so that Spark starts another: {}", lasting.getMessage(), failure);
            Runtime.getRuntime().halt(EXIT_GPU_FAULT);
        }
    }
}

package io.github.jcudacompat.examples.facade;

import java.nio.IntBuffer;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import jcuda.compat.CudaEvent;
import jcuda.compat.Device;
import jcuda.compat.Kernel;
import jcuda.compat.Launch;
import jcuda.compat.ManagedMemory;
import jcuda.compat.Memory;
import jcuda.compat.MemoryAdvice;

/** Measures what advice and a prefetch do to a kernel's first pass over managed memory that the host has filled. */
public final class FirstPass {
    private static final int LENGTH = 16 << 20;
    private static final int RUNS = 9;
    private static final String SOURCE = """
            __global__ void countOnes(const int* values, int* total) {
                int count = __syncthreads_count(values[blockIdx.x * blockDim.x + threadIdx.x]);
                if (threadIdx.x == 0) atomicAdd(total, count);
            }
            """;

    private final Device gpu;
    private final Kernel countOnes;
    private final Memory<int[]> total;
    private final CudaEvent start;
    private final CudaEvent end;

    private FirstPass(Device gpu) {
        this.gpu = gpu;
        this.countOnes = gpu.compile(SOURCE, "countOnes");
        this.total = gpu.allocate(int[].class, 1);
        this.start = gpu.createEvent();
        this.end = gpu.createEvent();
    }

    /** Prints a table of median times. */
    public static void main(String[] args) {
        try (Device gpu = Device.open(0)) {
            FirstPass bench = new FirstPass(gpu);
            System.out.printf("%s, 64 MiB, medians of %d runs in milliseconds%n", gpu.name(), RUNS);
            System.out.printf("%-28s %9s %11s %12s%n", "", "preparing", "first pass", "second pass");
            for (MemoryAdvice advice : MemoryAdvice.values()) {
                bench.report(advice.toString(), values -> values.setAdvice(advice, gpu));
            }
            bench.report("Prefetch", values -> values.prefetchTo(gpu));
        }
    }

    private void report(String name, Consumer<ManagedMemory<int[]>> prepare) {
        List<double[]> runs =
                Stream.generate(() -> measure(prepare)).limit(RUNS).toList();
        System.out.printf(
                Locale.ROOT, "%-28s %9.2f %11.2f %12.2f%n", name, median(runs, 0), median(runs, 1), median(runs, 2));
    }

    private double[] measure(Consumer<ManagedMemory<int[]>> prepare) {
        try (ManagedMemory<int[]> values = gpu.allocateManaged(int[].class, LENGTH)) {
            IntBuffer onHost =
                    Objects.requireNonNull(values.toLegacy().getByteBuffer()).asIntBuffer();
            while (onHost.hasRemaining()) {
                onHost.put(1);
            }
            long before = System.nanoTime();
            prepare.accept(values);
            gpu.synchronize();
            return new double[] {(System.nanoTime() - before) / 1e6, pass(values), pass(values)};
        }
    }

    private double pass(ManagedMemory<int[]> values) {
        total.clear();
        gpu.defaultStream().record(start);
        countOnes.launch(Launch.covering(LENGTH), values, total);
        gpu.defaultStream().record(end);
        if (total.toArray()[0] != LENGTH) {
            throw new IllegalStateException("The kernel found " + total.toArray()[0] + " ones, not " + LENGTH);
        }
        return end.since(start).toNanos() / 1e6;
    }

    private static double median(List<double[]> runs, int column) {
        return runs.stream().mapToDouble(run -> run[column]).sorted().toArray()[runs.size() / 2];
    }
}

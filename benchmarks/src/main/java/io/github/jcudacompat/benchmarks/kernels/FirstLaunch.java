package io.github.jcudacompat.benchmarks.kernels;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import jcuda.Pointer;
import jcuda.driver.CUdeviceptr;

/** Prints the seconds that a fresh JVM takes to load a module of 150 kernels, and to run one of them. */
public final class FirstLaunch {
    private static final int KERNELS = 150;
    private static final int LENGTH = 1024;

    /** Inlined, these make kernels of the size that libraries ship. */
    private static final List<String> FUNCTIONS = List.of("sinf", "expf", "log", "tanh", "erff", "cos");

    private FirstLaunch() {}

    /** Takes {@code write} or {@code time}, and the file of the module's PTX. */
    public static void main(String[] args) throws IOException {
        Path file = Path.of(args[1]);
        if (args[0].equals("write")) {
            Files.writeString(file, Driver.compile(source()));
        } else {
            time(Files.readString(file));
        }
    }

    private static String source() {
        StringBuilder source = new StringBuilder();
        for (int i = 0; i < KERNELS; i++) {
            source.append("""
                    extern "C" __global__ void kernel%d(float *values) {
                        int i = blockIdx.x * blockDim.x + threadIdx.x;
                        values[i] = %s((double) values[i]) + %d;
                    }
                    """.formatted(i, FUNCTIONS.get(i % FUNCTIONS.size()), i));
        }
        return source.toString();
    }

    private static void time(String ptx) {
        Driver.start();
        float[] ones = new float[LENGTH];
        Arrays.fill(ones, 1);
        CUdeviceptr values = Driver.upload(ones);

        long start = System.nanoTime();
        Driver.run(Driver.load(ptx, "kernel0"), false, LENGTH, Loops.BLOCK, Pointer.to(Pointer.to(values)));
        double seconds = (System.nanoTime() - start) / 1e9;

        for (float sine : Driver.download(values, LENGTH)) {
            if (!(Math.abs(sine - Math.sin(1)) < 1e-6)) {
                throw new IllegalStateException("The sine of 1 is not " + sine);
            }
        }
        System.out.println("load " + seconds);
    }
}

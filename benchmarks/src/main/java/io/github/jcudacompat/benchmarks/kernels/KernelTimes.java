package io.github.jcudacompat.benchmarks.kernels;

import static io.github.jcudacompat.benchmarks.kernels.Loops.BLOCK;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Objects;
import jcuda.Pointer;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUfunction;
import jcuda.driver.JCudaDriver;

/** Prints each kernel's best time in nanoseconds: for an element, and in the product for a multiply-add. */
public final class KernelTimes {
    private static final int TILE = 16;
    private static final int FEWEST_RUNS = 3;

    /** Long enough to warm up, also where the JIT compiler has no core of its own. */
    private static final long NANOS_FOR_EACH = 3_000_000_000L;

    private final int length;
    private final int order;
    private final float[] x;
    private final float[] a;
    private final float[] b;

    private KernelTimes(int length, int order) {
        this.length = length;
        this.order = order;
        x = wholeNumbers(length, 7);
        a = wholeNumbers(order * order, 7);
        b = wholeNumbers(order * order, 11);
    }

    /** Takes {@code kernels} or {@code loops}, the length of the vectors, and the order of the matrices. */
    public static void main(String[] args) throws IOException {
        KernelTimes times = new KernelTimes(Integer.parseInt(args[1]), Integer.parseInt(args[2]));
        if (args[0].equals("loops")) {
            times.loops();
            return;
        }
        CUcontext context = Driver.start();
        String ptx;
        try (InputStream in = Objects.requireNonNull(KernelTimes.class.getResourceAsStream("kernels.cu"))) {
            ptx = Driver.compile(new String(in.readAllBytes(), StandardCharsets.US_ASCII));
        }
        times.saxpy(Driver.load(ptx, "saxpy"));
        times.reduction(Driver.load(ptx, "reduction"));
        times.product(Driver.load(ptx, "product"));
        JCudaDriver.cuCtxDestroy(context);
    }

    private void loops() {
        float[] y = new float[length];
        float[] sums = new float[length / BLOCK];
        float[] c = new float[a.length];
        measure("saxpy", length, () -> Loops.saxpy(2, x, y));
        measure("reduction", length, () -> Loops.reduction(x, sums));
        measure("product", Math.pow(order, 3), () -> Loops.product(order, a, b, c));
    }

    private void saxpy(CUfunction kernel) {
        CUdeviceptr y = Driver.upload(new float[length]);
        Pointer parameters =
                Pointer.to(value(length), Pointer.to(new float[] {2}), Pointer.to(Driver.upload(x)), Pointer.to(y));
        int runs = measure("saxpy", length, () -> Driver.run(kernel, false, length, BLOCK, parameters));
        check(Loops.saxpy(2f * runs, x, new float[length]), y);
    }

    private void reduction(CUfunction kernel) {
        CUdeviceptr sums = Driver.upload(new float[length / BLOCK]);
        Pointer parameters = Pointer.to(value(length), Pointer.to(Driver.upload(x)), Pointer.to(sums));
        measure("reduction", length, () -> Driver.run(kernel, false, length, BLOCK, parameters));
        check(Loops.reduction(x, new float[length / BLOCK]), sums);
    }

    private void product(CUfunction kernel) {
        CUdeviceptr c = Driver.upload(new float[a.length]);
        Pointer parameters =
                Pointer.to(value(order), Pointer.to(Driver.upload(a)), Pointer.to(Driver.upload(b)), Pointer.to(c));
        measure("product", Math.pow(order, 3), () -> Driver.run(kernel, true, order, TILE, parameters));
        check(Loops.product(order, a, b, new float[a.length]), c);
    }

    /** Prints the best time for a unit of work, and returns the number of runs. */
    private static int measure(String name, double units, Runnable work) {
        long best = Long.MAX_VALUE;
        int runs = 0;
        for (long begin = System.nanoTime(); runs < FEWEST_RUNS || System.nanoTime() - begin < NANOS_FOR_EACH; runs++) {
            long start = System.nanoTime();
            work.run();
            best = Math.min(best, System.nanoTime() - start);
        }
        System.out.println(name + " " + best / units);
        return runs;
    }

    private static void check(float[] expected, CUdeviceptr actual) {
        int index = Arrays.mismatch(expected, Driver.download(actual, expected.length));
        if (index >= 0) {
            throw new IllegalStateException("The result is wrong at " + index);
        }
    }

    private static Pointer value(int value) {
        return Pointer.to(new int[] {value});
    }

    /** Small whole numbers keep every sum exact. */
    private static float[] wholeNumbers(int count, int period) {
        float[] values = new float[count];
        for (int i = 0; i < count; i++) {
            values[i] = i % period;
        }
        return values;
    }
}

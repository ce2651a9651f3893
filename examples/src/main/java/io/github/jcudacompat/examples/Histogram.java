package io.github.jcudacompat.examples;

import static jcuda.driver.JCudaDriver.cuCtxSetCurrent;
import static jcuda.driver.JCudaDriver.cuDeviceGet;
import static jcuda.driver.JCudaDriver.cuDevicePrimaryCtxRelease;
import static jcuda.driver.JCudaDriver.cuDevicePrimaryCtxRetain;
import static jcuda.driver.JCudaDriver.cuInit;
import static jcuda.driver.JCudaDriver.cuLaunchKernel;
import static jcuda.driver.JCudaDriver.cuMemAlloc;
import static jcuda.driver.JCudaDriver.cuMemFree;
import static jcuda.driver.JCudaDriver.cuMemcpyDtoH;
import static jcuda.driver.JCudaDriver.cuMemcpyHtoD;
import static jcuda.driver.JCudaDriver.cuMemsetD32;
import static jcuda.driver.JCudaDriver.cuModuleGetFunction;
import static jcuda.driver.JCudaDriver.cuModuleLoadData;
import static jcuda.driver.JCudaDriver.cuModuleUnload;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Objects;
import java.util.Random;
import jcuda.Pointer;
import jcuda.Sizeof;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdevice;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.driver.JCudaDriver;

/** Counts the values of bytes with the kernel in histogram.ptx, checks the counts, and prints how fast it went. */
public final class Histogram {
    private static final int LENGTH = 16 << 20;
    private static final int VALUES = 256;
    private static final int BLOCKS = 1024;

    private Histogram() {}

    /** Takes the number of timed runs, if that is not to be nine. */
    public static void main(String[] args) throws IOException {
        JCudaDriver.setExceptionsEnabled(true);
        cuInit(0);
        CUdevice device = new CUdevice();
        cuDeviceGet(device, 0);
        CUcontext context = new CUcontext();
        cuDevicePrimaryCtxRetain(context, device);
        cuCtxSetCurrent(context);

        CUmodule module = new CUmodule();
        cuModuleLoadData(module, ptx());
        CUfunction kernel = new CUfunction();
        cuModuleGetFunction(kernel, module, "histogram");

        byte[] bytes = new byte[LENGTH];
        new Random(1).nextBytes(bytes);
        check(bytes, count(kernel, bytes, Stopwatch.runs(args)));
        System.out.println("Histogram: correct");

        cuModuleUnload(module);
        cuDevicePrimaryCtxRelease(device);
    }

    private static String ptx() throws IOException {
        try (InputStream in = Objects.requireNonNull(Histogram.class.getResourceAsStream("histogram.ptx"))) {
            return new String(in.readAllBytes(), StandardCharsets.US_ASCII);
        }
    }

    private static int[] count(CUfunction kernel, byte[] bytes, int runs) {
        CUdeviceptr deviceBytes = new CUdeviceptr();
        CUdeviceptr deviceCounts = new CUdeviceptr();
        cuMemAlloc(deviceBytes, LENGTH);
        cuMemAlloc(deviceCounts, (long) VALUES * Sizeof.INT);
        cuMemcpyHtoD(deviceBytes, Pointer.to(bytes), LENGTH);
        Pointer parameters =
                Pointer.to(Pointer.to(deviceBytes), Pointer.to(new int[] {LENGTH}), Pointer.to(deviceCounts));

        double seconds = Stopwatch.medianSeconds(runs, () -> {
            cuMemsetD32(deviceCounts, 0, VALUES);
            cuLaunchKernel(kernel, BLOCKS, 1, 1, VALUES, 1, 1, 0, null, parameters, null);
        });
        System.out.printf("Kernel:    %,.0f MB/s for a histogram of %d MiB%n", LENGTH / seconds / 1e6, LENGTH >> 20);

        int[] counts = new int[VALUES];
        cuMemcpyDtoH(Pointer.to(counts), deviceCounts, (long) VALUES * Sizeof.INT);
        cuMemFree(deviceBytes);
        cuMemFree(deviceCounts);
        return counts;
    }

    private static void check(byte[] bytes, int[] counts) {
        int[] expected = new int[VALUES];
        for (byte value : bytes) {
            expected[Byte.toUnsignedInt(value)]++;
        }
        int value = Arrays.mismatch(expected, counts);
        if (value >= 0) {
            throw new IllegalStateException("The histogram is wrong for the value " + value);
        }
    }
}

package io.github.jcudacompat.examples.facade;

import java.time.Duration;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.concurrent.CompletableFuture;
import jcuda.Pointer;
import jcuda.compat.CudaEvent;
import jcuda.compat.CudaStream;
import jcuda.compat.Device;
import jcuda.compat.DeviceFlag;
import jcuda.compat.DeviceSchedule;
import jcuda.compat.ManagedMemory;
import jcuda.compat.Memory;
import jcuda.compat.MemoryAdvice;
import jcuda.compat.StreamFlag;
import jcuda.compat.blas.Blas;
import jcuda.compat.blas.Matrix;
import jcuda.runtime.JCuda;

/** Short uses of flags, streams, matrices and advice. */
public final class Tour {
    private Tour() {}

    /** Prints one line for each. */
    public static void main(String[] args) {
        flags();
        if (!Device.isAvailable()) {
            System.out.println("The rest needs a GPU.");
            return;
        }
        try (Device gpu = Device.open(0)) {
            streams(gpu);
            withoutWaiting(gpu);
            matrices(gpu);
            advice(gpu);
        }
    }

    private static void flags() {
        int legacy = JCuda.cudaDeviceScheduleYield | JCuda.cudaDeviceMapHost;
        DeviceSchedule schedule = DeviceSchedule.of(legacy & DeviceSchedule.MASK);
        EnumSet<DeviceFlag> flags = DeviceFlag.fromMask(legacy & ~DeviceSchedule.MASK);
        int again = schedule.value() | DeviceFlag.toMask(flags);
        System.out.println(legacy + " is " + schedule + " and " + flags + ", which is " + again);
    }

    private static void streams(Device gpu) {
        Memory<int[]> host = gpu.allocatePinned(int[].class, 1 << 20);
        Memory<int[]> device = gpu.allocate(int[].class, 1 << 20);
        CudaStream stream = gpu.createStream(EnumSet.of(StreamFlag.NON_BLOCKING));
        CudaEvent start = gpu.createEvent();
        CudaEvent end = gpu.createEvent();

        host.slice(100, 3).copyFrom(new int[] {1, 2, 3});
        stream.record(start);
        device.copyFrom(host, stream);
        stream.record(end);
        Duration took = end.since(start);
        int[] arrived = device.slice(100, 3).toArray();
        System.out.println(Arrays.toString(arrived) + " arrived after " + took.toNanos() / 1000 + " microseconds");
    }

    private static void withoutWaiting(Device gpu) {
        Memory<float[]> x = gpu.upload(new float[] {1, 2, 3});
        Memory<float[]> total = gpu.allocate(float[].class, 1);
        CudaStream stream = gpu.createStream();
        Blas blas = Blas.open(gpu);

        blas.setStream(stream);
        try (Memory<float[]> weights = gpu.allocate(float[].class, x.length(), stream)) {
            weights.fill(0.5, stream);
            blas.dot(weights, x, total);
        }
        CompletableFuture<Float> result = stream.whenDone().thenApply(done -> total.toArray()[0]);
        System.out.println("Half the sum is " + result.join());
    }

    private static void matrices(Device gpu) {
        Blas blas = Blas.open(gpu);
        Matrix<double[]> a = Matrix.upload(gpu, new double[][] {{1, 2, 3}, {4, 5, 6}});
        Matrix<double[]> gram = Matrix.rowMajor(gpu.allocate(double[].class, 4), 2, 2);
        blas.gemm(1, a, a.transposed(), 0, gram);
        double[][] rows = gram.toRows();
        double sum = blas.asum(a.column(2));
        System.out.println(Arrays.deepToString(rows) + " and " + sum);
    }

    private static void advice(Device gpu) {
        ManagedMemory<float[]> table = gpu.allocateManaged(float[].class, 1 << 20);
        table.setAdvice(EnumSet.of(MemoryAdvice.MOSTLY_READ, MemoryAdvice.ACCESSED_BY_HOST), gpu);
        table.unsetAdvice(MemoryAdvice.ACCESSED_BY_HOST, gpu);
        if (gpu.supportsAdvice()) {
            table.slice(0, 1 << 18).prefetchTo(gpu);
        }
        System.out.println(table.advice(gpu));
        adviseLegacyMemory(gpu, table.toLegacy(), table.bytes());
    }

    private static void adviseLegacyMemory(Device gpu, Pointer legacy, long bytes) {
        if (gpu.supportsAdvice() && gpu.isManaged(legacy)) {
            gpu.wrapManaged(legacy, byte[].class, bytes).setAdvice(MemoryAdvice.ACCESSED_BY_DEVICE, gpu);
        }
    }
}

package io.github.jcudacompat.examples;

import static jcuda.runtime.JCuda.cudaFree;
import static jcuda.runtime.JCuda.cudaFreeHost;
import static jcuda.runtime.JCuda.cudaMalloc;
import static jcuda.runtime.JCuda.cudaMallocHost;
import static jcuda.runtime.JCuda.cudaMemcpy;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToHost;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToDevice;

import java.util.Arrays;
import java.util.Random;
import jcuda.Pointer;
import jcuda.Sizeof;
import jcuda.runtime.JCuda;

/** Measures {@code cudaMemcpy} to and from a {@code float[]}, beside pinned memory, which is the limit. */
public final class CopyRates {
    private static final int KIB = 1 << 10;
    private static final int MIB = 1 << 20;

    private CopyRates() {}

    public static void main(String[] args) {
        JCuda.setExceptionsEnabled(true);
        System.out.println("GB/s         float[] up   down    pinned up   down");
        for (int bytes : new int[] {64 * KIB, 256 * KIB, MIB, 4 * MIB, 16 * MIB, 64 * MIB, 256 * MIB}) {
            measure(bytes);
        }
    }

    private static void measure(int bytes) {
        float[] sent = new float[bytes / Sizeof.FLOAT];
        Random random = new Random(bytes);
        for (int i = 0; i < sent.length; i++) {
            sent[i] = random.nextFloat();
        }
        float[] received = new float[sent.length];
        Pointer device = new Pointer();
        Pointer pinned = new Pointer();
        cudaMalloc(device, bytes);
        cudaMallocHost(pinned, bytes);

        double pinnedUp = rate(device, pinned, bytes, cudaMemcpyHostToDevice);
        double pinnedDown = rate(pinned, device, bytes, cudaMemcpyDeviceToHost);
        double up = rate(device, Pointer.to(sent), bytes, cudaMemcpyHostToDevice);
        double down = rate(Pointer.to(received), device, bytes, cudaMemcpyDeviceToHost);
        if (!Arrays.equals(sent, received)) {
            throw new IllegalStateException("The copy of " + bytes + " bytes came back changed");
        }
        String size = bytes < MIB ? bytes / KIB + " KiB" : bytes / MIB + " MiB";
        System.out.printf("%7s %15.1f %6.1f %12.1f %6.1f%n", size, up, down, pinnedUp, pinnedDown);

        cudaFreeHost(pinned);
        cudaFree(device);
    }

    private static double rate(Pointer target, Pointer source, int bytes, int kind) {
        int runs = Math.max(15, 256 * MIB / bytes);
        return bytes / Stopwatch.medianSeconds(runs, () -> cudaMemcpy(target, source, bytes, kind)) / 1e9;
    }
}

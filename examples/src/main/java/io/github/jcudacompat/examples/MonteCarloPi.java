package io.github.jcudacompat.examples;

import static jcuda.jcurand.JCurand.curandCreateGenerator;
import static jcuda.jcurand.JCurand.curandDestroyGenerator;
import static jcuda.jcurand.JCurand.curandGenerateUniform;
import static jcuda.jcurand.JCurand.curandSetPseudoRandomGeneratorSeed;
import static jcuda.jcurand.curandRngType.CURAND_RNG_PSEUDO_PHILOX4_32_10;
import static jcuda.runtime.JCuda.cudaFree;
import static jcuda.runtime.JCuda.cudaMalloc;
import static jcuda.runtime.JCuda.cudaMemcpy;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToHost;

import java.util.Locale;
import java.util.stream.IntStream;
import jcuda.Pointer;
import jcuda.Sizeof;
import jcuda.jcurand.JCurand;
import jcuda.jcurand.curandGenerator;
import jcuda.runtime.JCuda;

/** Estimates pi from the share of random points in a square that lie in its circle. */
public final class MonteCarloPi {
    private static final int POINTS = 1 << 22;

    private MonteCarloPi() {}

    public static void main(String[] args) {
        JCuda.setExceptionsEnabled(true);
        JCurand.setExceptionsEnabled(true);
        float[] coordinates = new float[2 * POINTS];
        long bytes = (long) coordinates.length * Sizeof.FLOAT;
        Pointer device = new Pointer();
        curandGenerator generator = new curandGenerator();

        cudaMalloc(device, bytes);
        curandCreateGenerator(generator, CURAND_RNG_PSEUDO_PHILOX4_32_10);
        curandSetPseudoRandomGeneratorSeed(generator, 1234);
        curandGenerateUniform(generator, device, coordinates.length);
        cudaMemcpy(Pointer.to(coordinates), device, bytes, cudaMemcpyDeviceToHost);
        curandDestroyGenerator(generator);
        cudaFree(device);

        long inside = IntStream.range(0, POINTS)
                .filter(i -> Math.hypot(coordinates[2 * i], coordinates[2 * i + 1]) <= 1)
                .count();
        System.out.printf(Locale.ROOT, "%.2f%n", 4.0 * inside / POINTS);
    }
}

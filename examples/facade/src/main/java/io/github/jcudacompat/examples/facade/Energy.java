package io.github.jcudacompat.examples.facade;

import jcuda.compat.Device;
import jcuda.compat.Launch;
import jcuda.compat.Memory;
import jcuda.compat.blas.Blas;

/** The program {@code EnergyLegacy}, on the facade alone. */
public final class Energy {
    static final String SOURCE = """
            __global__ void rectify(float* x, int n) {
                int i = blockIdx.x * blockDim.x + threadIdx.x;
                if (i < n) x[i] = fmaxf(x[i], 0);
            }
            """;

    private Energy() {}

    /** Prints the energy of a short signal. */
    public static void main(String[] args) {
        System.out.println(energy(new float[] {3, -1, 4, -1, 5, -9}));
    }

    private static double energy(float[] signal) {
        try (Device gpu = Device.open(0)) {
            Memory<float[]> x = gpu.upload(signal);
            gpu.compile(SOURCE, "rectify").launch(Launch.covering(signal.length), x, signal.length);
            return Blas.open(gpu).dot(x, x);
        }
    }
}

package io.github.jcudacompat.examples.facade;

import static jcuda.jcublas.JCublas2.cublasCreate;
import static jcuda.jcublas.JCublas2.cublasDestroy;
import static jcuda.jcublas.JCublas2.cublasSdot;
import static jcuda.runtime.JCuda.cudaFree;
import static jcuda.runtime.JCuda.cudaMalloc;
import static jcuda.runtime.JCuda.cudaMemcpy;

import jcuda.Pointer;
import jcuda.Sizeof;
import jcuda.compat.Device;
import jcuda.compat.Launch;
import jcuda.compat.MemcpyKind;
import jcuda.compat.Memory;
import jcuda.jcublas.JCublas2;
import jcuda.jcublas.cublasHandle;
import jcuda.runtime.JCuda;

/** The program {@code EnergyLegacy} halfway through its move: only the kernel has gone to the facade. */
public final class EnergyMixed {
    private EnergyMixed() {}

    /** Prints the energy of a short signal. */
    public static void main(String[] args) {
        System.out.println(energy(new float[] {3, -1, 4, -1, 5, -9}));
    }

    private static double energy(float[] signal) {
        JCuda.setExceptionsEnabled(true);
        JCublas2.setExceptionsEnabled(true);
        int n = signal.length;
        Pointer x = new Pointer();
        cudaMalloc(x, (long) n * Sizeof.FLOAT);
        cudaMemcpy(x, Pointer.to(signal), (long) n * Sizeof.FLOAT, MemcpyKind.HOST_TO_DEVICE.value());

        try (Device gpu = Device.current()) {
            Memory<float[]> samples = gpu.wrap(x, float[].class, n);
            gpu.compile(Energy.SOURCE, "rectify").launch(Launch.covering(n), samples, n);
        }

        cublasHandle handle = new cublasHandle();
        float[] energy = new float[1];
        cublasCreate(handle);
        cublasSdot(handle, n, x, 1, x, 1, Pointer.to(energy));
        cublasDestroy(handle);
        cudaFree(x);
        return energy[0];
    }
}

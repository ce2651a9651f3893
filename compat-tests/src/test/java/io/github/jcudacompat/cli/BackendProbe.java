package io.github.jcudacompat.cli;

import static jcuda.runtime.JCuda.cudaGetDeviceProperties;
import static jcuda.runtime.JCuda.cudaMalloc;
import static jcuda.runtime.JCuda.cudaMemcpy;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToDevice;

import java.util.List;
import jcuda.Pointer;
import jcuda.Sizeof;
import jcuda.jcublas.JCublas;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaDeviceProp;

/** Stands for a user's program: says which device it got, what that made of a small sum, and what it was given. */
public final class BackendProbe {
    private BackendProbe() {}

    public static void main(String[] args) {
        JCuda.setExceptionsEnabled(true);
        cudaDeviceProp device = new cudaDeviceProp();
        cudaGetDeviceProperties(device, 0);
        Pointer x = new Pointer();
        cudaMalloc(x, 2 * Sizeof.FLOAT);
        cudaMemcpy(x, Pointer.to(new float[] {3, 4}), 2 * Sizeof.FLOAT, cudaMemcpyHostToDevice);
        System.out.println(device.getName() + ": " + JCublas.cublasSnrm2(2, x, 1) + " " + List.of(args));
    }
}

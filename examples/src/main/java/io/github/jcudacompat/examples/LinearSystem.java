package io.github.jcudacompat.examples;

import static jcuda.jcublas.cublasOperation.CUBLAS_OP_N;
import static jcuda.jcusolver.JCusolverDn.cusolverDnCreate;
import static jcuda.jcusolver.JCusolverDn.cusolverDnDestroy;
import static jcuda.jcusolver.JCusolverDn.cusolverDnDgetrf;
import static jcuda.jcusolver.JCusolverDn.cusolverDnDgetrf_bufferSize;
import static jcuda.jcusolver.JCusolverDn.cusolverDnDgetrs;
import static jcuda.runtime.JCuda.cudaMalloc;
import static jcuda.runtime.JCuda.cudaMemcpy;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToHost;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToDevice;

import java.util.List;
import java.util.Locale;
import jcuda.Pointer;
import jcuda.Sizeof;
import jcuda.jcusolver.JCusolver;
import jcuda.jcusolver.cusolverDnHandle;
import jcuda.runtime.JCuda;

/** Solves three linear equations by LU factorisation. */
public final class LinearSystem {
    private static final int N = 3;

    private LinearSystem() {}

    public static void main(String[] args) {
        JCuda.setExceptionsEnabled(true);
        JCusolver.setExceptionsEnabled(true);
        Pointer a = upload(0, 1, 2, 1, 0, 1, 3, 1, 0);
        Pointer b = upload(11, 4, 4);
        Pointer pivots = allocate(N * Sizeof.INT);
        Pointer info = allocate(Sizeof.INT);
        cusolverDnHandle handle = new cusolverDnHandle();
        cusolverDnCreate(handle);

        int[] elements = new int[1];
        cusolverDnDgetrf_bufferSize(handle, N, N, a, N, elements);
        Pointer workspace = allocate((long) elements[0] * Sizeof.DOUBLE);
        cusolverDnDgetrf(handle, N, N, a, N, workspace, pivots, info);
        int[] zeroPivot = new int[1];
        cudaMemcpy(Pointer.to(zeroPivot), info, Sizeof.INT, cudaMemcpyDeviceToHost);
        if (zeroPivot[0] != 0) {
            throw new IllegalStateException("The matrix is singular");
        }
        cusolverDnDgetrs(handle, CUBLAS_OP_N, N, 1, a, N, pivots, b, N, info);
        double[] x = new double[N];
        cudaMemcpy(Pointer.to(x), b, N * Sizeof.DOUBLE, cudaMemcpyDeviceToHost);
        System.out.printf(Locale.ROOT, "%.2f %.2f %.2f%n", x[0], x[1], x[2]);

        cusolverDnDestroy(handle);
        List.of(a, b, pivots, info, workspace).forEach(JCuda::cudaFree);
    }

    private static Pointer upload(double... numbers) {
        long bytes = (long) numbers.length * Sizeof.DOUBLE;
        Pointer device = allocate(bytes);
        cudaMemcpy(device, Pointer.to(numbers), bytes, cudaMemcpyHostToDevice);
        return device;
    }

    private static Pointer allocate(long bytes) {
        Pointer device = new Pointer();
        cudaMalloc(device, bytes);
        return device;
    }
}

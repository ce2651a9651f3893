package io.github.jcudacompat.examples;

import static jcuda.driver.JCudaDriver.cuLaunchKernel;
import static jcuda.driver.JCudaDriver.cuModuleGetFunction;
import static jcuda.driver.JCudaDriver.cuModuleLoadData;
import static jcuda.driver.JCudaDriver.cuModuleUnload;
import static jcuda.jcublas.JCublas2.cublasCreate;
import static jcuda.jcublas.JCublas2.cublasDestroy;
import static jcuda.jcublas.JCublas2.cublasSdot;
import static jcuda.nvrtc.JNvrtc.nvrtcCompileProgram;
import static jcuda.nvrtc.JNvrtc.nvrtcCreateProgram;
import static jcuda.nvrtc.JNvrtc.nvrtcDestroyProgram;
import static jcuda.nvrtc.JNvrtc.nvrtcGetPTX;
import static jcuda.runtime.JCuda.cudaFree;
import static jcuda.runtime.JCuda.cudaMalloc;
import static jcuda.runtime.JCuda.cudaMemcpy;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToDevice;

import jcuda.Pointer;
import jcuda.Sizeof;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.driver.JCudaDriver;
import jcuda.jcublas.JCublas2;
import jcuda.jcublas.cublasHandle;
import jcuda.nvrtc.JNvrtc;
import jcuda.nvrtc.nvrtcProgram;
import jcuda.runtime.JCuda;

/**
 * Sets a signal's negative samples to zero with a kernel, and has cuBLAS sum the squares. The facade's examples have
 * the same program in mixed form and in facade form.
 */
public final class EnergyLegacy {
    private static final String SOURCE = """
            extern "C" __global__ void rectify(float* x, int n) {
                int i = blockIdx.x * blockDim.x + threadIdx.x;
                if (i < n) x[i] = fmaxf(x[i], 0);
            }
            """;

    private EnergyLegacy() {}

    /** Prints the energy of a short signal. */
    public static void main(String[] args) {
        System.out.println(energy(new float[] {3, -1, 4, -1, 5, -9}));
    }

    private static double energy(float[] signal) {
        JCuda.setExceptionsEnabled(true);
        JCudaDriver.setExceptionsEnabled(true);
        JNvrtc.setExceptionsEnabled(true);
        JCublas2.setExceptionsEnabled(true);
        int n = signal.length;
        Pointer x = new Pointer();
        cudaMalloc(x, (long) n * Sizeof.FLOAT);
        cudaMemcpy(x, Pointer.to(signal), (long) n * Sizeof.FLOAT, cudaMemcpyHostToDevice);

        nvrtcProgram program = new nvrtcProgram();
        String[] ptx = new String[1];
        nvrtcCreateProgram(program, SOURCE, "rectify.cu", 0, new String[0], new String[0]);
        nvrtcCompileProgram(program, 0, new String[0]);
        nvrtcGetPTX(program, ptx);
        nvrtcDestroyProgram(program);
        CUmodule module = new CUmodule();
        CUfunction rectify = new CUfunction();
        cuModuleLoadData(module, ptx[0]);
        cuModuleGetFunction(rectify, module, "rectify");
        Pointer parameters = Pointer.to(Pointer.to(x), Pointer.to(new int[] {n}));
        cuLaunchKernel(rectify, (n + 255) / 256, 1, 1, 256, 1, 1, 0, null, parameters, null);

        cublasHandle handle = new cublasHandle();
        float[] energy = new float[1];
        cublasCreate(handle);
        cublasSdot(handle, n, x, 1, x, 1, Pointer.to(energy));
        cublasDestroy(handle);
        cuModuleUnload(module);
        cudaFree(x);
        return energy[0];
    }
}

package io.github.jcudacompat.benchmarks.kernels;

import static jcuda.driver.JCudaDriver.cuCtxCreate;
import static jcuda.driver.JCudaDriver.cuCtxSynchronize;
import static jcuda.driver.JCudaDriver.cuDeviceGet;
import static jcuda.driver.JCudaDriver.cuInit;
import static jcuda.driver.JCudaDriver.cuLaunchKernel;
import static jcuda.driver.JCudaDriver.cuMemAlloc;
import static jcuda.driver.JCudaDriver.cuMemcpyDtoH;
import static jcuda.driver.JCudaDriver.cuMemcpyHtoD;
import static jcuda.driver.JCudaDriver.cuModuleGetFunction;
import static jcuda.driver.JCudaDriver.cuModuleLoadData;
import static jcuda.nvrtc.JNvrtc.nvrtcCompileProgram;
import static jcuda.nvrtc.JNvrtc.nvrtcCreateProgram;
import static jcuda.nvrtc.JNvrtc.nvrtcDestroyProgram;
import static jcuda.nvrtc.JNvrtc.nvrtcGetPTX;

import jcuda.Pointer;
import jcuda.Sizeof;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdevice;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.driver.JCudaDriver;
import jcuda.nvrtc.JNvrtc;
import jcuda.nvrtc.nvrtcProgram;

/** The legacy calls that these programs need. What they make lasts as long as the context. */
final class Driver {
    private Driver() {}

    static CUcontext start() {
        JCudaDriver.setExceptionsEnabled(true);
        cuInit(0);
        CUdevice device = new CUdevice();
        cuDeviceGet(device, 0);
        CUcontext context = new CUcontext();
        cuCtxCreate(context, 0, device);
        return context;
    }

    static String compile(String source) {
        JNvrtc.setExceptionsEnabled(true);
        nvrtcProgram program = new nvrtcProgram();
        nvrtcCreateProgram(program, source, "kernels.cu", 0, null, null);
        nvrtcCompileProgram(program, 0, null);
        String[] ptx = new String[1];
        nvrtcGetPTX(program, ptx);
        nvrtcDestroyProgram(program);
        return ptx[0];
    }

    static CUfunction load(String ptx, String name) {
        CUmodule module = new CUmodule();
        cuModuleLoadData(module, ptx);
        CUfunction kernel = new CUfunction();
        cuModuleGetFunction(kernel, module, name);
        return kernel;
    }

    /** Runs a kernel on a row or a square of threads, and waits for it. */
    static void run(CUfunction kernel, boolean square, int threads, int block, Pointer parameters) {
        int blocks = threads / block;
        cuLaunchKernel(kernel, blocks, square ? blocks : 1, 1, block, square ? block : 1, 1, 0, null, parameters, null);
        cuCtxSynchronize();
    }

    static CUdeviceptr upload(float[] values) {
        CUdeviceptr memory = new CUdeviceptr();
        cuMemAlloc(memory, (long) values.length * Sizeof.FLOAT);
        cuMemcpyHtoD(memory, Pointer.to(values), (long) values.length * Sizeof.FLOAT);
        return memory;
    }

    static float[] download(CUdeviceptr memory, int length) {
        float[] values = new float[length];
        cuMemcpyDtoH(Pointer.to(values), memory, (long) length * Sizeof.FLOAT);
        return values;
    }
}

package io.github.jcudacompat.benchmarks.contenders;

import static jcuda.driver.JCudaDriver.cuLaunchKernel;
import static jcuda.driver.JCudaDriver.cuModuleGetFunction;
import static jcuda.driver.JCudaDriver.cuModuleLoadData;
import static jcuda.jcublas.JCublas2.cublasCreate;
import static jcuda.jcublas.JCublas2.cublasSaxpy;
import static jcuda.jcublas.JCublas2.cublasSetPointerMode;
import static jcuda.jcublas.JCublas2.cublasSgemm;
import static jcuda.jcublas.cublasOperation.CUBLAS_OP_N;
import static jcuda.jcublas.cublasPointerMode.CUBLAS_POINTER_MODE_HOST;
import static jcuda.runtime.JCuda.cudaDeviceSynchronize;
import static jcuda.runtime.JCuda.cudaFree;
import static jcuda.runtime.JCuda.cudaGetDevice;
import static jcuda.runtime.JCuda.cudaMalloc;
import static jcuda.runtime.JCuda.cudaMemcpy;
import static jcuda.runtime.JCuda.cudaSetDevice;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToHost;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToDevice;

import java.nio.FloatBuffer;
import jcuda.Pointer;
import jcuda.Sizeof;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.driver.JCudaDriver;
import jcuda.jcublas.JCublas2;
import jcuda.jcublas.cublasHandle;
import jcuda.runtime.JCuda;

/** JCuda's API. This bytecode runs on our jars, and through {@link UpstreamLoader} on JCuda's. */
final class LegacyApi implements Contender.Thin {
    private final float[][] host;
    private final Pointer[] device;
    private final int length;
    private final long bytes;
    private final int[] ordinal = {-1};

    /** Made on first use, because a process that only copies should not wait for it. */
    private static final class Shared {
        static final cublasHandle BLAS = new cublasHandle();
        static final CUfunction KERNEL = new CUfunction();

        static {
            JCublas2.setExceptionsEnabled(true);
            JCudaDriver.setExceptionsEnabled(true);
            cublasCreate(BLAS);
            CUmodule module = new CUmodule();
            cuModuleLoadData(module, AxpyKernel.PTX);
            cuModuleGetFunction(KERNEL, module, AxpyKernel.NAME);
        }

        private Shared() {}
    }

    LegacyApi(int operands, int length) {
        this.host = new float[operands][length];
        this.device = new Pointer[operands];
        this.length = length;
        this.bytes = (long) length * Sizeof.FLOAT;
        JCuda.setExceptionsEnabled(true);
        cudaSetDevice(0);
        for (int operand = 0; operand < operands; operand++) {
            device[operand] = new Pointer();
            cudaMalloc(device[operand], bytes);
        }
    }

    @Override
    public FloatBuffer host(int operand) {
        return FloatBuffer.wrap(host[operand]);
    }

    @Override
    public void upload(int operand) {
        cudaMemcpy(device[operand], Pointer.to(host[operand]), bytes, cudaMemcpyHostToDevice);
    }

    @Override
    public void download(int operand) {
        cudaMemcpy(Pointer.to(host[operand]), device[operand], bytes, cudaMemcpyDeviceToHost);
    }

    @Override
    public void getDevice(int times) {
        for (int i = 0; i < times; i++) {
            cudaGetDevice(ordinal);
        }
        if (ordinal[0] != 0) {
            throw new IllegalStateException("The device is " + ordinal[0]);
        }
    }

    @Override
    public void setPointerMode(int times) {
        for (int i = 0; i < times; i++) {
            cublasSetPointerMode(Shared.BLAS, CUBLAS_POINTER_MODE_HOST);
        }
    }

    @Override
    public void launch(int times) {
        for (int i = 0; i < times; i++) {
            Pointer parameters =
                    Pointer.to(Pointer.to(new int[] {length}), scalar(1), Pointer.to(device[0]), Pointer.to(device[1]));
            cuLaunchKernel(Shared.KERNEL, 1, 1, 1, length, 1, 1, 0, null, parameters, null);
        }
    }

    @Override
    public void saxpy(int times) {
        for (int i = 0; i < times; i++) {
            cublasSaxpy(Shared.BLAS, length, scalar(1), device[0], 1, device[1], 1);
        }
    }

    @Override
    public void sgemm(int n, int times) {
        Pointer a = device[0];
        Pointer b = device[1];
        Pointer c = device[2];
        for (int i = 0; i < times; i++) {
            cublasSgemm(Shared.BLAS, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, scalar(1), a, n, b, n, scalar(0), c, n);
        }
    }

    @Override
    public void synchronize() {
        cudaDeviceSynchronize();
    }

    @Override
    public void close() {
        for (Pointer operand : device) {
            cudaFree(operand);
        }
    }

    private static Pointer scalar(float value) {
        return Pointer.to(new float[] {value});
    }
}

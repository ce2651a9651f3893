package io.github.jcudacompat.benchmarks.contenders;

import java.nio.FloatBuffer;
import org.bytedeco.cuda.cublas.cublasContext;
import org.bytedeco.cuda.cudart.CUfunc_st;
import org.bytedeco.cuda.cudart.CUmod_st;
import org.bytedeco.cuda.global.cublas;
import org.bytedeco.cuda.global.cudart;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.javacpp.IntPointer;
import org.bytedeco.javacpp.LongPointer;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.PointerPointer;

/**
 * JavaCPP's CUDA preset, at its best: all native arguments are made once. Its {@code cudaMemcpy} takes no array, so the
 * data passes through pinned memory of the array's size.
 */
final class JavaCpp implements Contender.Thin {
    private static final cublasContext BLAS = new cublasContext();
    private static final CUfunc_st KERNEL = new CUfunc_st();

    static {
        Statuses.check(cudart.cudaSetDevice(0));
        Statuses.check(cublas.cublasCreate_v2(BLAS));
        CUmod_st module = new CUmod_st();
        Statuses.check(cudart.cuModuleLoadData(module, new BytePointer(AxpyKernel.PTX)));
        Statuses.check(cudart.cuModuleGetFunction(KERNEL, module, AxpyKernel.NAME));
    }

    private final float[][] host;
    private final FloatPointer[] pinned;
    private final FloatPointer[] device;
    private final int length;
    private final long bytes;
    private final FloatPointer one = new FloatPointer(new float[] {1});
    private final FloatPointer zero = new FloatPointer(new float[] {0});
    private final IntPointer ordinal = new IntPointer(new int[] {-1});

    JavaCpp(int operands, int length) {
        this.host = new float[operands][length];
        this.pinned = new FloatPointer[operands];
        this.device = new FloatPointer[operands];
        this.length = length;
        this.bytes = (long) length * Float.BYTES;
        Statuses.check(cudart.cudaSetDevice(0));
        for (int operand = 0; operand < operands; operand++) {
            pinned[operand] = new FloatPointer();
            device[operand] = new FloatPointer();
            Statuses.check(cudart.cudaMallocHost(pinned[operand], bytes));
            Statuses.check(cudart.cudaMalloc(device[operand], bytes));
        }
    }

    @Override
    public FloatBuffer host(int operand) {
        return FloatBuffer.wrap(host[operand]);
    }

    @Override
    public void upload(int operand) {
        pinned[operand].put(host[operand]);
        Statuses.check(cudart.cudaMemcpy(device[operand], pinned[operand], bytes, cudart.cudaMemcpyHostToDevice));
    }

    @Override
    public void download(int operand) {
        Statuses.check(cudart.cudaMemcpy(pinned[operand], device[operand], bytes, cudart.cudaMemcpyDeviceToHost));
        pinned[operand].get(host[operand]);
    }

    @Override
    public void getDevice(int times) {
        for (int i = 0; i < times; i++) {
            Statuses.check(cudart.cudaGetDevice(ordinal));
        }
        Statuses.check(ordinal.get());
    }

    @Override
    public void setPointerMode(int times) {
        for (int i = 0; i < times; i++) {
            Statuses.check(cublas.cublasSetPointerMode_v2(BLAS, cublas.CUBLAS_POINTER_MODE_HOST));
        }
    }

    @Override
    public void launch(int times) {
        try (IntPointer n = new IntPointer(new int[] {length});
                LongPointer x = new LongPointer(new long[] {device[0].address()});
                LongPointer y = new LongPointer(new long[] {device[1].address()});
                PointerPointer<Pointer> parameters = new PointerPointer<>(n, one, x, y)) {
            for (int i = 0; i < times; i++) {
                Statuses.check(cudart.cuLaunchKernel(KERNEL, 1, 1, 1, length, 1, 1, 0, null, parameters, null));
            }
        }
    }

    @Override
    public void saxpy(int times) {
        for (int i = 0; i < times; i++) {
            Statuses.check(cublas.cublasSaxpy_v2(BLAS, length, one, device[0], 1, device[1], 1));
        }
    }

    @Override
    public void sgemm(int n, int times) {
        int plain = cublas.CUBLAS_OP_N;
        for (int i = 0; i < times; i++) {
            Statuses.check(cublas.cublasSgemm_v2(
                    BLAS, plain, plain, n, n, n, one, device[0], n, device[1], n, zero, device[2], n));
        }
    }

    @Override
    public void synchronize() {
        Statuses.check(cudart.cudaDeviceSynchronize());
    }

    @Override
    public void close() {
        for (int operand = 0; operand < device.length; operand++) {
            Statuses.check(cudart.cudaFreeHost(pinned[operand]));
            Statuses.check(cudart.cudaFree(device[operand]));
        }
    }
}

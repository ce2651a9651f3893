package io.github.jcudacompat.benchmarks.contenders;

import java.nio.FloatBuffer;
import java.util.List;
import java.util.stream.Stream;
import jcuda.compat.Device;
import jcuda.compat.Kernel;
import jcuda.compat.Launch;
import jcuda.compat.Memory;
import jcuda.compat.blas.Blas;
import jcuda.compat.blas.Matrix;

/** Our typed facade. */
final class Facade implements Contender {
    private static final Device GPU = Device.open(0);
    private static final Blas BLAS = Blas.open(GPU);
    private static final Kernel KERNEL = GPU.load(AxpyKernel.PTX, AxpyKernel.NAME);

    private final float[][] host;
    private final List<Memory<float[]>> device;
    private final int length;

    Facade(int operands, int length) {
        this.host = new float[operands][length];
        this.device = Stream.generate(() -> GPU.allocate(float[].class, length))
                .limit(operands)
                .toList();
        this.length = length;
    }

    @Override
    public FloatBuffer host(int operand) {
        return FloatBuffer.wrap(host[operand]);
    }

    @Override
    public void upload(int operand) {
        device.get(operand).copyFrom(host[operand]);
    }

    /** The facade's copies are complete when they return. */
    @Override
    public void uploadAndWait(int operand) {
        upload(operand);
    }

    @Override
    public void download(int operand) {
        device.get(operand).copyTo(host[operand]);
    }

    @Override
    public void launch(int times) {
        for (int i = 0; i < times; i++) {
            KERNEL.launch(Launch.of(1, length), length, 1f, device.get(0), device.get(1));
        }
    }

    @Override
    public void saxpy(int times) {
        for (int i = 0; i < times; i++) {
            BLAS.axpy(1, device.get(0), device.get(1));
        }
    }

    @Override
    public void sgemm(int n, int times) {
        Matrix<float[]> a = Matrix.columnMajor(device.get(0), n, n);
        Matrix<float[]> b = Matrix.columnMajor(device.get(1), n, n);
        Matrix<float[]> c = Matrix.columnMajor(device.get(2), n, n);
        for (int i = 0; i < times; i++) {
            BLAS.gemm(1, a, b, 0, c);
        }
    }

    @Override
    public void synchronize() {
        GPU.synchronize();
    }

    @Override
    public void close() {
        device.forEach(Memory::close);
    }
}

package io.github.jcudacompat.nd4j.internal;

import static io.github.jcudacompat.nd4j.internal.Workspace.blas;

import io.github.jcudacompat.nd4j.internal.ElementType.Scalar;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import jcuda.Pointer;
import jcuda.jcublas.JCublas2;
import jcuda.jcublas.cublasHandle;
import org.nd4j.linalg.api.buffer.DataBuffer;
import org.nd4j.linalg.api.complex.IComplexNDArray;
import org.nd4j.linalg.api.complex.IComplexNumber;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.jcublas.blas.JcublasLevel1;

/** Operations on vectors. Those that nd4j does not support still throw. */
final class CublasLevel1 extends JcublasLevel1 {
    private interface Reduction {
        int call(cublasHandle handle, int n, Pointer x, int incx, Pointer result);
    }

    private interface Dot {
        int call(cublasHandle handle, int n, Pointer x, int incx, Pointer y, int incy, Pointer result);
    }

    private interface Axpy {
        int call(cublasHandle handle, int n, Pointer alpha, Pointer x, int incx, Pointer y, int incy);
    }

    private interface Scal {
        int call(cublasHandle handle, int n, Pointer alpha, Pointer x, int incx);
    }

    @Override
    public double dot(int n, double unused, INDArray x, INDArray y) {
        return dot(paired(x, y).first(n), whole(y).first(n));
    }

    @Override
    public double dot(int n, DataBuffer x, int offsetX, int strideX, DataBuffer y, int offsetY, int strideY) {
        return dot(Operand.of(n, x, offsetX, strideX), Operand.of(n, y, offsetY, strideY));
    }

    private static double dot(Operand x, Operand y) {
        y.requireType(x.type);
        Dot dot =
                x.type.choose(JCublas2::cublasSdot, JCublas2::cublasDdot, JCublas2::cublasCdotu, JCublas2::cublasZdotu);
        ByteBuffer result = result();
        Workspace.run(
                work -> blas(dot.call(work.handle, x.count, work.upload(x), 1, work.upload(y), 1, Pointer.to(result))));
        return x.type.get(result, 0);
    }

    @Override
    public double nrm2(INDArray array) {
        Operand x = whole(array);
        Reduction nrm2 = x.type.choose(
                JCublas2::cublasSnrm2, JCublas2::cublasDnrm2, JCublas2::cublasScnrm2, JCublas2::cublasDznrm2);
        return x.type.get(reduce(nrm2, x), 0);
    }

    @Override
    public double asum(INDArray x) {
        return asum(whole(x));
    }

    @Override
    public double asum(int n, DataBuffer x, int offset, int stride) {
        return asum(Operand.of(n, x, offset, stride));
    }

    private static double asum(Operand x) {
        Reduction asum = x.type.choose(
                JCublas2::cublasSasum, JCublas2::cublasDasum, JCublas2::cublasScasum, JCublas2::cublasDzasum);
        return x.type.get(reduce(asum, x), 0);
    }

    @Override
    public int iamax(INDArray x) {
        return iamax(whole(x));
    }

    @Override
    public int iamax(IComplexNDArray x) {
        return iamax(whole(x));
    }

    @Override
    public int iamax(int n, INDArray x, int stride) {
        return iamax(Operand.of(n, x.data(), x.offset(), stride));
    }

    @Override
    public int iamax(int n, DataBuffer x, int offset, int stride) {
        return iamax(Operand.of(n, x, offset, stride));
    }

    private static int iamax(Operand x) {
        Reduction iamax = x.type.choose(
                JCublas2::cublasIsamax, JCublas2::cublasIdamax, JCublas2::cublasIcamax, JCublas2::cublasIzamax);
        return reduce(iamax, x).getInt(0) - 1;
    }

    @Override
    public void swap(INDArray x, INDArray y) {
        swap(paired(x, y), whole(y).first(x.length()));
    }

    @Override
    public void swap(IComplexNDArray x, IComplexNDArray y) {
        swap(paired(x, y), whole(y).first(x.length()));
    }

    private static void swap(Operand x, Operand y) {
        ByteBuffer saved = ByteBuffer.allocate(x.bytes()).put(x.read());
        copy(y, x);
        y.write(saved);
    }

    @Override
    public void copy(INDArray x, INDArray y) {
        copy(paired(x, y), whole(y).first(x.length()));
    }

    @Override
    public void copy(IComplexNDArray x, IComplexNDArray y) {
        copy(paired(x, y), whole(y).first(x.length()));
    }

    @Override
    public void copy(int n, DataBuffer x, int offsetX, int strideX, DataBuffer y, int offsetY, int strideY) {
        copy(Operand.of(n, x, offsetX, strideX), Operand.of(n, y, offsetY, strideY));
    }

    /** Both are in the host's memory, so the device has nothing to add. */
    private static void copy(Operand x, Operand y) {
        y.requireType(x.type).write(x.read());
    }

    @Override
    public void axpy(int n, double alpha, INDArray x, INDArray y) {
        axpy(Scalar.of(alpha), paired(x, y).first(n), whole(y).first(n));
    }

    @Override
    public void axpy(int n, IComplexNumber alpha, IComplexNDArray x, IComplexNDArray y) {
        axpy(Scalar.of(alpha), paired(x, y).first(n), whole(y).first(n));
    }

    @Override
    public void axpy(
            int n, double alpha, DataBuffer x, int offsetX, int strideX, DataBuffer y, int offsetY, int strideY) {
        axpy(Scalar.of(alpha), Operand.of(n, x, offsetX, strideX), Operand.of(n, y, offsetY, strideY));
    }

    private static void axpy(Scalar alpha, Operand x, Operand y) {
        y.requireType(x.type);
        Axpy axpy = x.type.choose(
                JCublas2::cublasSaxpy, JCublas2::cublasDaxpy, JCublas2::cublasCaxpy, JCublas2::cublasZaxpy);
        Workspace.run(work -> {
            Pointer sum = work.upload(y);
            blas(axpy.call(work.handle, x.count, alpha.as(x.type), work.upload(x), 1, sum, 1));
            work.download(sum, y);
        });
    }

    @Override
    public void scal(int n, double alpha, INDArray x) {
        scal(Scalar.of(alpha), whole(x).first(n));
    }

    @Override
    public void scal(int n, IComplexNumber alpha, IComplexNDArray x) {
        scal(Scalar.of(alpha), whole(x).first(n));
    }

    private static void scal(Scalar alpha, Operand x) {
        Scal scal = x.type.choose(
                JCublas2::cublasSscal, JCublas2::cublasDscal, JCublas2::cublasCscal, JCublas2::cublasZscal);
        Workspace.run(work -> {
            Pointer product = work.upload(x);
            blas(scal.call(work.handle, x.count, alpha.as(x.type), product, 1));
            work.download(product, x);
        });
    }

    private static ByteBuffer reduce(Reduction reduction, Operand x) {
        ByteBuffer result = result();
        Workspace.run(work -> blas(reduction.call(work.handle, x.count, work.upload(x), 1, Pointer.to(result))));
        return result;
    }

    private static ByteBuffer result() {
        return ByteBuffer.allocate(ElementType.COMPLEX_DOUBLE.bytes()).order(ByteOrder.nativeOrder());
    }

    private static Operand whole(INDArray array) {
        return Operand.of(array, array.ordering());
    }

    /** Arrays of one shape are paired by their indices, and others in the order in which each is stored. */
    private static Operand paired(INDArray array, INDArray other) {
        return Arrays.equals(array.shape(), other.shape()) ? Operand.of(array, other.ordering()) : whole(array);
    }
}

package io.github.jcudacompat.nd4j.internal;

import static io.github.jcudacompat.nd4j.internal.Workspace.blas;
import static jcuda.jcublas.cublasOperation.CUBLAS_OP_N;
import static jcuda.jcublas.cublasOperation.CUBLAS_OP_T;

import io.github.jcudacompat.nd4j.internal.ElementType.Scalar;
import jcuda.Pointer;
import jcuda.jcublas.JCublas2;
import jcuda.jcublas.cublasHandle;
import org.nd4j.linalg.api.complex.IComplexNDArray;
import org.nd4j.linalg.api.complex.IComplexNumber;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.jcublas.blas.JcublasLevel2;

/** A matrix times a vector. The letters that nd4j passes only repeat how its arrays are stored, so none is read. */
final class CublasLevel2 extends JcublasLevel2 {
    private interface Gemv {
        int call(
                cublasHandle handle,
                int operation,
                int m,
                int n,
                Pointer alpha,
                Pointer a,
                int lda,
                Pointer x,
                int incx,
                Pointer beta,
                Pointer y,
                int incy);
    }

    @Override
    public void gemv(char order, char transpose, double alpha, INDArray a, INDArray x, double beta, INDArray y) {
        multiply(Scalar.of(alpha), a, x, Scalar.of(beta), y);
    }

    @Override
    public void gemv(
            char order,
            char transpose,
            IComplexNumber alpha,
            IComplexNDArray a,
            IComplexNDArray x,
            IComplexNumber beta,
            IComplexNDArray y) {
        multiply(Scalar.of(alpha), a, x, Scalar.of(beta), y);
    }

    private static void multiply(Scalar alpha, INDArray matrix, INDArray vector, Scalar beta, INDArray result) {
        Operand a = Operand.of(matrix, matrix.ordering());
        Operand x =
                Operand.of(vector, vector.ordering()).first(matrix.columns()).requireType(a.type);
        Operand y = Operand.of(result, result.ordering()).first(matrix.rows()).requireType(a.type);
        // To cuBLAS, a matrix that is stored by rows is the transpose.
        boolean byRows = matrix.ordering() == 'c';
        int m = byRows ? x.count : y.count;
        int n = byRows ? y.count : x.count;
        Gemv gemv = a.type.choose(
                JCublas2::cublasSgemv, JCublas2::cublasDgemv, JCublas2::cublasCgemv, JCublas2::cublasZgemv);
        Workspace.run(work -> {
            Pointer product = beta.isZero() ? work.allocate(y.bytes()) : work.upload(y);
            blas(gemv.call(
                    work.handle,
                    byRows ? CUBLAS_OP_T : CUBLAS_OP_N,
                    m,
                    n,
                    alpha.as(a.type),
                    work.upload(a),
                    m,
                    work.upload(x),
                    1,
                    beta.as(a.type),
                    product,
                    1));
            work.download(product, y);
        });
    }
}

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
import org.nd4j.linalg.jcublas.blas.JcublasLevel3;

/** A matrix times a matrix. The letters that nd4j passes only repeat how its arrays are stored, so none is read. */
final class CublasLevel3 extends JcublasLevel3 {
    private interface Gemm {
        int call(
                cublasHandle handle,
                int operationA,
                int operationB,
                int m,
                int n,
                int k,
                Pointer alpha,
                Pointer a,
                int lda,
                Pointer b,
                int ldb,
                Pointer beta,
                Pointer c,
                int ldc);
    }

    /** A factor of the product, with its sizes after any transposition. */
    private record Factor(Operand elements, int rows, int columns, int operation, int leadingDimension) {
        static Factor of(INDArray matrix, boolean transposed) {
            // To cuBLAS, a matrix that is stored by rows is the transpose. nd4j packs a view by rows, and the order
            // decides the rounding.
            boolean byRows =
                    matrix.ordering() == 'c' || !Operand.of(matrix, 'f').isDense();
            return new Factor(
                    Operand.of(matrix, byRows ? 'c' : 'f'),
                    transposed ? matrix.columns() : matrix.rows(),
                    transposed ? matrix.rows() : matrix.columns(),
                    byRows == transposed ? CUBLAS_OP_N : CUBLAS_OP_T,
                    byRows ? matrix.columns() : matrix.rows());
        }
    }

    @Override
    public void gemm(
            char order,
            char transposeA,
            char transposeB,
            double alpha,
            INDArray a,
            INDArray b,
            double beta,
            INDArray c) {
        gemm(a, b, c, false, false, alpha, beta);
    }

    @Override
    public void gemm(
            INDArray a, INDArray b, INDArray c, boolean transposeA, boolean transposeB, double alpha, double beta) {
        multiply(Scalar.of(alpha), Factor.of(a, transposeA), Factor.of(b, transposeB), Scalar.of(beta), c);
    }

    @Override
    public void gemm(
            char order,
            char transposeA,
            char transposeB,
            IComplexNumber alpha,
            IComplexNDArray a,
            IComplexNDArray b,
            IComplexNumber beta,
            IComplexNDArray c) {
        multiply(Scalar.of(alpha), Factor.of(a, false), Factor.of(b, false), Scalar.of(beta), c);
    }

    private static void multiply(Scalar alpha, Factor a, Factor b, Scalar beta, INDArray result) {
        if (a.columns() != b.rows() || a.rows() != result.rows() || b.columns() != result.columns()) {
            throw new IllegalArgumentException("%d x %d times %d x %d is not a matrix of %d x %d"
                    .formatted(a.rows(), a.columns(), b.rows(), b.columns(), result.rows(), result.columns()));
        }
        ElementType type = a.elements().type;
        b.elements().requireType(type);
        Operand c = Operand.of(result, 'f').requireType(type);
        Gemm gemm =
                type.choose(JCublas2::cublasSgemm, JCublas2::cublasDgemm, JCublas2::cublasCgemm, JCublas2::cublasZgemm);
        Workspace.run(work -> {
            Pointer product = beta.isZero() ? work.allocate(c.bytes()) : work.upload(c);
            blas(gemm.call(
                    work.handle,
                    a.operation(),
                    b.operation(),
                    a.rows(),
                    b.columns(),
                    a.columns(),
                    alpha.as(type),
                    work.upload(a.elements()),
                    a.leadingDimension(),
                    work.upload(b.elements()),
                    b.leadingDimension(),
                    beta.as(type),
                    product,
                    a.rows()));
            work.download(product, c);
        });
    }
}

package jcuda.compat.sparse.internal.rebuilt;

import static jcuda.jcusparse.cusparseFillMode.CUSPARSE_FILL_MODE_LOWER;
import static jcuda.jcusparse.cusparseMatrixType.CUSPARSE_MATRIX_TYPE_HERMITIAN;
import static jcuda.jcusparse.cusparseMatrixType.CUSPARSE_MATRIX_TYPE_SYMMETRIC;
import static jcuda.jcusparse.cusparseOperation.CUSPARSE_OPERATION_NON_TRANSPOSE;
import static jcuda.jcusparse.cusparseOrder.CUSPARSE_ORDER_COL;
import static jcuda.jcusparse.cusparseOrder.CUSPARSE_ORDER_ROW;
import static jcuda.jcusparse.cusparseSpMMAlg.CUSPARSE_SPMM_ALG_DEFAULT;
import static jcuda.jcusparse.cusparseSpMVAlg.CUSPARSE_SPMV_ALG_DEFAULT;

import jcuda.compat.internal.shape.Shape;

/** The old products of a sparse matrix and a dense operand. */
public final class DenseProducts {
    private DenseProducts() {}

    public static int csrmv(
            int type,
            long handle,
            int transA,
            int m,
            int n,
            int nnz,
            long alpha,
            long descrA,
            long values,
            long offsets,
            long indices,
            long x,
            long beta,
            long y) {
        return Steps.run(handle, steps -> {
            int symmetry = steps.matrixType(descrA);
            boolean transposed = Steps.transposes(transA);
            Csr a = new Csr(type, m, n, nnz, steps.api.cusparseGetMatIndexBase(descrA), offsets, indices, values);
            if (m == 0 || n == 0) {
                return;
            }
            if (symmetry == CUSPARSE_MATRIX_TYPE_SYMMETRIC || symmetry == CUSPARSE_MATRIX_TYPE_HERMITIAN) {
                boolean lower = steps.api.cusparseGetMatFillMode(descrA) == CUSPARSE_FILL_MODE_LOWER;
                a = HostRewrites.mirror(steps, a, lower, symmetry == CUSPARSE_MATRIX_TYPE_HERMITIAN);
            }
            int operation = Steps.operationFor(type, transA);
            long matrix = a.read(steps).describe(steps);
            int inner = transposed ? m : n;
            int rows = transposed ? n : m;
            long in = steps.vector(type, inner, steps.aligned.read(x, Steps.bytes(type, inner)));
            long out = steps.vector(type, rows, steps.aligned.updated(y, Shape.linear(Steps.bytes(type, rows))));
            long workspace = steps.workspace(size -> steps.api.cusparseSpMV_bufferSize(
                    handle, operation, alpha, matrix, in, beta, out, type, CUSPARSE_SPMV_ALG_DEFAULT, size));
            Steps.check(steps.api.cusparseSpMV(
                    handle, operation, alpha, matrix, in, beta, out, type, CUSPARSE_SPMV_ALG_DEFAULT, workspace));
        });
    }

    public static int csrmm(
            int type,
            long handle,
            int transA,
            int m,
            int n,
            int k,
            int nnz,
            long alpha,
            long descrA,
            long values,
            long offsets,
            long indices,
            long b,
            int ldb,
            long beta,
            long c,
            int ldc) {
        return csrmm2(
                type,
                handle,
                transA,
                CUSPARSE_OPERATION_NON_TRANSPOSE,
                m,
                n,
                k,
                nnz,
                alpha,
                descrA,
                values,
                offsets,
                indices,
                b,
                ldb,
                beta,
                c,
                ldc);
    }

    /** A has m rows and k columns before its operation. */
    public static int csrmm2(
            int type,
            long handle,
            int transA,
            int transB,
            int m,
            int n,
            int k,
            int nnz,
            long alpha,
            long descrA,
            long values,
            long offsets,
            long indices,
            long b,
            int ldb,
            long beta,
            long c,
            int ldc) {
        return Steps.run(handle, steps -> {
            Csr a = new Csr(type, m, k, nnz, steps.baseOfGeneral(descrA), offsets, indices, values);
            int rows = Steps.transposes(transA) ? k : m;
            int inner = Steps.transposes(transA) ? m : k;
            int rowsOfB = Steps.transposes(transB) ? n : inner;
            int colsOfB = Steps.transposes(transB) ? inner : n;
            Steps.requireSizes(n);
            Steps.requireLeading("ldb", ldb, rowsOfB);
            Steps.requireLeading("ldc", ldc, rows);
            if (m > 0 && n > 0 && k > 0) {
                long right = steps.operand(type, rowsOfB, colsOfB, ldb, b, CUSPARSE_ORDER_COL);
                long result = steps.result(type, rows, n, ldc, c, CUSPARSE_ORDER_COL);
                multiply(steps, transA, transB, alpha, a, right, beta, result);
            }
        });
    }

    /** Read by rows, all three matrices are their transposes, and the sparse one comes first. */
    public static int gemmi(
            int type,
            long handle,
            int m,
            int n,
            int k,
            int nnz,
            long alpha,
            long a,
            int lda,
            long values,
            long offsets,
            long indices,
            long beta,
            long c,
            int ldc) {
        return Steps.run(handle, steps -> {
            Csr b = new Csr(type, n, k, nnz, 0, offsets, indices, values);
            Steps.requireSizes(m);
            Steps.requireLeading("lda", lda, m);
            Steps.requireLeading("ldc", ldc, m);
            if (m > 0 && n > 0 && k > 0) {
                long right = steps.operand(type, k, m, lda, a, CUSPARSE_ORDER_ROW);
                long result = steps.result(type, n, m, ldc, c, CUSPARSE_ORDER_ROW);
                multiply(
                        steps,
                        CUSPARSE_OPERATION_NON_TRANSPOSE,
                        CUSPARSE_OPERATION_NON_TRANSPOSE,
                        alpha,
                        b,
                        right,
                        beta,
                        result);
            }
        });
    }

    private static void multiply(
            Steps steps, int transA, int transB, long alpha, Csr sparse, long b, long beta, long c) {
        int type = sparse.type();
        int opA = Steps.operationFor(type, transA);
        int opB = Steps.operationFor(type, transB);
        long a = sparse.read(steps).describe(steps);
        long workspace = steps.workspace(size -> steps.api.cusparseSpMM_bufferSize(
                steps.handle, opA, opB, alpha, a, b, beta, c, type, CUSPARSE_SPMM_ALG_DEFAULT, size));
        Steps.check(steps.api.cusparseSpMM(
                steps.handle, opA, opB, alpha, a, b, beta, c, type, CUSPARSE_SPMM_ALG_DEFAULT, workspace));
    }
}

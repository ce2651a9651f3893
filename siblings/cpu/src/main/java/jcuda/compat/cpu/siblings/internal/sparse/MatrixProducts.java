package jcuda.compat.cpu.siblings.internal.sparse;

import static jcuda.jcusparse.cusparseOperation.CUSPARSE_OPERATION_NON_TRANSPOSE;

import jcuda.compat.cpu.internal.dispatch.Implements;
import jcuda.compat.cpu.internal.dispatch.StatusException;
import jcuda.compat.cpu.siblings.internal.call.Call;
import jcuda.compat.cpu.siblings.internal.call.Element;
import jcuda.compat.cpu.siblings.internal.call.Values;

/** The products that have a dense operand. */
final class MatrixProducts {
    private MatrixProducts() {}

    @Implements("cusparseSpMV")
    static void timesVector(
            Call call,
            int operation,
            long alpha,
            long a,
            long x,
            long beta,
            long y,
            int type,
            int algorithm,
            long workspace) {
        timesMatrix(
                call, operation, CUSPARSE_OPERATION_NON_TRANSPOSE, alpha, a, x, beta, y, type, algorithm, workspace);
    }

    @Implements("cusparseSpMM")
    static void timesMatrix(
            Call call,
            int opA,
            int opB,
            long alpha,
            long a,
            long b,
            long beta,
            long c,
            int type,
            int algorithm,
            long workspace) {
        SparseOperand left = SparseOperand.of(a);
        DenseOperand right = DenseOperand.of(b);
        DenseOperand result = DenseOperand.of(c);
        Values factor = call.scalar("alpha", Element.of(type), alpha);
        Values kept = call.scalar("beta", Element.of(type), beta);
        for (int batch = 0; batch < result.batchCount; batch++) {
            Entries sparse = left.read(call, batch % left.batchCount()).after(opA);
            Dense dense = right.read(call, batch % right.batchCount).after(opB);
            result.write(call, batch, result.read(call, batch).updated(factor, sparse, dense, kept));
        }
    }

    @Implements("cusparse{SpMM,SDDMM}_preprocess")
    static void preprocess(
            Call call,
            int opA,
            int opB,
            long alpha,
            long a,
            long b,
            long beta,
            long c,
            int type,
            int algorithm,
            long workspace) {
        Element.of(type);
    }

    @Implements("cusparseSDDMM")
    static void sampled(
            Call call,
            int opA,
            int opB,
            long alpha,
            long a,
            long b,
            long beta,
            long c,
            int type,
            int algorithm,
            long workspace) {
        DenseOperand left = DenseOperand.of(a);
        DenseOperand right = DenseOperand.of(b);
        SparseOperand result = SparseOperand.of(c);
        Values factor = call.scalar("alpha", Element.of(type), alpha);
        Values kept = call.scalar("beta", Element.of(type), beta);
        for (int batch = 0; batch < result.batchCount(); batch++) {
            Entries old = result.read(call, batch);
            Values sums = sampled(
                    left.read(call, batch % left.batchCount).after(opA),
                    right.read(call, batch % right.batchCount).after(opB),
                    old);
            result.putValues(call, batch, sums.plus(factor, kept, old.values));
        }
    }

    /** The elements of the product where the old matrix has entries. */
    private static Values sampled(Dense left, Dense right, Entries old) {
        StatusException.require(
                left.rows() == old.rows && left.cols() == right.rows() && right.cols() == old.cols,
                "the operands' shapes do not fit");
        Values sums = new Values(old.size(), old.values.isComplex());
        for (int i = 0; i < old.size(); i++) {
            for (int k = 0; k < left.cols(); k++) {
                sums.addProduct(i, left.values(), left.at(old.row[i], k), right.values(), right.at(k, old.col[i]));
            }
        }
        return sums;
    }

    /** Its transpose is the product of a sparse row and a dense matrix. */
    @Implements("cusparse{S,D,C,Z}gemvi")
    static void denseTimesSparse(
            Call call,
            int operation,
            int m,
            int n,
            long alpha,
            long a,
            int lda,
            int nnz,
            long values,
            long indices,
            long beta,
            long y,
            int base,
            long workspace) {
        Dense matrix = DenseOperand.byColumns(call, m, n, lda, a).read(call).after(operation);
        int[] columns = call.indices("xInd", indices, nnz, Integer.BYTES, base);
        Entries x =
                new Entries(1, matrix.cols(), new int[nnz], columns, call.values("xVal", call.element(), values, nnz));
        update(call, alpha, x, matrix.transposed(), beta, DenseOperand.byColumns(call, 1, matrix.rows(), 1, y));
    }

    static void update(Call call, long alpha, Entries a, Dense b, long beta, DenseOperand c) {
        c.write(
                call,
                c.read(call).updated(call.scalar("alpha", c.type, alpha), a, b, call.scalar("beta", c.type, beta)));
    }
}

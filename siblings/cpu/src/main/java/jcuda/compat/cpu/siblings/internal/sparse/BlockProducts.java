package jcuda.compat.cpu.siblings.internal.sparse;

import static jcuda.jcusparse.cusparseOperation.CUSPARSE_OPERATION_NON_TRANSPOSE;

import jcuda.compat.cpu.internal.dispatch.Implements;
import jcuda.compat.cpu.internal.dispatch.Status;
import jcuda.compat.cpu.internal.dispatch.StatusException;
import jcuda.compat.cpu.siblings.internal.call.Call;
import jcuda.compat.cpu.siblings.internal.call.Element;

/** The products of matrices that are stored in dense blocks. */
final class BlockProducts {
    private BlockProducts() {}

    @Implements("cusparse{S,D,C,Z}bsrmv")
    static void timesVector(
            Call call,
            int direction,
            int operation,
            int mb,
            int nb,
            int nnzb,
            long alpha,
            long description,
            long values,
            long offsets,
            long indices,
            int size,
            long x,
            long beta,
            long y) {
        timesMatrix(
                call,
                direction,
                operation,
                CUSPARSE_OPERATION_NON_TRANSPOSE,
                mb,
                1,
                nb,
                nnzb,
                alpha,
                description,
                values,
                offsets,
                indices,
                size,
                x,
                (long) nb * size,
                beta,
                y,
                (long) mb * size);
    }

    /** Each row of blocks has an end of its own, and only the rows in the mask are computed. */
    @Implements("cusparse{S,D,C,Z}bsrxmv")
    static void someRowsTimesVector(
            Call call,
            int direction,
            int operation,
            int maskSize,
            int mb,
            int nb,
            int nnzb,
            long alpha,
            long description,
            long values,
            long mask,
            long starts,
            long ends,
            long indices,
            int size,
            long x,
            long beta,
            long y) {
        if (operation != CUSPARSE_OPERATION_NON_TRANSPOSE) {
            throw Status.NOT_SUPPORTED.because("this product does not transpose a matrix in blocks");
        }
        Tiling tiling = new Tiling(direction, size, size);
        Element type = call.element();
        int base = MatrixDescription.baseOfGeneral(description);
        int[] first = call.indices("the starts", starts, mb, Integer.BYTES, base);
        int[] last = call.indices("the ends", ends, mb, Integer.BYTES, base);
        Dense right = DenseOperand.byColumns(call, (long) nb * size, 1, (long) nb * size, x)
                .read(call);
        for (int row : Entries.within(
                "a row of the mask", call.indices("the mask", mask, maskSize, Integer.BYTES, base), mb)) {
            StatusException.require(first[row] >= 0 && last[row] >= first[row], "a row ends before its start");
            int count = last[row] - first[row];
            int[] columns = call.indices(
                    "the indices", indices + (long) first[row] * Integer.BYTES, count, Integer.BYTES, base);
            Entries a = tiling.expand(
                    call,
                    Entries.pattern(1, nb, new int[count], columns),
                    type,
                    values + (long) first[row] * tiling.area() * type.bytes());
            MatrixProducts.update(
                    call,
                    alpha,
                    a,
                    right,
                    beta,
                    DenseOperand.byColumns(call, size, 1, size, y + (long) row * size * type.bytes()));
        }
    }

    @Implements("cusparse{S,D,C,Z}bsrmm")
    static void timesMatrix(
            Call call,
            int direction,
            int opA,
            int opB,
            int mb,
            int n,
            int kb,
            int nnzb,
            long alpha,
            long description,
            long values,
            long offsets,
            long indices,
            int size,
            long b,
            long ldb,
            long beta,
            long c,
            long ldc) {
        if (opA != CUSPARSE_OPERATION_NON_TRANSPOSE) {
            throw Status.NOT_SUPPORTED.because("this product does not transpose a matrix in blocks");
        }
        Entries a = new Tiling(direction, size, size)
                .read(call, CsrArrays.of(call, description, values, offsets, indices), mb, kb);
        boolean plain = opB == CUSPARSE_OPERATION_NON_TRANSPOSE;
        Dense right = DenseOperand.byColumns(call, plain ? a.cols : n, plain ? n : a.cols, ldb, b)
                .read(call)
                .after(opB);
        MatrixProducts.update(call, alpha, a, right, beta, DenseOperand.byColumns(call, a.rows, n, ldc, c));
    }
}

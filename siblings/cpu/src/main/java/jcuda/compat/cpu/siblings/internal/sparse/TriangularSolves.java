package jcuda.compat.cpu.siblings.internal.sparse;

import static jcuda.jcusparse.cusparseDiagType.CUSPARSE_DIAG_TYPE_UNIT;
import static jcuda.jcusparse.cusparseFillMode.CUSPARSE_FILL_MODE_LOWER;
import static jcuda.jcusparse.cusparseOperation.CUSPARSE_OPERATION_NON_TRANSPOSE;
import static jcuda.jcusparse.cusparseSpMatAttribute.CUSPARSE_SPMAT_DIAG_TYPE;
import static jcuda.jcusparse.cusparseSpMatAttribute.CUSPARSE_SPMAT_FILL_MODE;

import jcuda.compat.cpu.internal.dispatch.Implements;
import jcuda.compat.cpu.internal.dispatch.StatusException;
import jcuda.compat.cpu.siblings.internal.call.Call;
import jcuda.compat.cpu.siblings.internal.call.Element;
import jcuda.compat.cpu.siblings.internal.call.Values;

/** The generic API's triangular solves, by substitution. */
final class TriangularSolves {
    private TriangularSolves() {}

    @Implements("cusparseSpSV_analysis")
    static void analyse(
            Call call,
            int operation,
            long alpha,
            long a,
            long x,
            long y,
            int type,
            int algorithm,
            long state,
            long workspace) {
        SparseResults.STATES.get(state);
        SparseOperand.of(a).read(call);
    }

    @Implements("cusparseSpSM_analysis")
    static void analyseSeveral(
            Call call,
            int opA,
            int opB,
            long alpha,
            long a,
            long b,
            long c,
            int type,
            int algorithm,
            long state,
            long workspace) {
        analyse(call, opA, alpha, a, b, c, type, algorithm, state, workspace);
    }

    @Implements("cusparseSpSV_solve")
    static void solve(
            Call call, int operation, long alpha, long a, long x, long y, int type, int algorithm, long state) {
        solveSeveral(call, operation, CUSPARSE_OPERATION_NON_TRANSPOSE, alpha, a, x, y, type, algorithm, state);
    }

    @Implements("cusparseSpSM_solve")
    static void solveSeveral(
            Call call, int opA, int opB, long alpha, long a, long b, long c, int type, int algorithm, long state) {
        SparseResults.STATES.get(state);
        SparseOperand operand = SparseOperand.of(a);
        Entries matrix = operand.read(call).after(opA).sorted();
        Dense given = DenseOperand.of(b).read(call).after(opB);
        StatusException.require(
                matrix.rows == matrix.cols && matrix.rows == given.rows(), "the operands' shapes do not fit");
        boolean lower = (operand.attribute(CUSPARSE_SPMAT_FILL_MODE) == CUSPARSE_FILL_MODE_LOWER)
                == (opA == CUSPARSE_OPERATION_NON_TRANSPOSE);
        Dense x = new Dense(
                given.rows(), given.cols(), given.values().times(call.scalar("alpha", Element.ofLapack(type), alpha)));
        substitute(matrix, lower, operand.attribute(CUSPARSE_SPMAT_DIAG_TYPE) == CUSPARSE_DIAG_TYPE_UNIT, x);
        DenseOperand.of(c).write(call, x);
    }

    private static void substitute(Entries matrix, boolean lower, boolean unit, Dense x) {
        int[] offsets = matrix.offsets();
        Values negated = matrix.values.times(Values.of(-1));
        Values diagonal = new Values(matrix.rows, matrix.values.isComplex());
        for (int j = 0; j < x.cols(); j++) {
            for (int step = 0; step < matrix.rows; step++) {
                int i = lower ? step : matrix.rows - 1 - step;
                for (int entry = offsets[i]; entry < offsets[i + 1]; entry++) {
                    int col = matrix.col[entry];
                    if (col == i) {
                        diagonal.set(i, matrix.values, entry);
                    } else if ((col < i) == lower) {
                        x.values().addProduct(x.at(i, j), negated, entry, x.values(), x.at(col, j));
                    }
                }
                if (!unit) {
                    x.values().divide(x.at(i, j), diagonal, i);
                }
            }
        }
    }
}

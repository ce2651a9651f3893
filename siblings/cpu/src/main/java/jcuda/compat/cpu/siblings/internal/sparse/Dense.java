package jcuda.compat.cpu.siblings.internal.sparse;

import static jcuda.jcusparse.cusparseOperation.CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE;
import static jcuda.jcusparse.cusparseOperation.CUSPARSE_OPERATION_NON_TRANSPOSE;
import static jcuda.jcusparse.cusparseOperation.CUSPARSE_OPERATION_TRANSPOSE;

import java.util.Arrays;
import java.util.stream.IntStream;
import jcuda.compat.cpu.internal.dispatch.StatusException;
import jcuda.compat.cpu.siblings.internal.call.Call;
import jcuda.compat.cpu.siblings.internal.call.Values;

/** A dense matrix in Java's memory, by columns and without gaps. */
record Dense(int rows, int cols, Values values) {
    static Dense zeros(int rows, int cols, boolean complex) {
        return new Dense(rows, cols, new Values(Call.size("the size of a dense matrix", (long) rows * cols), complex));
    }

    static Dense of(Entries sparse) {
        Dense dense = zeros(sparse.rows, sparse.cols, sparse.values.isComplex());
        for (int i = 0; i < sparse.size(); i++) {
            dense.values.set(dense.at(sparse.row[i], sparse.col[i]), sparse.values, i);
        }
        return dense;
    }

    int at(int row, int col) {
        return col * rows + row;
    }

    Dense transposed() {
        int[] positions = IntStream.range(0, values.size())
                .map(i -> at(i / cols, i % cols))
                .toArray();
        return new Dense(/* rows= */ cols, /* cols= */ rows, values.at(positions));
    }

    /** The result of a {@code cusparseOperation} on it. */
    Dense after(int operation) {
        return switch (StatusException.requireWithin(
                "an operation", operation, 0, CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE)) {
            case CUSPARSE_OPERATION_NON_TRANSPOSE -> this;
            case CUSPARSE_OPERATION_TRANSPOSE -> transposed();
            default -> new Dense(rows, cols, values.conjugate()).transposed();
        };
    }

    /** Its elements that are not zero, sorted by row. */
    Entries nonZeros() {
        Values byRows = transposed().values;
        int[] places =
                IntStream.range(0, byRows.size()).filter(i -> !byRows.isZero(i)).toArray();
        return new Entries(
                rows,
                cols,
                Arrays.stream(places).map(i -> i / cols).toArray(),
                Arrays.stream(places).map(i -> i % cols).toArray(),
                byRows.at(places));
    }

    /** {@code alpha * a * b + beta * this}. */
    Dense updated(Values alpha, Entries a, Dense b, Values beta) {
        StatusException.require(
                a.rows == rows && a.cols == b.rows && b.cols == cols, "the operands' shapes do not fit");
        Values sums = new Values(values.size(), values.isComplex());
        for (int j = 0; j < cols; j++) {
            for (int i = 0; i < a.size(); i++) {
                sums.addProduct(at(a.row[i], j), a.values, i, b.values, b.at(a.col[i], j));
            }
        }
        return new Dense(rows, cols, sums.plus(alpha, beta, values));
    }
}

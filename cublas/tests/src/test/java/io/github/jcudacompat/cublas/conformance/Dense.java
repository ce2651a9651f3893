package io.github.jcudacompat.cublas.conformance;

import static jcuda.jcublas.cublasOperation.CUBLAS_OP_C;
import static jcuda.jcublas.cublasOperation.CUBLAS_OP_N;

import java.util.List;
import java.util.stream.IntStream;

/** A matrix of the reference arithmetic, which is plain loops. A vector is a single column. */
record Dense(int rows, int cols, List<Complex> values) {
    interface Entry {
        Complex at(int row, int col);
    }

    static Dense of(int rows, int cols, Entry entry) {
        return new Dense(
                rows,
                cols,
                IntStream.range(0, rows * cols)
                        .mapToObj(i -> entry.at(i % rows, i / rows))
                        .toList());
    }

    static Dense identity(int n) {
        return of(n, n, (row, col) -> row == col ? Complex.ONE : Complex.ZERO);
    }

    Complex at(int row, int col) {
        return values.get(col * rows + row);
    }

    Dense plus(Dense other) {
        return of(rows, cols, (row, col) -> at(row, col).plus(other.at(row, col)));
    }

    Dense times(Complex factor) {
        return of(rows, cols, (row, col) -> at(row, col).times(factor));
    }

    Dense times(Dense other) {
        return of(
                rows,
                other.cols,
                (row, col) -> IntStream.range(0, cols)
                        .mapToObj(i -> at(row, i).times(other.at(i, col)))
                        .reduce(Complex.ZERO, Complex::plus));
    }

    /** Applies a {@code cublasOperation}. */
    Dense op(int operation) {
        return operation == CUBLAS_OP_N
                ? this
                : of(
                        cols,
                        rows,
                        (row, col) -> operation == CUBLAS_OP_C ? at(col, row).conjugate() : at(col, row));
    }

    /** Zeroes all but the diagonal and that many diagonals below and above it. */
    Dense band(int below, int above) {
        return of(rows, cols, (row, col) -> row - col <= below && col - row <= above ? at(row, col) : Complex.ZERO);
    }

    /** The same with a diagonal that dominates, so that solving is well conditioned. */
    Dense dominant() {
        return plus(of(rows, cols, (row, col) -> Complex.real(row == col ? 8 * rows : 0)));
    }

    /** Symmetric for the transposing operation, and Hermitian for the conjugating one. */
    Dense mirrored(int operation) {
        return plus(op(operation));
    }
}

package io.github.jcudacompat.cublas.conformance;

import static jcuda.jcublas.cublasFillMode.CUBLAS_FILL_MODE_UPPER;

import java.util.function.IntBinaryOperator;

/**
 * How a matrix lies in memory.
 *
 * @param stride the leading dimension, or a vector's increment
 * @param index where an element is, or -1 if it is not stored
 */
record Storage(int elements, int stride, IntBinaryOperator index) {
    /** Every matrix has padding, so that a row count taken for a leading dimension shows. */
    static Storage general(Dense matrix) {
        int ld = matrix.rows() + 2;
        return new Storage(ld * matrix.cols(), ld, (row, col) -> col * ld + row);
    }

    static Storage vector(int n, int increment) {
        int first = increment < 0 ? (1 - n) * increment : 0;
        return new Storage(n * Math.abs(increment), increment, (row, col) -> first + row * increment);
    }

    static Storage triangle(int n, int uplo) {
        int ld = n + 1;
        return new Storage(ld * n, ld, (row, col) -> inTriangle(uplo, row, col) ? col * ld + row : -1);
    }

    static Storage band(int cols, int below, int above) {
        int ld = below + above + 2;
        return new Storage(
                ld * cols,
                ld,
                (row, col) -> row - col <= below && col - row <= above ? col * ld + above + row - col : -1);
    }

    static Storage triangularBand(int n, int k, int uplo) {
        return uplo == CUBLAS_FILL_MODE_UPPER ? band(n, 0, k) : band(n, k, 0);
    }

    static Storage packed(int n, int uplo) {
        IntBinaryOperator index = uplo == CUBLAS_FILL_MODE_UPPER
                ? (row, col) -> row + col * (col + 1) / 2
                : (row, col) -> row + (2 * n - col - 1) * col / 2;
        return new Storage(
                n * (n + 1) / 2, 0, (row, col) -> inTriangle(uplo, row, col) ? index.applyAsInt(row, col) : -1);
    }

    private static boolean inTriangle(int uplo, int row, int col) {
        return uplo == CUBLAS_FILL_MODE_UPPER ? row <= col : row >= col;
    }
}

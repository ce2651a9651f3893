package io.github.jcudacompat.siblings.conformance;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.function.BiPredicate;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;

/** A complex matrix in plain Java, for the calculations that results are checked against. */
final class Matrix {
    final int rows;
    final int cols;
    final double[] re;
    final double[] im;

    interface Elements {
        double at(int row, int col);
    }

    Matrix(int rows, int cols, Elements real, Elements imaginary) {
        this.rows = rows;
        this.cols = cols;
        this.re = IntStream.range(0, rows * cols)
                .mapToDouble(i -> real.at(i % rows, i / rows))
                .toArray();
        this.im = IntStream.range(0, rows * cols)
                .mapToDouble(i -> imaginary.at(i % rows, i / rows))
                .toArray();
    }

    static Matrix of(int rows, int cols, Elements real) {
        return new Matrix(rows, cols, real, (i, j) -> 0);
    }

    static Matrix column(double... elements) {
        return of(elements.length, 1, (i, j) -> elements[i]);
    }

    static Matrix identity(int order) {
        return of(order, order, (i, j) -> i == j ? 1 : 0);
    }

    double re(int row, int col) {
        return re[col * rows + row];
    }

    double im(int row, int col) {
        return im[col * rows + row];
    }

    double abs(int row, int col) {
        return Math.hypot(re(row, col), im(row, col));
    }

    /** Takes each element from the position that the functions give. */
    Matrix select(int height, int width, IntBinaryOperator row, IntBinaryOperator col) {
        return new Matrix(
                height,
                width,
                (i, j) -> re(row.applyAsInt(i, j), col.applyAsInt(i, j)),
                (i, j) -> im(row.applyAsInt(i, j), col.applyAsInt(i, j)));
    }

    Matrix part(int row, int col, int height, int width) {
        return select(height, width, (i, j) -> row + i, (i, j) -> col + j);
    }

    Matrix rowsAt(int... indices) {
        return select(indices.length, cols, (i, j) -> indices[i], (i, j) -> j);
    }

    /** The same elements in another shape, by columns. */
    Matrix reshaped(int height, int width) {
        return select(height, width, (i, j) -> (j * height + i) % rows, (i, j) -> (j * height + i) / rows);
    }

    Matrix beside(Matrix right) {
        return new Matrix(
                rows,
                cols + right.cols,
                (i, j) -> j < cols ? re(i, j) : right.re(i, j - cols),
                (i, j) -> j < cols ? im(i, j) : right.im(i, j - cols));
    }

    /** With zeros wherever the condition does not hold. */
    Matrix where(BiPredicate<Integer, Integer> kept) {
        return new Matrix(
                rows, cols, (i, j) -> kept.test(i, j) ? re(i, j) : 0, (i, j) -> kept.test(i, j) ? im(i, j) : 0);
    }

    Matrix lower() {
        return where((i, j) -> i >= j);
    }

    Matrix upper() {
        return where((i, j) -> i <= j);
    }

    Matrix unitLower() {
        return where((i, j) -> i > j).plus(of(rows, cols, (i, j) -> i == j ? 1 : 0));
    }

    /** A square matrix that has this column on its diagonal. */
    Matrix asDiagonal() {
        return select(rows, rows, (i, j) -> i, (i, j) -> 0).where(Integer::equals);
    }

    Matrix transposed() {
        return select(cols, rows, (i, j) -> j, (i, j) -> i);
    }

    Matrix adjoint() {
        return new Matrix(cols, rows, (i, j) -> re(j, i), (i, j) -> -im(j, i));
    }

    /** Takes the number of an operation in cuBLAS or cuSPARSE. */
    Matrix after(int operation) {
        return operation == 0 ? this : operation == 1 ? transposed() : adjoint();
    }

    Matrix plus(Matrix other) {
        return new Matrix(rows, cols, (i, j) -> re(i, j) + other.re(i, j), (i, j) -> im(i, j) + other.im(i, j));
    }

    /** Takes a matrix of one element. */
    Matrix scaled(Matrix factor) {
        return reshaped(rows * cols, 1).times(factor).reshaped(rows, cols);
    }

    Matrix scaled(double factor) {
        return scaled(column(factor));
    }

    Matrix times(Matrix other) {
        assertEquals(cols, other.rows);
        return new Matrix(
                rows,
                other.cols,
                (i, j) -> IntStream.range(0, cols)
                        .mapToDouble(k -> re(i, k) * other.re(k, j) - im(i, k) * other.im(k, j))
                        .sum(),
                (i, j) -> IntStream.range(0, cols)
                        .mapToDouble(k -> re(i, k) * other.im(k, j) + im(i, k) * other.re(k, j))
                        .sum());
    }

    /** The places of the elements that are not zero, as {@code row * cols + col}, in order. */
    int[] nonZeros() {
        return IntStream.range(0, rows * cols)
                .filter(i -> abs(i / cols, i % cols) != 0)
                .toArray();
    }
}

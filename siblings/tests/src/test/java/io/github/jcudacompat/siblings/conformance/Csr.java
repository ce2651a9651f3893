package io.github.jcudacompat.siblings.conformance;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import jcuda.Pointer;

/** A matrix in the CSR format on the device. If its blocks have more than one element, each is stored by columns. */
record Csr(
        Precision precision,
        int rows,
        int cols,
        int height,
        int width,
        int base,
        int nnz,
        Pointer values,
        Pointer offsets,
        Pointer indices) {
    static Csr of(Precision precision, Matrix matrix, int base) {
        return inBlocks(precision, matrix, 1, 1, base);
    }

    static Csr inBlocks(Precision precision, Matrix matrix, int height, int width, int base) {
        int rows = matrix.rows / height;
        int cols = matrix.cols / width;
        Matrix pattern = Matrix.of(
                rows,
                cols,
                (i, j) -> matrix.part(i * height, j * width, height, width).nonZeros().length);
        int[] places = pattern.nonZeros();
        Matrix values = matrix.select(
                height * width,
                places.length,
                (i, k) -> places[k] / cols * height + i % height,
                (i, k) -> places[k] % cols * width + i / height);
        return new Csr(
                precision,
                rows,
                cols,
                height,
                width,
                base,
                places.length,
                precision.upload(values),
                Ints.upload(offsetsOf(pattern), base),
                Ints.upload(indicesOf(pattern), base));
    }

    /** Room for a result. */
    static Csr room(Precision precision, int rows, int cols, int height, int width, int base) {
        int most = rows * cols;
        return new Csr(
                precision,
                rows,
                cols,
                height,
                width,
                base,
                most,
                precision.room(height * width, most),
                Ints.room(rows + 1),
                Ints.room(most));
    }

    static Csr room(Precision precision, int rows, int cols, int base) {
        return room(precision, rows, cols, 1, 1, base);
    }

    static int[] offsetsOf(Matrix matrix) {
        return IntStream.rangeClosed(0, matrix.rows)
                .map(i -> matrix.part(0, 0, i, matrix.cols).nonZeros().length)
                .toArray();
    }

    static int[] indicesOf(Matrix matrix) {
        return Arrays.stream(matrix.nonZeros())
                .map(place -> place % matrix.cols)
                .toArray();
    }

    static Matrix valuesOf(Matrix matrix) {
        return matrix.transposed().reshaped(matrix.rows * matrix.cols, 1).rowsAt(matrix.nonZeros());
    }

    List<Pointer> arrays() {
        return List.of(values, offsets, indices);
    }

    List<Pointer> pattern() {
        return List.of(offsets, indices);
    }

    /** Reads it back, and checks that each row is sorted. */
    Matrix download() {
        int[] starts = Arrays.stream(Ints.download(offsets, rows + 1))
                .map(start -> start - base)
                .toArray();
        assertEquals(0, starts[0]);
        int[] columns = Ints.download(indices, starts[rows]);
        Matrix stored = precision
                .download(values, height * width, starts[rows])
                .beside(Matrix.of(height * width, 1, (i, j) -> 0));
        int[] entries =
                IntStream.generate(() -> starts[rows]).limit((long) rows * cols).toArray();
        for (int row = 0; row < rows; row++) {
            for (int entry = starts[row]; entry < starts[row + 1]; entry++) {
                assertTrue(entry == starts[row] || columns[entry - 1] < columns[entry], "a row is not sorted");
                entries[row * cols + columns[entry] - base] = entry;
            }
        }
        return stored.select(
                rows * height,
                cols * width,
                (i, j) -> j % width * height + i % height,
                (i, j) -> entries[i / height * cols + j / width]);
    }
}

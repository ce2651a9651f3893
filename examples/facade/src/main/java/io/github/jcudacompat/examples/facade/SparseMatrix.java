package io.github.jcudacompat.examples.facade;

import java.util.Arrays;

/**
 * A square matrix in compressed sparse rows.
 *
 * @param rowStarts where each row begins in the other two arrays, and after those where the last one ends
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record SparseMatrix(int[] rowStarts, int[] columns, double[] values) {
    /** The negative Laplacian on a square grid with a boundary of zeros, by the five-point stencil. */
    public static SparseMatrix laplacian(int side) {
        int order = side * side;
        int[] rowStarts = new int[order + 1];
        int[] columns = new int[5 * order];
        double[] values = new double[columns.length];
        int count = 0;
        for (int row = 0; row < order; row++) {
            int left = row % side > 0 ? row - 1 : -1;
            int right = row % side < side - 1 ? row + 1 : -1;
            for (int column : new int[] {row - side, left, row, right, row + side}) {
                if (column >= 0 && column < order) {
                    columns[count] = column;
                    values[count++] = column == row ? 4 : -1;
                }
            }
            rowStarts[row + 1] = count;
        }
        return new SparseMatrix(rowStarts, Arrays.copyOf(columns, count), Arrays.copyOf(values, count));
    }

    public int order() {
        return rowStarts.length - 1;
    }

    /** Multiplies in plain Java, to check a solution. */
    public double[] times(double[] x) {
        double[] product = new double[order()];
        for (int row = 0; row < product.length; row++) {
            for (int entry = rowStarts[row]; entry < rowStarts[row + 1]; entry++) {
                product[row] += values[entry] * x[columns[entry]];
            }
        }
        return product;
    }
}

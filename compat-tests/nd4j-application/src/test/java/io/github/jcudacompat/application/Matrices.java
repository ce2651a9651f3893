package io.github.jcudacompat.application;

import java.util.Arrays;
import java.util.Random;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;

/** Plain matrices. */
final class Matrices {
    private Matrices() {}

    static double[][] table(int rows, int columns, ToDoubleBiFunction<Integer, Integer> element) {
        double[][] values = new double[rows][columns];
        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++) {
                values[row][column] = element.applyAsDouble(row, column);
            }
        }
        return values;
    }

    static INDArray random(int rows, int columns, char order) {
        Random random = new Random(31L * rows + columns + order);
        INDArray array = Nd4j.create(new int[] {rows, columns}, order);
        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++) {
                array.putScalar(new int[] {row, column}, random.nextGaussian());
            }
        }
        return array;
    }

    static double[][] valuesOf(INDArray array) {
        return table(array.size(0), array.size(1), (row, column) -> array.getDouble(row, column));
    }

    static double[] flat(double[][] values) {
        return Arrays.stream(values).flatMapToDouble(Arrays::stream).toArray();
    }

    static double[][] product(INDArray left, INDArray right) {
        double[][] a = valuesOf(left);
        double[][] b = valuesOf(right);
        return table(
                a.length,
                b[0].length,
                (row, column) -> IntStream.range(0, b.length)
                        .mapToDouble(k -> a[row][k] * b[k][column])
                        .sum());
    }
}

package io.github.jcudacompat.examples.nd4j;

import java.util.Random;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;

/** Multiplies matrices through nd4j's CUDA back end, and checks the products against plain loops. */
public final class Nd4jProducts {
    private Nd4jProducts() {}

    /** Prints a line for each product, and fails on a wrong one. */
    public static void main(String[] args) {
        System.out.println("Back end: " + Nd4j.getBlasWrapper().getClass().getName());
        Random random = new Random(1);
        multiply(wholeNumbers(2, 3, random), wholeNumbers(3, 4, random));
        multiply(wholeNumbers(300, 200, random), wholeNumbers(200, 400, random));
    }

    private static void multiply(float[][] a, float[][] b) {
        INDArray product = Nd4j.create(a).mmul(Nd4j.create(b));
        for (int row = 0; row < a.length; row++) {
            for (int col = 0; col < b[0].length; col++) {
                float expected = 0;
                for (int k = 0; k < b.length; k++) {
                    expected += a[row][k] * b[k][col];
                }
                if (product.getFloat(row, col) != expected) {
                    throw new IllegalStateException("Element (" + row + ", " + col + ") is "
                            + product.getFloat(row, col) + ", not " + expected);
                }
            }
        }
        System.out.printf("%d x %d times %d x %d: right%n", a.length, b.length, b.length, b[0].length);
    }

    /** Small ones, so that every sum is exact in any order. */
    private static float[][] wholeNumbers(int rows, int cols, Random random) {
        float[][] matrix = new float[rows][cols];
        for (float[] row : matrix) {
            for (int col = 0; col < cols; col++) {
                row[col] = random.nextInt(-9, 10);
            }
        }
        return matrix;
    }
}

package jcuda.jcublas;

import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import jcuda.Pointer;
import jcuda.Sizeof;

/** The hand-written bodies of the two functions that print floats from the device. */
final class PrintBodies {
    private PrintBodies() {}

    static void printVector(int n, Pointer x) {
        float[] values = new float[Math.max(n, 0)];
        JCublas.cublasGetVector(values.length, Sizeof.FLOAT, x, 1, Pointer.to(values), 1);
        System.out.println(row(values, 0, 1));
    }

    static void printMatrix(int cols, Pointer a, int lda) {
        long count = (long) Math.max(cols, 0) * Math.max(lda, 0);
        if (count > Integer.MAX_VALUE) {
            throw new IllegalArgumentException("printMatrix cannot hold " + lda + " x " + cols + " elements");
        }
        float[] values = new float[(int) count];
        JCublas.cublasGetVector(values.length, Sizeof.FLOAT, a, 1, Pointer.to(values), 1);
        for (int row = 0; row < lda; row++) {
            System.out.println(row(values, row, lda));
        }
        System.out.println();
    }

    private static String row(float[] values, int first, int stride) {
        return IntStream.iterate(first, i -> i < values.length, i -> i + stride)
                .mapToObj(i -> String.format(Locale.ROOT, "%2.1f  ", values[i]))
                .collect(Collectors.joining());
    }
}

package io.github.jcudacompat.application;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.nd4j.linalg.api.ndarray.INDArray;

/** What nd4j gave, and what plain loops give. */
record Outcome(double[] expected, double[] actual) {
    static Outcome of(double expected, double actual) {
        return new Outcome(new double[] {expected}, new double[] {actual});
    }

    static Outcome of(double[][] expected, INDArray actual) {
        return new Outcome(Matrices.flat(expected), Matrices.flat(Matrices.valuesOf(actual)));
    }

    Outcome and(Outcome other) {
        return new Outcome(
                Matrices.flat(new double[][] {expected, other.expected}),
                Matrices.flat(new double[][] {actual, other.actual}));
    }

    boolean isWithin(double tolerance) {
        double scale = Arrays.stream(expected).map(Math::abs).max().orElseThrow();
        return expected.length == actual.length
                && IntStream.range(0, actual.length)
                        .allMatch(i -> Math.abs(expected[i] - actual[i]) <= tolerance * scale);
    }
}

package io.github.jcudacompat.benchmarks.report;

import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * What a trial found.
 *
 * @param nanos the time of one operation on one thread
 * @param cores how many were busy on average
 * @param garbage the bytes that one operation allocated
 */
public record Figures(double nanos, double cores, double garbage) {
    public static Figures median(List<Figures> iterations) {
        return new Figures(
                median(iterations, Figures::nanos),
                median(iterations, Figures::cores),
                median(iterations, Figures::garbage));
    }

    private static double median(List<Figures> iterations, ToDoubleFunction<Figures> figure) {
        return Spread.of(iterations.stream().mapToDouble(figure)).median();
    }
}

package io.github.jcudacompat.benchmarks.report;

import java.util.Locale;
import java.util.stream.DoubleStream;

/** One figure from several forks. */
record Spread(double least, double median, double most) {
    static Spread of(DoubleStream figures) {
        double[] sorted = figures.sorted().toArray();
        int last = sorted.length - 1;
        return new Spread(sorted[0], (sorted[last / 2] + sorted[(last + 1) / 2]) / 2, sorted[last]);
    }

    /** The median in a unit, and half the range as a share of it. */
    String format(double unit) {
        return digits(median / unit) + " ±" + Math.round(50 * (most - least) / median) + "%";
    }

    /** Three significant digits, or all that come before the point. */
    static String digits(double value) {
        return String.format(Locale.ROOT, value >= 99.95 ? "%.0f" : value >= 9.995 ? "%.1f" : "%.2f", value);
    }
}

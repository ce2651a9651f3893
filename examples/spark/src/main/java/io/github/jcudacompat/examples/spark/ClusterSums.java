package io.github.jcudacompat.examples.spark;

import java.io.Serializable;
import java.util.Arrays;

/** The sum and the number of the points that are nearest to each centre. */
final class ClusterSums implements Serializable {
    private static final long serialVersionUID = 1;

    private final double[][] sums;
    private final long[] counts;

    ClusterSums(double[][] sums, long[] counts) {
        this.sums = sums;
        this.counts = counts;
    }

    /** Changes and returns this one, as Spark allows of a reduction. */
    ClusterSums add(ClusterSums other) {
        for (int cluster = 0; cluster < counts.length; cluster++) {
            counts[cluster] += other.counts[cluster];
            for (int i = 0; i < sums[cluster].length; i++) {
                sums[cluster][i] += other.sums[cluster][i];
            }
        }
        return this;
    }

    /** A cluster without points keeps its centre. */
    double[][] means(double[][] centres) {
        double[][] means = new double[centres.length][];
        Arrays.setAll(
                means,
                cluster -> counts[cluster] == 0
                        ? centres[cluster]
                        : Arrays.stream(sums[cluster])
                                .map(sum -> sum / counts[cluster])
                                .toArray());
        return means;
    }
}

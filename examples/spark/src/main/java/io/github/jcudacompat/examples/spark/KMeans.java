package io.github.jcudacompat.examples.spark;

import java.util.Arrays;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;

/** Lloyd's algorithm. A task leaves nothing on its GPU for the next, so Spark may repeat it anywhere. */
final class KMeans {
    /** The centres have settled once none moves farther than this, in the units of the data. */
    private static final double TOLERANCE = 1e-6;

    private KMeans() {}

    /** Returns the centres. It reads the points once in each iteration, so they should be cached. */
    static double[][] fit(JavaRDD<double[]> points, double[][] start, int maxIterations) {
        for (double[] centre : start) {
            check(centre, start[0].length);
        }
        double[][] centres = start;
        for (int iteration = 0; iteration < maxIterations; iteration++) {
            double[][] before = centres;
            centres = step(points, before);
            if (largestMove(before, centres) <= TOLERANCE) {
                break;
            }
        }
        return centres;
    }

    /** In a matrix product, one NaN would spoil every cluster. */
    static void check(double[] point, int dimensions) {
        boolean sound = point.length == dimensions;
        for (double coordinate : point) {
            sound &= Double.isFinite(coordinate);
        }
        if (!sound) {
            throw new IllegalArgumentException(
                    "A point must have " + dimensions + " finite coordinates: " + Arrays.toString(point));
        }
    }

    private static double[][] step(JavaRDD<double[]> points, double[][] current) {
        Broadcast<double[][]> centres =
                JavaSparkContext.fromSparkContext(points.context()).broadcast(current);
        try {
            JavaRDD<ClusterSums> parts = points.mapPartitions(partition -> {
                ClusterSums sums =
                        ExecutorGpu.run((shared, gpu) -> Assignment.sum(shared, gpu, partition, centres.value()));
                return List.of(sums).iterator();
            });
            return parts.treeReduce(ClusterSums::add).means(current);
        } finally {
            centres.unpersist();
        }
    }

    private static double largestMove(double[][] before, double[][] after) {
        double largest = 0;
        for (int cluster = 0; cluster < before.length; cluster++) {
            double square = 0;
            for (int i = 0; i < before[cluster].length; i++) {
                square += Math.pow(after[cluster][i] - before[cluster][i], 2);
            }
            largest = Math.max(largest, square);
        }
        return Math.sqrt(largest);
    }
}

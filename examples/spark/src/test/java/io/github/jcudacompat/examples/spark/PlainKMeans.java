package io.github.jcudacompat.examples.spark;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** k-means by its definition, without Spark, a GPU or matrices. */
final class PlainKMeans {
    private PlainKMeans() {}

    static double[][] fit(List<double[]> points, double[][] start, int iterations) {
        double[][] centres = start.clone();
        for (int iteration = 0; iteration < iterations; iteration++) {
            List<List<double[]>> clusters = new ArrayList<>();
            IntStream.range(0, centres.length).forEach(cluster -> clusters.add(new ArrayList<>()));
            points.forEach(point -> clusters.get(nearest(point, centres)).add(point));
            for (int cluster = 0; cluster < centres.length; cluster++) {
                if (!clusters.get(cluster).isEmpty()) {
                    centres[cluster] = mean(clusters.get(cluster));
                }
            }
        }
        return centres;
    }

    private static int nearest(double[] point, double[][] centres) {
        return IntStream.range(0, centres.length)
                .boxed()
                .min(Comparator.comparingDouble(cluster -> squaredDistance(point, centres[cluster])))
                .orElseThrow();
    }

    private static double squaredDistance(double[] a, double[] b) {
        double sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += (a[i] - b[i]) * (a[i] - b[i]);
        }
        return sum;
    }

    private static double[] mean(List<double[]> points) {
        return IntStream.range(0, points.get(0).length)
                .mapToDouble(i ->
                        points.stream().mapToDouble(point -> point[i]).average().orElseThrow())
                .toArray();
    }
}

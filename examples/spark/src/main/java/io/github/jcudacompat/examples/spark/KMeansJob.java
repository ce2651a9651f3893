package io.github.jcudacompat.examples.spark;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.storage.StorageLevel;

/** Clusters the points in text files, one on each line with commas between its numbers, and prints the centres. */
public final class KMeansJob {
    private static final int MAX_ITERATIONS = 20;
    private static final long SEED = 1;

    private KMeansJob() {}

    /** Takes the path of the points, and the number of clusters. The driver needs neither a GPU nor CUDA. */
    public static void main(String[] args) {
        if (args.length != 2 || !args[1].matches("[1-9]\\d{0,5}")) {
            System.err.println("usage: spark-submit [OPTIONS] k-means.jar POINTS CLUSTERS");
            System.exit(2);
        }
        try (JavaSparkContext spark = new JavaSparkContext(new SparkConf())) {
            for (double[] centre : cluster(spark.textFile(args[0]), Integer.parseInt(args[1]))) {
                System.out.println(
                        Arrays.stream(centre).mapToObj(Double::toString).collect(joining(",")));
            }
        }
    }

    static double[][] cluster(JavaRDD<String> lines, int k) {
        JavaRDD<double[]> points = lines.filter(line -> !line.isBlank())
                .map(line -> Arrays.stream(line.split(",", -1))
                        .mapToDouble(Double::parseDouble)
                        .toArray())
                .persist(StorageLevel.MEMORY_AND_DISK());
        List<double[]> start = points.takeSample(false, k, SEED);
        if (start.size() < k) {
            throw new IllegalArgumentException(k + " clusters need as many points, and there are " + start.size());
        }
        return KMeans.fit(points, start.toArray(double[][]::new), MAX_ITERATIONS);
    }
}

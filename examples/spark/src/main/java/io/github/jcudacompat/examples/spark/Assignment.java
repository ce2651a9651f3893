package io.github.jcudacompat.examples.spark;

import java.util.Arrays;
import java.util.Iterator;
import jcuda.compat.Device;
import jcuda.compat.Kernel;
import jcuda.compat.Launch;
import jcuda.compat.Memory;
import jcuda.compat.blas.Blas;
import jcuda.compat.blas.Matrix;

/**
 * A task's work: assigns each point of a partition to its nearest centre, and sums up the clusters. The points pass
 * through the GPU in batches, so a partition may be larger than its memory.
 *
 * <p>With o as the first centre and v = c - o, the squared distance from x to c is |x - o|^2 + v.(v + 2o) - 2x.v. The
 * first term is the same for all centres, and the last is a matrix product. Measuring from o rather than from zero
 * keeps the digits of data that lies far from zero, such as timestamps.
 */
final class Assignment {
    /** Replaces a point's scores by 1 for the nearest centre and 0 for the others. */
    private static final String SOURCE = """
            __global__ void assign(int n, int k, const double *biases, double *scores, unsigned long long *counts) {
                int point = blockIdx.x * blockDim.x + threadIdx.x;
                if (point >= n) return;
                int nearest = 0;
                double least = 0;
                for (int centre = 0; centre < k; centre++) {
                    double score = biases[centre] + scores[centre * n + point];
                    scores[centre * n + point] = 0;
                    if (centre == 0 || score < least) {
                        nearest = centre;
                        least = score;
                    }
                }
                scores[nearest * n + point] = 1;
                atomicAdd(&counts[nearest], 1ULL);
            }
            """;

    /** A batch's points and scores together take 16 MiB. */
    private static final int BATCH_DOUBLES = 1 << 21;

    private Assignment() {}

    static ClusterSums sum(ExecutorGpu shared, Device gpu, Iterator<double[]> points, double[][] centres) {
        int k = centres.length;
        int d = centres[0].length;
        int capacity = Math.max(1, BATCH_DOUBLES / (k + d));
        Kernel assign = shared.kernel(SOURCE, "assign");
        Blas blas = shared.blas();

        double[][] offsets = offsets(centres);
        Matrix<double[]> v = Matrix.upload(gpu, offsets);
        Memory<double[]> biases = gpu.upload(biases(offsets, centres[0]));
        Matrix<double[]> sums = Matrix.upload(gpu, new double[k][d]);
        Memory<long[]> counts = gpu.upload(new long[k]);
        Memory<double[]> pointSpace = gpu.allocate(double[].class, (long) capacity * d);
        Memory<double[]> scoreSpace = gpu.allocate(double[].class, (long) capacity * k);

        double[] batch = new double[capacity * d];
        while (points.hasNext()) {
            int n = fill(batch, points, d);
            Matrix<double[]> x = Matrix.rowMajor(pointSpace.slice(0, (long) n * d), n, d);
            Matrix<double[]> scores = Matrix.rowMajor(scoreSpace.slice(0, (long) k * n), k, n);
            x.memory().copyFrom(batch, 0);
            blas.gemm(-2, v, x.transposed(), 0, scores);
            assign.launch(Launch.covering(n), n, k, biases, scores.memory(), counts);
            blas.gemm(1, scores, x, 1, sums);
        }
        return new ClusterSums(sums.toRows(), counts.toArray());
    }

    /** Returns the number of points. Spark's iterators throw here once the task has been killed. */
    private static int fill(double[] batch, Iterator<double[]> points, int d) {
        int n = 0;
        while (n * d < batch.length && points.hasNext()) {
            double[] point = points.next();
            KMeans.check(point, d);
            System.arraycopy(point, 0, batch, n++ * d, d);
        }
        return n;
    }

    private static double[][] offsets(double[][] centres) {
        double[][] offsets = new double[centres.length][centres[0].length];
        for (int cluster = 0; cluster < centres.length; cluster++) {
            double[] centre = centres[cluster];
            Arrays.setAll(offsets[cluster], i -> centre[i] - centres[0][i]);
        }
        return offsets;
    }

    private static double[] biases(double[][] offsets, double[] origin) {
        double[] biases = new double[offsets.length];
        for (int cluster = 0; cluster < offsets.length; cluster++) {
            for (int i = 0; i < origin.length; i++) {
                biases[cluster] += offsets[cluster][i] * (offsets[cluster][i] + 2 * origin[i]);
            }
        }
        return biases;
    }
}

package io.github.jcudacompat.benchmarks.kernels;

/** What the kernels compute, as the first Java loops that come to mind. Each returns its output. */
final class Loops {
    static final int BLOCK = 256;

    private Loops() {}

    static float[] saxpy(float a, float[] x, float[] y) {
        for (int i = 0; i < x.length; i++) {
            y[i] += a * x[i];
        }
        return y;
    }

    static float[] reduction(float[] x, float[] sums) {
        for (int block = 0; block < sums.length; block++) {
            float sum = 0;
            for (int i = 0; i < BLOCK; i++) {
                sum += x[block * BLOCK + i];
            }
            sums[block] = sum;
        }
        return sums;
    }

    static float[] product(int n, float[] a, float[] b, float[] c) {
        for (int row = 0; row < n; row++) {
            for (int column = 0; column < n; column++) {
                float sum = 0;
                for (int k = 0; k < n; k++) {
                    sum += a[row * n + k] * b[k * n + column];
                }
                c[row * n + column] = sum;
            }
        }
        return c;
    }
}

package io.github.jcudacompat.examples;

import java.util.Arrays;
import jcuda.runtime.JCuda;

/** Times work that has finished on the device by the time it returns. */
final class Stopwatch {
    private static final int RUNS = 9;

    private Stopwatch() {}

    /** The number of runs that a program's arguments ask for. */
    static int runs(String[] args) {
        return args.length > 0 ? Integer.parseInt(args[0]) : RUNS;
    }

    /** Returns the median of the runs, after as many again to warm up. */
    static double medianSeconds(int runs, Runnable work) {
        double[] seconds = new double[2 * runs];
        for (int i = 0; i < seconds.length; i++) {
            long start = System.nanoTime();
            work.run();
            JCuda.cudaDeviceSynchronize();
            seconds[i] = (System.nanoTime() - start) / 1e9;
        }
        Arrays.sort(seconds, runs, seconds.length);
        return seconds[runs + runs / 2];
    }
}

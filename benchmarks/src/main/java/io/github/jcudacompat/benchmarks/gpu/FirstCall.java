package io.github.jcudacompat.benchmarks.gpu;

import jcuda.runtime.JCuda;

/** Prints the nanoseconds from {@code main} to CUDA's first answer. That happens once, so JMH cannot time it. */
public final class FirstCall {
    private FirstCall() {}

    public static void main(String[] args) {
        long start = System.nanoTime();
        int[] version = {0};
        int status = JCuda.cudaRuntimeGetVersion(version);
        long nanos = System.nanoTime() - start;
        if (status != 0 || version[0] == 0) {
            throw new IllegalStateException("cudaRuntimeGetVersion gave " + version[0] + " with status " + status);
        }
        System.out.println(nanos);
    }
}

package io.github.jcudacompat.benchmarks.contenders;

/** For the contenders that do not throw by themselves. */
final class Statuses {
    private Statuses() {}

    static void check(int status) {
        if (status != 0) {
            throw new IllegalStateException("CUDA answered " + status + " in place of 0");
        }
    }
}

package io.github.jcudacompat.safety;

/** What the tests of this package run on. */
final class Backends {
    private Backends() {}

    static boolean isGpu() {
        return !"cpu".equals(System.getenv("JCUDA_BACKEND"));
    }
}

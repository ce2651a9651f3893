package io.github.jcudacompat.kit;

/** What the tests of this package run on. */
public final class Backends {
    private Backends() {}

    public static boolean isGpu() {
        return !"cpu".equals(System.getenv("JCUDA_BACKEND"));
    }
}

package jcuda.compat.cpu.internal.device;

import jcuda.compat.cpu.internal.dispatch.Status;

/** Whether the driver has been initialised, which the runtime and cuBLAS do by themselves. */
public final class Initialization {
    private static volatile boolean initialized;

    private Initialization() {}

    public static void initialize() {
        initialized = true;
    }

    public static void requireInitialized() {
        if (!initialized) {
            throw Status.NOT_INITIALIZED.because("cuInit has not been called");
        }
    }
}

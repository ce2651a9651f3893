package jcuda.compat.cpu.internal.device;

import jcuda.compat.cpu.internal.call.Fault;

/** Whether the driver has been initialised, which the runtime and cuBLAS do by themselves. */
public final class Driver {
    private static volatile boolean initialized;

    private Driver() {}

    public static void initialize() {
        initialized = true;
    }

    public static void requireInitialized() {
        if (!initialized) {
            throw Fault.NOT_INITIALIZED.because("cuInit has not been called");
        }
    }
}

package jcuda;

import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.backend.Backend;

/** The JCuda release that this library stands in for. */
public class JCudaVersion {
    private JCudaVersion() {}

    /** Returns {@code 12.6.0}. Sibling libraries build the names of their native files from it. */
    public static String get() {
        return "12.6.0";
    }

    /** Returns whether an NVIDIA driver is installed and can be initialised. */
    public static boolean isAvailable() {
        DriverApi driver = Backend.DRIVER.getIfAvailable();
        return driver != null && driver.cuInit(0) == 0;
    }
}

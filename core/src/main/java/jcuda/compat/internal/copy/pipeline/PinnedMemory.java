package jcuda.compat.internal.copy.pipeline;

import jcuda.compat.internal.api.DriverApi;

/** One buffer of host memory that the GPU's copy engines can reach directly. It outlives any context. */
sealed interface PinnedMemory permits MappedMemory, RegisteredMemory {
    int BYTES = 4 << 20;

    /** Needs a current context. */
    static PinnedMemory allocate(DriverApi driver) {
        PinnedMemory mapped = MappedMemory.tryAllocate(driver);
        return mapped != null ? mapped : new RegisteredMemory(driver);
    }

    long address();

    /** The driver that frees it. */
    DriverApi owner();

    /** Lets the current context reach it, and returns whether that has succeeded. */
    boolean pin(DriverApi driver);

    /** The same for a device other than the current one. */
    boolean allow(DriverApi driver, int device);

    /**
     * Gives it back to the system, unless that could block the program. It is for a thread without a context.
     *
     * @param retry is run, after a refusal, when another try may succeed
     */
    boolean tryFree(Runnable retry);
}

package jcuda.compat.internal.backend;

import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.api.NvrtcApi;
import jcuda.compat.internal.api.PtxCompilerApi;
import jcuda.compat.internal.api.RuntimeApi;
import jcuda.compat.internal.nvidia.NvidiaLibraries;

/** The implementations of the driver, the runtime and the compilers that all upper layers call. */
public final class Backend {
    public static final ApiSlot<DriverApi> DRIVER = new ApiSlot<>(NvidiaLibraries::driver);

    // The driver loads first. The runtime then finds that copy, even where the system's loader would give it a stub.
    public static final ApiSlot<RuntimeApi> RUNTIME =
            new ApiSlot<>(() -> NvidiaLibraries.runtime(DRIVER.getIfAvailable()));

    public static final ApiSlot<NvrtcApi> NVRTC = new ApiSlot<>(() -> NvidiaLibraries.nvrtc(DRIVER.getIfAvailable()));
    public static final ApiSlot<PtxCompilerApi> PTX_COMPILER =
            new ApiSlot<>(() -> NvidiaLibraries.ptxCompiler(DRIVER.getIfAvailable()));

    private Backend() {}
}

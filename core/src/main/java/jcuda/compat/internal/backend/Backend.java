package jcuda.compat.internal.backend;

import java.nio.file.Path;
import java.util.List;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.api.NvrtcApi;
import jcuda.compat.internal.api.PtxCompilerApi;
import jcuda.compat.internal.api.RuntimeApi;
import jcuda.compat.internal.nvidia.NvidiaLibraries;

/** The implementations of the driver, the runtime and the compilers that all upper layers call. */
public final class Backend {
    public static final ApiSlot<DriverApi> DRIVER =
            Selection.slot(DriverApi.class, () -> NvidiaLibraries.driver(Preloading::rehearse));

    // The driver loads first. The runtime then finds that copy, even where the system's loader would give it a stub.
    public static final ApiSlot<RuntimeApi> RUNTIME =
            Selection.slot(RuntimeApi.class, () -> NvidiaLibraries.runtime(DRIVER.getIfAvailable()));

    public static final ApiSlot<NvrtcApi> NVRTC = Selection.compilerSlot(NvidiaLibraries::nvrtc);
    public static final ApiSlot<PtxCompilerApi> PTX_COMPILER = Selection.compilerSlot(NvidiaLibraries::ptxCompiler);

    static {
        Preloading.start();
    }

    private Backend() {}

    /** The folders of the headers that belong to NVRTC, once that has been loaded. */
    public static List<Path> headerFolders() {
        return NvidiaLibraries.headerFolders();
    }
}

package jcuda.compat.internal.library;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import jcuda.nvrtc.nvrtcResult;

/** The compiler of CUDA C++. It has no status for "not supported". */
public final class NvrtcLibrary implements NativeLibrary {
    public static final NativeLibrary INSTANCE = new NvrtcLibrary();

    private static final Map<Failure, Integer> STATUSES = Map.of(Failure.OTHER, nvrtcResult.NVRTC_ERROR_INTERNAL_ERROR);

    @Override
    public String title() {
        return "NVRTC";
    }

    @Override
    public Map<Failure, Integer> statuses() {
        return STATUSES;
    }

    @Override
    public List<FileName> files() {
        return List.of(
                new FileName(13, "libnvrtc.so.13", "nvrtc64_130_0.dll"),
                new FileName(12, "libnvrtc.so.12", "nvrtc64_120_0.dll"),
                new FileName(11, "libnvrtc.so.11.2", "nvrtc64_112_0.dll"));
    }

    @Override
    public List<FileName> companionFiles() {
        return List.of(
                new FileName(13, "libnvrtc-builtins.so.13*", "nvrtc-builtins64_13*.dll"),
                new FileName(12, "libnvrtc-builtins.so.12*", "nvrtc-builtins64_12*.dll"),
                new FileName(11, "libnvrtc-builtins.so.11*", "nvrtc-builtins64_11*.dll"));
    }

    @Override
    public Optional<Packages> packages() {
        return Optional.of(new Packages("cuda-nvrtc", "cuda_nvrtc"));
    }

    @Override
    public List<String> entryClasses() {
        return List.of("jcuda.nvrtc.JNvrtc");
    }
}

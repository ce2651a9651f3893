package jcuda.compat.internal.library;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The linker, which stands in for the PTX compiler where the driver has none. */
public final class JitLinkLibrary implements NativeLibrary {
    public static final NativeLibrary INSTANCE = new JitLinkLibrary();

    private static final int NVJITLINK_ERROR_INTERNAL = 6;
    private static final Map<Failure, Integer> STATUSES = Map.of(Failure.OTHER, NVJITLINK_ERROR_INTERNAL);

    @Override
    public String title() {
        return "nvJitLink";
    }

    @Override
    public Map<Failure, Integer> statuses() {
        return STATUSES;
    }

    @Override
    public List<FileName> files() {
        return List.of(
                new FileName(13, "libnvJitLink.so.13", "nvJitLink_130_0.dll"),
                new FileName(12, "libnvJitLink.so.12", "nvJitLink_120_0.dll"));
    }

    @Override
    public Optional<Packages> packages() {
        return Optional.of(new Packages("libnvjitlink", "nvjitlink"));
    }
}

package jcuda.compat.internal.backend;

import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.Function;
import java.util.function.Supplier;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.settings.Settings;
import org.jspecify.annotations.Nullable;

/** The back end that {@code jcuda.backend} names. It is read once, so that all libraries agree. */
public final class Selection {
    private static final String NVIDIA = "cuda";
    private static final String CPU = "cpu";
    private static final ApiSlot<Optional<BackendProvider>> PROVIDER = new ApiSlot<>(Selection::find);

    private Selection() {}

    /** A slot for the selected back end's implementation. */
    public static <T> ApiSlot<T> slot(Class<T> api, Supplier<T> nvidia) {
        return new ApiSlot<>(() -> DebugMode.watch(
                api, PROVIDER.get().map(provider -> provider.implement(api)).orElseGet(nvidia)));
    }

    public static boolean isNvidia() {
        return PROVIDER.get().isEmpty();
    }

    /** A slot for a compiler. Those need no GPU, so they are NVIDIA's on every back end. */
    static <T> ApiSlot<T> compilerSlot(Function<@Nullable DriverApi, T> nvidia) {
        return new ApiSlot<>(() -> {
            if (isNvidia()) {
                return nvidia.apply(Backend.DRIVER.getIfAvailable());
            }
            try {
                return nvidia.apply(null);
            } catch (UnsatisfiedLinkError missing) {
                throw new UnsatisfiedLinkError("Kernels need a GPU: the CPU back end cannot run them, and compiles"
                        + " them only with NVIDIA's compiler. " + missing.getMessage());
            }
        });
    }

    private static Optional<BackendProvider> find() {
        String name = Settings.get("jcuda.backend").orElse(NVIDIA);
        if (name.equalsIgnoreCase(NVIDIA)) {
            return Optional.empty();
        }
        for (BackendProvider provider : ServiceLoader.load(BackendProvider.class, Selection.class.getClassLoader())) {
            if (provider.name().equalsIgnoreCase(name)) {
                return Optional.of(provider);
            }
        }
        throw new UnsatisfiedLinkError("jcuda.backend or JCUDA_BACKEND is '" + name + "', but "
                + (name.equalsIgnoreCase(CPU)
                        ? "io.github.jcudacompat:jcuda-compat-cpu is not on the class path."
                        : "the back ends are '" + NVIDIA + "' and '" + CPU + "'."));
    }
}

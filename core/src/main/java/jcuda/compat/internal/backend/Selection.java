package jcuda.compat.internal.backend;

import java.util.Optional;
import java.util.ServiceLoader;
import jcuda.compat.internal.platform.Settings;

/** The back end that {@code jcuda.backend} names. It is read once, so that all libraries agree. */
public final class Selection {
    private static final String NVIDIA = "cuda";
    private static final String CPU = "cpu";
    private static final ApiSlot<Optional<BackendProvider>> PROVIDER = new ApiSlot<>(Selection::find);

    private Selection() {}

    public static boolean isNvidia() {
        return provider().isEmpty();
    }

    /** Empty for NVIDIA's libraries. */
    static Optional<BackendProvider> provider() {
        return PROVIDER.get();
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

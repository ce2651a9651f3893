package jcuda.compat.internal.backend;

import java.util.Locale;
import java.util.Optional;

/** The system properties that users set, each of which has a twin in the environment. */
public final class Settings {
    private Settings() {}

    /** Reads a property such as {@code jcuda.backend}, or else {@code JCUDA_BACKEND}. A blank value counts as none. */
    public static Optional<String> get(String property) {
        String variable = property.toUpperCase(Locale.ROOT).replace('.', '_');
        return Optional.ofNullable(System.getProperty(property, System.getenv(variable)))
                .map(String::strip)
                .filter(value -> !value.isEmpty());
    }
}

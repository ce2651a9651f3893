package jcuda.compat.ptx.internal.syntax;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A state space. */
public enum Space {
    REG,
    PARAM,
    LOCAL,
    SHARED,
    CONST,
    GLOBAL,
    /** That of an address which may point into any memory. */
    GENERIC;

    /** Takes a name without its dot. */
    public static @Nullable Space named(String name) {
        return switch (name) {
            case "reg" -> REG;
            case "param", "param::entry", "param::func" -> PARAM;
            case "local" -> LOCAL;
            case "shared", "shared::cta" -> SHARED;
            case "const" -> CONST;
            case "global", "tex" -> GLOBAL;
            default -> null;
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}

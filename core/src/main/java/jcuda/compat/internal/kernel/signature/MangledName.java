package jcuda.compat.internal.kernel.signature;

import java.util.List;
import java.util.Optional;

/**
 * What the symbol of a C++ function says about it. Device code has the Itanium ABI's mangling on every system.
 *
 * @param name such as {@code math::fill<float>}
 */
public record MangledName(String name, List<CppType> templateArguments, List<CppType> parameters) {
    /** Returns nothing for a plain name, and for one with an expression or a lambda in it. */
    public static Optional<MangledName> read(String symbol) {
        try {
            return Optional.of(new NameReader(symbol).function());
        } catch (UnreadableNameException unreadable) {
            return Optional.empty();
        }
    }

    /** The symbol of a variable such as {@code physics::gravity}. Outside a namespace that is its name. */
    public static String ofVariable(String name) {
        if (!name.contains("::")) {
            return name;
        }
        StringBuilder symbol = new StringBuilder("_ZN");
        for (String part : name.split("::", -1)) {
            symbol.append(part.length()).append(part);
        }
        return symbol.append('E').toString();
    }

    /** Whether a programmer would write its name like that. */
    public boolean isWritten(String text) {
        return name.replace(" ", "").equals(text.replace(" ", ""));
    }
}

package jcuda.compat.internal.link;

import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The prototype of a C function. */
public record Signature(CType result, List<CType> parameters) {
    /** Reads a prototype such as {@code int(long,struct24)}. */
    public static Signature parse(String text) {
        List<CType> types = new ArrayList<>();
        for (String word : text.toUpperCase(Locale.ROOT).split("[(,)]", -1)) {
            if (!word.isEmpty()) {
                types.add(CType.valueOf(word));
            }
        }
        return new Signature(types.get(0), List.copyOf(types.subList(1, types.size())));
    }

    /** The Java side of the function. For a struct result it first takes the address at which to store it. */
    public MethodType methodType() {
        Class<?>[] carriers = new Class<?>[parameters.size()];
        for (int i = 0; i < carriers.length; i++) {
            carriers[i] = parameters.get(i).carrier();
        }
        return result.isStruct()
                ? MethodType.methodType(void.class, long.class, carriers)
                : MethodType.methodType(result.carrier(), carriers);
    }
}

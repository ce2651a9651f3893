package jcuda.compat.cpu.internal.dispatch;

import java.lang.invoke.MethodHandle;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import jcuda.compat.internal.link.Linkers;
import jcuda.compat.internal.link.Signature;
import jcuda.compat.internal.platform.Unchecked;
import org.jspecify.annotations.Nullable;

/** Calls the C functions that a program has handed over. */
public final class NativeCallbacks {
    /** Linking is slow, and the marshalling has just one C function for each prototype. */
    private static final Map<Long, MethodHandle> LINKED = new ConcurrentHashMap<>();

    private NativeCallbacks() {}

    public static void call(long function, String prototype, Object... arguments) {
        invoke(function, prototype, arguments);
    }

    /** For a function that returns a {@code long}. */
    public static long ask(long function, String prototype, Object... arguments) {
        return (Long) Objects.requireNonNull(invoke(function, prototype, arguments));
    }

    private static @Nullable Object invoke(long function, String prototype, Object... arguments) {
        try {
            return LINKED.computeIfAbsent(
                            function, address -> Linkers.linker().link(address, Signature.parse(prototype)))
                    .invokeWithArguments(arguments);
        } catch (Throwable thrown) {
            throw Unchecked.of(thrown);
        }
    }
}

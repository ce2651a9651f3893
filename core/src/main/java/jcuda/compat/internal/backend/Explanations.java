package jcuda.compat.internal.backend;

import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Carries a back end's reason for a failure up to the caller, past interfaces that have room only for a status. */
public final class Explanations {
    private static final ThreadLocal<@Nullable String> OF_LAST_CALL = new ThreadLocal<>();

    // NVIDIA's libraries leave none, and their callers should not pay for a thread local. A thread needs to see only
    // its own write.
    private static boolean inUse;

    private Explanations() {}

    public static void leave(String explanation) {
        inUse = true;
        OF_LAST_CALL.set(explanation);
    }

    /** Returns and forgets what this thread's last call left. Its next call would discard that. */
    public static @Nullable String take() {
        String explanation = inUse ? OF_LAST_CALL.get() : null;
        if (explanation != null) {
            OF_LAST_CALL.remove();
        }
        return explanation;
    }

    /** Has a status described, and adds the explanation if there is one. */
    public static String describe(IntFunction<String> descriptions, int status) {
        String explanation = take();
        return descriptions.apply(status) + (explanation == null ? "" : ": " + explanation);
    }
}

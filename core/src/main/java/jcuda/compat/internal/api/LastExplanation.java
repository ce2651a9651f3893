package jcuda.compat.internal.api;

import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Carries a back end's reason for a failure up to the caller, past interfaces that have room only for a status. */
public final class LastExplanation {
    private static final ThreadLocal<@Nullable String> OF_LAST_CALL = new ThreadLocal<>();

    // Most programs never see one, and should not pay for a thread local. A thread needs to see only
    // its own write.
    private static boolean inUse;

    private LastExplanation() {}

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

    /** Leaves a likely cause, unless the back end has left a certain one. An empty text is none. */
    public static void suggest(Supplier<String> cause) {
        String certain = take();
        String explanation = certain != null ? certain : cause.get();
        take();
        if (!explanation.isEmpty()) {
            leave(explanation);
        }
    }

    /** Has a status described, and adds the explanation that was left, or else the usual cause of that status. */
    public static String describe(IntFunction<String> descriptions, IntFunction<String> causes, int status) {
        suggest(() -> causes.apply(status));
        String explanation = take();
        String description = descriptions.apply(status);
        return explanation == null ? description : description + (description.isEmpty() ? "" : ": ") + explanation;
    }
}

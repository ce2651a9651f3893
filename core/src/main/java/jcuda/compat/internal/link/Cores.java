package jcuda.compat.internal.link;

import java.lang.invoke.MethodHandle;
import org.jspecify.annotations.Nullable;

/** Asks Linux which core a thread is on. Other systems are not asked. */
public final class Cores {
    /** Also what Linux answers if it cannot tell. */
    public static final int UNKNOWN = -1;

    private static final @Nullable MethodHandle SCHED_GETCPU = VirtualMemory.IS_SUPPORTED
            ? Linkers.linker().linkCFunction("sched_getcpu", Signature.parse("int()"))
            : null;

    private Cores() {}

    public static int current() {
        try {
            return SCHED_GETCPU == null ? UNKNOWN : (int) SCHED_GETCPU.invokeExact();
        } catch (Throwable thrown) {
            throw Linkers.unchecked(thrown);
        }
    }
}

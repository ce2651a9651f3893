package jcuda.compat.internal.platform.linux;

import java.lang.invoke.MethodHandle;
import jcuda.compat.internal.link.Linkers;
import jcuda.compat.internal.link.Signature;
import jcuda.compat.internal.platform.Platform;
import jcuda.compat.internal.platform.Unchecked;
import org.jspecify.annotations.Nullable;

/** Asks Linux which core a thread is on. Other systems are not asked. */
public final class Cores {
    /** Also what Linux answers if it cannot tell. */
    public static final int UNKNOWN = -1;

    private static final @Nullable MethodHandle SCHED_GETCPU =
            Platform.LINUX ? Linkers.linker().linkCFunction("sched_getcpu", Signature.parse("int()")) : null;

    private Cores() {}

    public static int current() {
        try {
            return SCHED_GETCPU == null ? UNKNOWN : (int) SCHED_GETCPU.invokeExact();
        } catch (Throwable thrown) {
            throw Unchecked.of(thrown);
        }
    }
}

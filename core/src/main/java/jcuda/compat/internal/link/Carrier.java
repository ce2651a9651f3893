package jcuda.compat.internal.link;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a virtual thread on its carrier. The JVM cannot move one that has a native frame on its stack, and a stack walk
 * runs its function beneath such a frame. A call through C would too, but a stack overflow on its way back into Java
 * would end the JVM.
 *
 * <p>Threads that are kept may have every carrier. So whatever they wait for must be done on a kept thread too, or on
 * one of the system's.
 */
public final class Carrier {
    private static final int FIRST_JDK_WITH_VIRTUAL_THREADS = 21;
    private static final @Nullable MethodHandle IS_VIRTUAL =
            Runtime.version().feature() < FIRST_JDK_WITH_VIRTUAL_THREADS ? null : findIsVirtual();
    private static final StackWalker WALKER = StackWalker.getInstance(Set.of(), 1);

    private Carrier() {}

    /** Does the work on the system thread that the caller is on now. */
    public static <T> T stayingOn(Supplier<T> work) {
        return isVirtual() ? WALKER.walk(frames -> work.get()) : work.get();
    }

    private static boolean isVirtual() {
        try {
            return IS_VIRTUAL != null && (boolean) IS_VIRTUAL.invokeExact(Thread.currentThread());
        } catch (Throwable thrown) {
            throw Linkers.unchecked(thrown);
        }
    }

    private static MethodHandle findIsVirtual() {
        try {
            return MethodHandles.publicLookup()
                    .findVirtual(Thread.class, "isVirtual", MethodType.methodType(boolean.class));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }
}

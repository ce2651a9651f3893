package jcuda.compat.internal.platform;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Pins a virtual thread to its carrier thread. The JVM cannot move a thread that has a native frame on its stack, and a
 * stack walk runs its function beneath such a frame. A call through C would too, but a stack overflow on its way back
 * into Java would crash the JVM.
 *
 * <p>Pinned threads can occupy every carrier. If they waited for an unpinned virtual thread, that could never resume: a
 * deadlock. So whatever they wait for must run pinned too, or on a platform thread.
 */
public final class VirtualThreads {
    private static final @Nullable MethodHandle IS_VIRTUAL = Platform.HAS_VIRTUAL_THREADS ? findIsVirtual() : null;
    private static final StackWalker WALKER = StackWalker.getInstance(Set.of(), 1);

    private VirtualThreads() {}

    /** Does the work on the system thread that the caller is on now. */
    public static <T> T pinned(Supplier<T> work) {
        return isVirtual() ? WALKER.walk(frames -> work.get()) : work.get();
    }

    private static boolean isVirtual() {
        try {
            return IS_VIRTUAL != null && (boolean) IS_VIRTUAL.invokeExact(Thread.currentThread());
        } catch (Throwable thrown) {
            throw Unchecked.of(thrown);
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

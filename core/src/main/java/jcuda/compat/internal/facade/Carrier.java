package jcuda.compat.internal.facade;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Objects;
import java.util.function.Supplier;
import jcuda.compat.internal.lifetime.Callbacks;
import jcuda.compat.internal.link.Linkers;
import jcuda.compat.internal.link.Signature;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a virtual thread on its carrier. The JVM cannot move one that has a native frame on its stack, so the work is
 * called through a C function.
 */
public final class Carrier {
    private static final MethodHandle IS_VIRTUAL = isVirtual();

    /** One piece of work on its way through C. */
    private static final class Passage<T> {
        static final ThreadLocal<@Nullable Passage<?>> CURRENT = new ThreadLocal<>();
        static final long ENTRY_POINT = Callbacks.entryPoint(MethodHandles.lookup(), "arrive", "void()");
        static final MethodHandle THROUGH_C = Linkers.linker().link(ENTRY_POINT, Signature.parse("void()"));

        final Supplier<T> work;

        @Nullable
        T result;

        @Nullable
        Throwable thrown;

        Passage(Supplier<T> work) {
            this.work = work;
        }

        @SuppressWarnings("unused") // C calls it.
        static void arrive() {
            Objects.requireNonNull(CURRENT.get()).run();
        }

        T make() throws Throwable {
            CURRENT.set(this);
            try {
                THROUGH_C.invokeExact();
            } finally {
                CURRENT.remove();
            }
            if (thrown != null) {
                throw thrown;
            }
            return Objects.requireNonNull(result);
        }

        private void run() {
            try {
                result = work.get();
            } catch (Throwable e) {
                thrown = e;
            }
        }
    }

    private Carrier() {}

    /** Does the work on the system thread that the caller is on now. */
    public static <T> T stayingOn(Supplier<T> work) {
        try {
            return (boolean) IS_VIRTUAL.invokeExact(Thread.currentThread()) ? new Passage<>(work).make() : work.get();
        } catch (Throwable thrown) {
            throw Linkers.unchecked(thrown);
        }
    }

    private static MethodHandle isVirtual() {
        try {
            return MethodHandles.publicLookup()
                    .findVirtual(Thread.class, "isVirtual", MethodType.methodType(boolean.class));
        } catch (ReflectiveOperationException beforeJdk21) {
            return MethodHandles.empty(MethodType.methodType(boolean.class, Thread.class));
        }
    }
}

package jcuda.compat.internal.link.ffm;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.function.IntSupplier;
import jcuda.compat.internal.platform.Unchecked;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a shared arena open while CUDA uses its memory by address. The JDK does that only for the arguments of a
 * downcall, so the work runs inside a downcall that takes the segment and calls straight back.
 */
final class SharedArenas {
    /** The JDK has no other way to tell a shared arena's scope from one that cannot be closed. */
    private static final Class<?> SHARED_SCOPE = Arena.ofShared().scope().getClass();

    private static final class Work {
        static final ThreadLocal<Work> CURRENT = new ThreadLocal<>();
        static final MethodHandle RUN = roundTrip();

        final IntSupplier action;
        int result;

        @Nullable
        Throwable thrown;

        Work(IntSupplier action) {
            this.action = action;
        }

        @SuppressWarnings("unused") // C calls it.
        static void run(MemorySegment held) {
            Work work = CURRENT.get();
            try {
                work.result = work.action.getAsInt();
            } catch (Throwable e) {
                work.thrown = e;
            }
        }

        private static MethodHandle roundTrip() {
            FunctionDescriptor prototype = FunctionDescriptor.ofVoid(ValueLayout.ADDRESS);
            try {
                MethodHandle run = MethodHandles.lookup()
                        .findStatic(Work.class, "run", MethodType.methodType(void.class, MemorySegment.class));
                Linker linker = Linker.nativeLinker();
                return linker.downcallHandle(linker.upcallStub(run, prototype, Arena.global()), prototype);
            } catch (ReflectiveOperationException e) {
                throw new LinkageError(e.getMessage(), e);
            }
        }
    }

    private SharedArenas() {}

    static boolean contains(MemorySegment segment) {
        return segment.scope().getClass() == SHARED_SCOPE;
    }

    /** Does the work. Meanwhile the arena's {@code close} throws, as it does during I/O on the segment. */
    static int keepingOpen(MemorySegment segment, IntSupplier action) {
        Work work = new Work(action);
        Work.CURRENT.set(work);
        try {
            Work.RUN.invokeExact(segment);
        } catch (Throwable thrown) {
            throw Unchecked.of(thrown);
        } finally {
            Work.CURRENT.remove();
        }
        if (work.thrown != null) {
            throw Unchecked.of(work.thrown);
        }
        return work.result;
    }
}

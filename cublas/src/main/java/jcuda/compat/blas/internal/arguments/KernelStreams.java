package jcuda.compat.blas.internal.arguments;

import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import jcuda.NativePointerObject;
import jcuda.compat.internal.errors.RejectedArgument;
import jcuda.compat.internal.lifetime.Contexts;
import jcuda.compat.internal.lifetime.NativeObject;
import jcuda.compat.internal.pointer.HandleLookup;
import jcuda.compat.internal.pointer.HandleStreams;
import jcuda.compat.internal.pointer.PointerArguments;
import org.jspecify.annotations.Nullable;

/**
 * Knows the stream of the API without handles, and keeps a routine from it once it has been destroyed. cuBLAS has one
 * for each context, so the context stands in for a handle.
 */
public final class KernelStreams {
    /** The contexts in which it has been given a stream. */
    private static final Set<NativeObject> CONTEXTS = ConcurrentHashMap.newKeySet();

    /** The value of {@link NativeObject#watchedEnds} when all of their streams were last found alive. */
    private static volatile int checkedAt;

    private KernelStreams() {}

    /** Returns the stream, or rejects the routine if that has been destroyed. */
    public static long kernelStream() {
        requireKernelStream();
        return CONTEXTS.isEmpty() ? 0 : HandleStreams.streamOf(Contexts.current());
    }

    /** Notes a new stream. Null also stands for the shutdown. */
    public static void kernelStreamSet(@Nullable NativePointerObject stream) {
        NativeObject context = Contexts.current();
        NativeObject known = HandleLookup.objectOf(stream);
        long value = PointerArguments.handle(stream);
        HandleStreams.set(context, known, value, null);
        if (known != null) {
            known.watch();
        }
        if (context != null && value != 0) {
            CONTEXTS.add(context);
        }
    }

    private static void requireKernelStream() {
        int ends = NativeObject.watchedEnds();
        if (ends == checkedAt) {
            return;
        }
        CONTEXTS.removeIf(context -> HandleStreams.streamOf(context) == 0);
        boolean allAlive = true;
        for (NativeObject context : CONTEXTS) {
            NativeObject stream = HandleStreams.objectOfStream(context);
            if (stream != null && stream.hasEnded()) {
                allAlive = false;
                // A thread without a context is about to get a primary one.
                if (HandleStreams.isGone(stream)
                        && Objects.requireNonNullElse(Contexts.current(), context) == context) {
                    throw RejectedArgument.ofHandle("The stream of cublasSetKernelStream " + stream.howItEnded());
                }
            }
        }
        if (allAlive) {
            checkedAt = ends;
        }
    }
}

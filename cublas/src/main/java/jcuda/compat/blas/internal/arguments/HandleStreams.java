package jcuda.compat.blas.internal.arguments;

import static jcuda.compat.internal.link.Linkers.memory;

import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import jcuda.NativePointerObject;
import jcuda.compat.blas.internal.backend.CublasBackend;
import jcuda.compat.internal.errors.RejectedArgument;
import jcuda.compat.internal.lifetime.Attachment;
import jcuda.compat.internal.lifetime.Contexts;
import jcuda.compat.internal.lifetime.NativeObject;
import jcuda.compat.internal.lifetime.NativeReuse;
import jcuda.compat.internal.lifetime.ObjectKind;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.pointer.HandleLookup;
import jcuda.compat.internal.pointer.PointerArguments;
import org.jspecify.annotations.Nullable;

/** Knows the stream that cuBLAS was given earlier, and keeps a routine from it once it has been destroyed. */
public final class HandleStreams {
    private record Choice(@Nullable NativeObject stream, long value) {}

    /** On a handle. The API without handles keeps one for each context, so there it is on the context. */
    private static final Attachment<Choice> STREAM = new Attachment<>(Choice.class);

    /** The contexts in which that API has been given a stream. */
    private static final Set<NativeObject> CONTEXTS = ConcurrentHashMap.newKeySet();

    /** The value of {@link NativeObject#watchedEnds} when all of their streams were last found alive. */
    private static volatile int checkedAt;

    private HandleStreams() {}

    /** Notes the stream that a handle's work will go to. We know no object for one that native code has made. */
    public static void set(@Nullable NativeObject handle, @Nullable NativeObject stream, long value) {
        if (handle != null) {
            handle.set(STREAM, new Choice(stream, value));
        }
    }

    public static void streamSet(NativePointerObject handle, @Nullable NativePointerObject stream, long value) {
        set(HandleLookup.objectOf(handle), HandleLookup.objectOf(stream), value);
    }

    /** The stream that a handle was last given through these jars. */
    public static long streamOf(NativePointerObject handle) {
        return streamOf(HandleLookup.objectOf(handle));
    }

    public static long streamOf(@Nullable NativeObject handle) {
        Choice choice = handle == null ? null : handle.get(STREAM);
        return choice == null ? 0 : choice.value();
    }

    /** The same for the API without handles. It rejects the routine if that stream has been destroyed. */
    public static long kernelStream() {
        requireKernelStream();
        return CONTEXTS.isEmpty() ? 0 : streamOf(Contexts.current());
    }

    /** Tells the stream that a getter has returned which one it is, however long ago that was destroyed. */
    public static void streamFetched(NativePointerObject handle, NativePointerObject fetched, long value) {
        NativeObject stream = objectOfStream(HandleLookup.objectOf(handle));
        if (stream != null && stream.value() == value) {
            HandleLookup.standingFor(fetched, stream);
        }
    }

    /** Returns the value of a routine's handle, or rejects it. */
    public static long handle(NativePointerObject handle) {
        long value = PointerArguments.filledHandle(handle);
        requireStream(HandleLookup.objectOf(handle));
        return value;
    }

    /** Rejects a handle whose stream has been destroyed. */
    public static void requireStream(@Nullable NativeObject handle) {
        NativeObject stream = objectOfStream(handle);
        // Native code that shares the handle may have given it another stream since.
        if (handle != null && stream != null && isGone(stream) && currentStream(handle.value()) == stream.value()) {
            throw RejectedArgument.ofHandle("The handle's stream " + stream.howItEnded());
        }
    }

    /** Notes the stream of the API without handles. Null also stands for its shutdown. */
    public static void kernelStreamSet(@Nullable NativePointerObject stream) {
        NativeObject context = Contexts.current();
        NativeObject known = HandleLookup.objectOf(stream);
        long value = PointerArguments.handle(stream);
        set(context, known, value);
        if (known != null) {
            known.watch();
        }
        if (context != null && value != 0) {
            CONTEXTS.add(context);
        }
    }

    /** Rejects a routine of the API without handles. */
    public static void requireKernelStream() {
        int ends = NativeObject.watchedEnds();
        if (ends == checkedAt) {
            return;
        }
        CONTEXTS.removeIf(context -> streamOf(context) == 0);
        boolean allAlive = true;
        for (NativeObject context : CONTEXTS) {
            NativeObject stream = objectOfStream(context);
            if (stream != null && stream.hasEnded()) {
                allAlive = false;
                // A thread without a context is about to get a primary one.
                if (isGone(stream) && Objects.requireNonNullElse(Contexts.current(), context) == context) {
                    throw RejectedArgument.ofHandle("The stream of cublasSetKernelStream " + stream.howItEnded());
                }
            }
        }
        if (allAlive) {
            checkedAt = ends;
        }
    }

    private static @Nullable NativeObject objectOfStream(@Nullable NativeObject holder) {
        Choice choice = holder == null ? null : holder.get(STREAM);
        return choice == null ? null : choice.stream();
    }

    private static boolean isGone(NativeObject stream) {
        return stream.hasEnded()
                && ObjectKind.STREAM.findLive(stream.value()) == null
                && !NativeReuse.hasHappened(stream);
    }

    private static long currentStream(long handle) {
        try (Frame frame = Frame.open()) {
            long stream = frame.slot();
            CublasBackend.API.get().cublasGetStream_v2(handle, stream);
            return memory().getLong(stream);
        }
    }
}

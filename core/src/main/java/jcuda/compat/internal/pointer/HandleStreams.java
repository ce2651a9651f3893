package jcuda.compat.internal.pointer;

import static jcuda.compat.internal.link.Linkers.memory;

import jcuda.NativePointerObject;
import jcuda.compat.internal.errors.RejectedArgument;
import jcuda.compat.internal.lifetime.Attachment;
import jcuda.compat.internal.lifetime.NativeObject;
import jcuda.compat.internal.lifetime.NativeReuse;
import jcuda.compat.internal.lifetime.ObjectKind;
import jcuda.compat.internal.link.Frame;
import org.jspecify.annotations.Nullable;

/** Knows the stream that a library's handle was given earlier, and keeps routines from it once it is destroyed. */
public final class HandleStreams {
    /** A C function such as {@code cublasGetStream}, which stores a setting of the handle at the address. */
    @FunctionalInterface
    public interface Getter {
        int get(long handle, long setting);

        /** Returns the setting, or 0 if the call fails. */
        default long ask(Frame frame, long handle) {
            long setting = frame.slot();
            return get(handle, setting) == 0 ? memory().getLong(setting) : 0;
        }
    }

    private record Choice(
            @Nullable NativeObject stream,
            long value,
            @Nullable Getter getter) {}

    private static final Attachment<Choice> STREAM = new Attachment<>(Choice.class);

    private HandleStreams() {}

    /**
     * Notes the stream that a handle's work will go to. We know no object for one that native code has made.
     *
     * @param getter null if the library cannot be asked for the stream
     */
    public static void set(
            @Nullable NativeObject handle, @Nullable NativeObject stream, long value, @Nullable Getter getter) {
        if (handle != null) {
            handle.set(STREAM, new Choice(stream, value, getter));
        }
    }

    /** The stream that a handle was last given through these jars. */
    public static long streamOf(NativePointerObject handle) {
        return streamOf(HandleLookup.objectOf(handle));
    }

    public static long streamOf(@Nullable NativeObject handle) {
        Choice choice = choiceOf(handle);
        return choice == null ? 0 : choice.value();
    }

    public static @Nullable NativeObject objectOfStream(@Nullable NativeObject handle) {
        Choice choice = choiceOf(handle);
        return choice == null ? null : choice.stream();
    }

    /** Returns the value of a routine's handle, or rejects it. */
    public static long handle(NativePointerObject handle) {
        long value = PointerArguments.filledHandle(handle);
        requireStream(HandleLookup.objectOf(handle));
        return value;
    }

    /** Rejects a handle whose stream has been destroyed. */
    public static void requireStream(@Nullable NativeObject handle) {
        Choice choice = choiceOf(handle);
        NativeObject stream = choice == null ? null : choice.stream();
        if (handle != null && choice != null && stream != null && isGone(stream) && stillHolds(choice, handle)) {
            throw RejectedArgument.ofHandle("The handle's stream " + stream.howItEnded());
        }
    }

    /** Whether a stream has ended, and no other has its value. */
    public static boolean isGone(NativeObject stream) {
        return stream.hasEnded()
                && ObjectKind.STREAM.findLive(stream.value()) == null
                && !NativeReuse.hasHappened(stream);
    }

    private static @Nullable Choice choiceOf(@Nullable NativeObject handle) {
        return handle == null ? null : handle.get(STREAM);
    }

    /** Native code that shares the handle may have given it another stream since. */
    private static boolean stillHolds(Choice choice, NativeObject handle) {
        Getter getter = choice.getter();
        try (Frame frame = Frame.open()) {
            return getter == null || getter.ask(frame, handle.value()) == choice.value();
        }
    }
}

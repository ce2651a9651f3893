package jcuda.compat.internal.marshal;

import static jcuda.compat.internal.link.Linkers.memory;

import java.util.Objects;
import jcuda.NativePointerObject;
import jcuda.Pointer;
import jcuda.compat.internal.lifetime.Contexts;
import jcuda.compat.internal.lifetime.Referent;
import org.jspecify.annotations.Nullable;

/** Handles and addresses whose memory the call does not copy. Null stands for C's NULL throughout. */
public final class Arguments {
    private Arguments() {}

    /** Returns the argument, or throws upstream's exception if it is null. */
    public static <T> T require(String function, String parameter, @Nullable T argument) {
        if (argument == null) {
            throw new NullPointerException("Parameter '" + parameter + "' is null for " + function);
        }
        return argument;
    }

    /** Vetoes a handle whose object has ended. */
    public static long handle(@Nullable NativePointerObject object) {
        requireAlive(Handles.referentOf(object), "The ");
        return object == null ? 0 : PointerFields.handle(object);
    }

    /** The same for a handle whose work goes to a stream that it was given earlier. */
    public static long handleWithStream(NativePointerObject object) {
        long handle = filledHandle(object);
        Referent referent = Handles.referentOf(object);
        if (referent != null && referent.note() instanceof Referent stream) {
            requireAlive(stream, "The handle's ");
        }
        return handle;
    }

    /** The same for the kinds of handle of which CUDA does not even notice a blank one. */
    public static long filledHandle(NativePointerObject object) {
        long handle = handle(object);
        if (handle == 0) {
            throw new Veto(Veto.Subject.HANDLE, "The " + Handles.kindOf(object.getClass()) + " was never created");
        }
        return handle;
    }

    /** A graph is of no use once its context has ended, but may still be destroyed. */
    public static long handleToDestroy(NativePointerObject graph) {
        Referent referent = Handles.referentOf(graph);
        return referent != null && !referent.isDestroyed() && Contexts.isOwnerOf(referent)
                ? referent.value()
                : handle(graph);
    }

    /** The address of memory that the GPU will use. */
    public static long device(String function, String parameter, @Nullable Pointer pointer) {
        if (pointer != null && Backing.of(pointer) != Backing.NATIVE) {
            throw new IllegalArgumentException(describe(function, parameter)
                    + " must point to memory that the device can address, but points to "
                    + Backing.of(pointer).description());
        }
        return raw(pointer);
    }

    /** The address of native memory, or NULL for anything that Java owns. */
    public static long raw(@Nullable Pointer pointer) {
        return pointer == null || Backing.of(pointer) != Backing.NATIVE
                ? 0
                : PointerFields.handle(pointer) + PointerFields.offset(pointer);
    }

    /** The address of native memory or a direct buffer, or NULL for what lies on the heap. */
    public static long address(@Nullable Pointer pointer) {
        if (pointer == null || Backing.of(pointer) != Backing.DIRECT_BUFFER) {
            return raw(pointer);
        }
        return memory().addressOf(Objects.requireNonNull(PointerFields.buffer(pointer)))
                + PointerFields.offset(pointer);
    }

    static boolean isNull(Pointer pointer) {
        return Backing.of(pointer) == Backing.NATIVE && raw(pointer) == 0;
    }

    /** The start of every message about an argument. */
    public static String describe(String function, String parameter) {
        return "Parameter '" + parameter + "' of " + function;
    }

    private static void requireAlive(@Nullable Referent referent, String article) {
        if (referent != null && referent.hasEnded()) {
            throw new Veto(
                    referent.kind().equals(Contexts.KIND) ? Veto.Subject.CONTEXT : Veto.Subject.HANDLE,
                    article + referent.kind() + " " + referent.fate());
        }
    }
}

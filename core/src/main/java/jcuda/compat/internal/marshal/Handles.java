package jcuda.compat.internal.marshal;

import java.util.Locale;
import java.util.Objects;
import jcuda.NativePointerObject;
import jcuda.Pointer;
import jcuda.compat.internal.lifetime.Referent;
import jcuda.compat.internal.lifetime.Referents;
import org.jspecify.annotations.Nullable;

/** Ties handles and pointers to their {@link Referent}s. */
public final class Handles {
    /** Both APIs' classes give the same noun: {@code CUstream} and {@code cudaStream_t} are a "stream". */
    private static final ClassValue<String> KINDS = new ClassValue<>() {
        @Override
        protected String computeValue(Class<?> type) {
            if (Pointer.class.isAssignableFrom(type)) {
                return Referents.MEMORY;
            }
            return type.getSuperclass() != NativePointerObject.class
                    ? get(type.getSuperclass())
                    : type.getSimpleName()
                            .replaceAll("^(CU|cuda)|_t$", "")
                            .replaceAll("\\B(?=[A-Z])", " ")
                            .toLowerCase(Locale.ROOT);
        }
    };

    private Handles() {}

    public static String kindOf(Class<? extends NativePointerObject> type) {
        return KINDS.get(type);
    }

    /** Returns null for an object that we have not seen made, or that native code has filled in since. */
    public static @Nullable Referent referentOf(@Nullable NativePointerObject object) {
        Referent referent = object == null ? null : PointerFields.referent(object);
        return referent != null && referent.value() == PointerFields.handle(Objects.requireNonNull(object))
                ? referent
                : null;
    }

    /** Gives the object a value that CUDA has returned, and returns the object. */
    public static <T extends NativePointerObject> T found(T object, long value) {
        PointerFields.withHandle(object, value);
        PointerFields.setReferent(object, value == 0 ? null : Referents.find(kindOf(object.getClass()), value));
        return object;
    }

    /** The same for an output of a call with this status. */
    public static void store(int status, NativePointerObject output, long value) {
        if (takesOutput(status, output)) {
            found(output, value);
        }
    }

    /**
     * A failed call leaves its output alone, unless what that stood for has ended. Programs free whatever an allocation
     * has left in their pointer, and the old address may be someone else's by now.
     */
    public static boolean takesOutput(int status, NativePointerObject output) {
        return status == 0 || hasEnded(output);
    }

    /**
     * Returns an object for a value that CUDA gave back in a struct, without changing the caller's own. A pointer to
     * Java's memory is kept: CUDA only knows a copy of it, and the caller may go on to change it and pass it again.
     */
    public static <T extends NativePointerObject> T keptOrReplaced(@Nullable T present, T blank, long value) {
        if (present instanceof Pointer pointer
                && (Backing.of(pointer) != Backing.NATIVE || (Arguments.raw(pointer) == value && !hasEnded(pointer)))) {
            return present;
        }
        return found(blank, value);
    }

    /** Makes the object stand for the referent, or for a place inside it. */
    public static <T extends NativePointerObject> T within(T object, @Nullable Referent whole) {
        long value = PointerFields.handle(object);
        PointerFields.setReferent(
                object, whole == null || whole.value() == value ? whole : new Referent(whole.kind(), value, whole));
        return object;
    }

    static boolean hasEnded(NativePointerObject object) {
        Referent referent = referentOf(object);
        return referent != null && referent.hasEnded();
    }
}

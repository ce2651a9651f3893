package jcuda.compat.internal.marshal;

import java.util.Locale;
import java.util.Objects;
import jcuda.NativePointerObject;
import jcuda.Pointer;
import jcuda.compat.internal.lifetime.Contexts;
import jcuda.compat.internal.lifetime.Referent;
import jcuda.compat.internal.lifetime.Referents;
import org.jspecify.annotations.Nullable;

/** Ties handles and pointers to their {@link Referent}s. The tables name the method that follows a successful call. */
public final class Handles {
    private static final String REGISTRATION = "registration";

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

    /** Notes a new object that ends with the current context. */
    public static void created(NativePointerObject object) {
        create(object, Contexts.current());
    }

    /** Notes a new object that no context owns. */
    public static void createdUnowned(NativePointerObject object) {
        create(object, null);
    }

    /** Notes that an object, which may be known already, ends with another. */
    public static void partOf(NativePointerObject part, NativePointerObject whole) {
        if (referentOf(whole) == null) {
            // Native code has made it.
            createdUnowned(whole);
        }
        partOf(part, referentOf(whole));
    }

    public static void partOf(NativePointerObject part, @Nullable Referent whole) {
        Referent known = referentOf(part);
        if (known == null || known.owner() != whole) {
            create(part, whole);
        }
    }

    public static void destroyed(@Nullable NativePointerObject object) {
        if (object != null && PointerFields.handle(object) != 0) {
            Referent known = referentOf(object);
            Referent referent =
                    known != null ? known : new Referent(kindOf(object.getClass()), PointerFields.handle(object), null);
            Referents.destroy(referent);
            PointerFields.setReferent(object, referent);
        }
    }

    public static void contextCreated(NativePointerObject context) {
        PointerFields.setReferent(context, Contexts.created(PointerFields.handle(context)));
    }

    public static void contextMayHaveEnded() {
        Contexts.review();
    }

    /** Notes the stream that a handle's work will go to. */
    public static void bound(NativePointerObject handle, @Nullable NativePointerObject stream) {
        Referent referent = referentOf(handle);
        if (referent != null) {
            referent.note(referentOf(stream));
        }
    }

    /** Keeps a direct buffer alive while it is pinned, since the GPU would go on using its pages. */
    public static void registered(Pointer memory) {
        if (Backing.of(memory) == Backing.DIRECT_BUFFER) {
            Referents.create(REGISTRATION, Arguments.address(memory), Contexts.current())
                    .note(PointerFields.buffer(memory));
        }
    }

    public static void unregistered(Pointer memory) {
        Referent registration = Referents.find(REGISTRATION, Arguments.address(memory));
        if (registration != null) {
            Referents.destroy(registration);
        }
    }

    static boolean hasEnded(NativePointerObject object) {
        Referent referent = referentOf(object);
        return referent != null && referent.hasEnded();
    }

    private static void create(NativePointerObject object, @Nullable Referent owner) {
        long value = PointerFields.handle(object);
        if (value != 0) {
            PointerFields.setReferent(object, Referents.create(kindOf(object.getClass()), value, owner));
        }
    }
}

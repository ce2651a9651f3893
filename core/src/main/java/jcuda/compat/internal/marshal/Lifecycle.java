package jcuda.compat.internal.marshal;

import jcuda.NativePointerObject;
import jcuda.Pointer;
import jcuda.compat.internal.lifetime.Contexts;
import jcuda.compat.internal.lifetime.Referent;
import jcuda.compat.internal.lifetime.Referents;
import org.jspecify.annotations.Nullable;

/** Notes what a successful call has made or ended. The tables name the method. */
public final class Lifecycle {
    private static final String REGISTRATION = "registration";

    private Lifecycle() {}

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
        if (Handles.referentOf(whole) == null) {
            // Native code has made it.
            createdUnowned(whole);
        }
        partOf(part, Handles.referentOf(whole));
    }

    public static void partOf(NativePointerObject part, @Nullable Referent whole) {
        Referent known = Handles.referentOf(part);
        if (known == null || known.owner() != whole) {
            create(part, whole);
        }
    }

    public static void destroyed(@Nullable NativePointerObject object) {
        // A pointer with an offset has led to some other allocation than the one that it knows.
        boolean moved = object instanceof Pointer pointer && PointerFields.offset(pointer) != 0;
        if (object != null && PointerFields.handle(object) != 0 && !moved) {
            Referent known = Handles.referentOf(object);
            Referent referent = known != null
                    ? known
                    : new Referent(Handles.kindOf(object.getClass()), PointerFields.handle(object), null);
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
        Referent referent = Handles.referentOf(handle);
        if (referent != null) {
            referent.note(Handles.referentOf(stream));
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

    private static void create(NativePointerObject object, @Nullable Referent owner) {
        long value = PointerFields.handle(object);
        if (value != 0) {
            PointerFields.setReferent(object, Referents.create(Handles.kindOf(object.getClass()), value, owner));
        }
    }
}

package jcuda.compat.internal.marshal;

import jcuda.NativePointerObject;
import jcuda.Pointer;
import jcuda.compat.internal.backend.Streams;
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

    /** Notes memory from a pool, unless it is a graph's, which returns with each launch. No context owns it. */
    public static void allocatedOn(Pointer memory, @Nullable NativePointerObject stream) {
        if (!Streams.isCapturing(Arguments.handle(stream))) {
            createdUnowned(memory);
        }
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
        Referent known = Handles.referentOf(object);
        // Memory that came unseen may come again at the same address, and an offset leads to some other allocation.
        boolean untracked = object instanceof Pointer pointer && (known == null || PointerFields.offset(pointer) != 0);
        if (object != null && PointerFields.handle(object) != 0 && !untracked) {
            Referent referent = known != null
                    ? known
                    : new Referent(Handles.kindOf(object.getClass()), PointerFields.handle(object), null);
            Referents.destroy(referent);
            PointerFields.setReferent(object, referent);
        }
    }

    /** Notes one more reference to an object that ends with its last. Its note is the number beyond the first. */
    public static synchronized void retained(NativePointerObject object) {
        Referent known = Referents.find(Handles.kindOf(object.getClass()), PointerFields.handle(object));
        if (known == null) {
            createdUnowned(object);
        } else {
            known.note(known.note() instanceof Integer further ? further + 1 : 1);
            PointerFields.setReferent(object, known);
        }
    }

    public static synchronized void released(NativePointerObject object) {
        Referent known = Handles.referentOf(object);
        if (known != null && known.note() instanceof Integer further && further > 0) {
            known.note(further - 1);
        } else if (known != null) {
            Referents.destroy(known);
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

package jcuda.compat.internal.pointer;

import static jcuda.compat.internal.link.Linkers.memory;

import java.nio.Buffer;
import jcuda.NativePointerObject;
import jcuda.Pointer;
import jcuda.compat.internal.lifetime.FreedBuffers;
import jcuda.compat.internal.lifetime.NativeObject;
import jcuda.compat.internal.platform.PrivateFields;
import jcuda.driver.CUmemAttach_flags;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes the private fields of {@link Pointer} and {@link NativePointerObject}. Accessors on those classes
 * would be public API, and their protected getters can be overridden.
 */
public final class PointerFields {
    /** What {@link NativePointerObject} implements for us. */
    public interface OfHandle {
        long value(NativePointerObject object);

        @Nullable
        NativeObject lastKnown(NativePointerObject object);

        void setValue(NativePointerObject object, long value);

        void setLastKnown(NativePointerObject object, @Nullable NativeObject known);
    }

    /** What {@link Pointer} implements for us. */
    public interface OfPointer {
        long offset(Pointer pointer);

        @Nullable
        Buffer buffer(Pointer pointer);

        @Nullable
        NativePointerObject @Nullable [] table(Pointer pointer);

        long oversizeBytes(Pointer pointer);

        /** Drops its offset and its table too. */
        void setView(Pointer pointer, @Nullable Buffer buffer, long oversizeBytes);
    }

    // Until the JIT compiler has run, a VarHandle for each field would cost a small copy several times its own time.
    private static final OfHandle HANDLE = PrivateFields.constant(NativePointerObject.class, "FIELDS", OfHandle.class);
    private static final OfPointer POINTER = PrivateFields.constant(Pointer.class, "FIELDS", OfPointer.class);

    private PointerFields() {}

    /** Gives the object a new native value, and returns it. A pointer forgets all that it pointed to before. */
    public static <T extends NativePointerObject> T withHandle(T object, long value) {
        HANDLE.setValue(object, value);
        setLastKnown(object, null);
        if (object instanceof Pointer pointer) {
            POINTER.setView(pointer, null, 0);
        }
        return object;
    }

    /** Makes the pointer stand for new managed memory. As in upstream, only that of the host has a buffer. */
    public static void setManagedAllocation(Pointer pointer, long address, long bytes, int flags) {
        if (flags == CUmemAttach_flags.CU_MEM_ATTACH_HOST) {
            setHostAllocation(pointer, address, bytes);
        } else {
            withHandle(pointer, address);
        }
    }

    /** Makes the pointer stand for a new allocation that Java can view. */
    public static void setHostAllocation(Pointer pointer, long address, long bytes) {
        withHandle(pointer, address);
        if (address != 0 && bytes > memory().maxViewBytes()) {
            POINTER.setView(pointer, null, bytes);
        } else if (address != 0) {
            POINTER.setView(pointer, memory().standaloneView(address, (int) bytes), 0);
        }
    }

    /** Makes the pointer stand for a part of an allocation that Java can view. That is null if native code made it. */
    public static void setHostView(Pointer pointer, @Nullable NativeObject allocation, long address, long bytes) {
        setHostAllocation(pointer, address, bytes);
        if (allocation != null) {
            FreedBuffers.track(allocation, address + bytes - allocation.value(), null);
        }
    }

    public static long handle(NativePointerObject object) {
        return HANDLE.value(object);
    }

    static @Nullable NativeObject lastKnown(NativePointerObject object) {
        return HANDLE.lastKnown(object);
    }

    static void setLastKnown(NativePointerObject object, @Nullable NativeObject known) {
        HANDLE.setLastKnown(object, known);
    }

    public static long offset(Pointer pointer) {
        return POINTER.offset(pointer);
    }

    public static @Nullable Buffer buffer(Pointer pointer) {
        return POINTER.buffer(pointer);
    }

    public static @Nullable NativePointerObject @Nullable [] table(Pointer pointer) {
        return POINTER.table(pointer);
    }

    static long oversizeBytes(Pointer pointer) {
        return POINTER.oversizeBytes(pointer);
    }
}

package jcuda.compat.internal.marshal;

import static jcuda.compat.internal.link.Linkers.memory;

import java.lang.invoke.VarHandle;
import java.nio.Buffer;
import jcuda.NativePointerObject;
import jcuda.Pointer;
import jcuda.compat.internal.lifetime.FreedBuffers;
import jcuda.compat.internal.lifetime.NativeObject;
import jcuda.driver.CUmemAttach_flags;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes the private fields of {@link Pointer} and {@link NativePointerObject}. Accessors on those classes
 * would be public API, and their protected getters can be overridden.
 */
public final class PointerFields {
    private static final VarHandle NATIVE_POINTER =
            PrivateFields.of(NativePointerObject.class, "nativePointer", long.class);
    private static final VarHandle LAST_KNOWN =
            PrivateFields.of(NativePointerObject.class, "lastKnown", NativeObject.class);
    private static final VarHandle BYTE_OFFSET = PrivateFields.of(Pointer.class, "byteOffset", long.class);
    private static final VarHandle BUFFER = PrivateFields.of(Pointer.class, "buffer", Buffer.class);
    private static final VarHandle POINTERS = PrivateFields.of(Pointer.class, "pointers", NativePointerObject[].class);
    private static final VarHandle OVERSIZE_BYTES = PrivateFields.of(Pointer.class, "oversizeBytes", long.class);

    private PointerFields() {}

    /** Gives the object a new native value, and returns it. A pointer forgets all that it pointed to before. */
    public static <T extends NativePointerObject> T withHandle(T object, long value) {
        NATIVE_POINTER.set((NativePointerObject) object, value);
        setLastKnown(object, null);
        if (object instanceof Pointer pointer) {
            BYTE_OFFSET.set(pointer, 0L);
            BUFFER.set(pointer, (Buffer) null);
            POINTERS.set(pointer, (NativePointerObject[]) null);
            OVERSIZE_BYTES.set(pointer, 0L);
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
            OVERSIZE_BYTES.set(pointer, bytes);
        } else if (address != 0) {
            BUFFER.set(pointer, (Buffer) memory().standaloneView(address, (int) bytes));
        }
    }

    /** Makes the pointer stand for a part of an allocation that Java can view. That is null if native code made it. */
    public static void setHostView(Pointer pointer, @Nullable NativeObject allocation, long address, long bytes) {
        setHostAllocation(pointer, address, bytes);
        if (allocation != null) {
            FreedBuffers.track(allocation, address + bytes - allocation.value(), null);
        }
    }

    static long handle(NativePointerObject object) {
        return (long) NATIVE_POINTER.get(object);
    }

    static @Nullable NativeObject lastKnown(NativePointerObject object) {
        return (NativeObject) LAST_KNOWN.get(object);
    }

    static void setLastKnown(NativePointerObject object, @Nullable NativeObject known) {
        LAST_KNOWN.set(object, known);
    }

    static long offset(Pointer pointer) {
        return (long) BYTE_OFFSET.get(pointer);
    }

    static @Nullable Buffer buffer(Pointer pointer) {
        return (Buffer) BUFFER.get(pointer);
    }

    static @Nullable NativePointerObject @Nullable [] table(Pointer pointer) {
        return (NativePointerObject[]) POINTERS.get(pointer);
    }

    static long oversizeBytes(Pointer pointer) {
        return (long) OVERSIZE_BYTES.get(pointer);
    }
}

package jcuda.compat.internal.marshal;

import static jcuda.compat.internal.link.Linkers.memory;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.Buffer;
import jcuda.NativePointerObject;
import jcuda.Pointer;
import jcuda.driver.CUmemAttach_flags;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes the private fields of {@link Pointer} and {@link NativePointerObject}. Accessors on those classes
 * would be public API, and their protected getters can be overridden.
 */
public final class PointerFields {
    private static final VarHandle NATIVE_POINTER = field(NativePointerObject.class, "nativePointer", long.class);
    private static final VarHandle BYTE_OFFSET = field(Pointer.class, "byteOffset", long.class);
    private static final VarHandle BUFFER = field(Pointer.class, "buffer", Buffer.class);
    private static final VarHandle POINTERS = field(Pointer.class, "pointers", NativePointerObject[].class);
    private static final VarHandle OVERSIZE_BYTES = field(Pointer.class, "oversizeBytes", long.class);

    private PointerFields() {}

    /** Gives the object a new native value, and returns it. A pointer forgets all that it pointed to before. */
    public static <T extends NativePointerObject> T withHandle(T object, long value) {
        NATIVE_POINTER.set((NativePointerObject) object, value);
        if (object instanceof Pointer pointer) {
            BYTE_OFFSET.set(pointer, 0L);
            BUFFER.set(pointer, (Buffer) null);
            POINTERS.set(pointer, (NativePointerObject[]) null);
            OVERSIZE_BYTES.set(pointer, 0L);
        }
        return object;
    }

    /**
     * Returns an object for a value that CUDA gave back in a struct, without changing the caller's own. A pointer to
     * Java's memory is kept: CUDA only knows a copy of it, and the caller may go on to change it and pass it again.
     */
    public static <T extends NativePointerObject> T keptOrReplaced(@Nullable T present, T blank, long value) {
        if (present instanceof Pointer pointer
                && (Backing.of(pointer) != Backing.NATIVE || Arguments.raw(pointer) == value)) {
            return present;
        }
        return withHandle(blank, value);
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
        if (address != 0 && bytes > Integer.MAX_VALUE) {
            OVERSIZE_BYTES.set(pointer, bytes);
        } else if (address != 0) {
            BUFFER.set(pointer, (Buffer) memory().view(address, (int) bytes));
        }
    }

    static long handle(NativePointerObject object) {
        return (long) NATIVE_POINTER.get(object);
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

    private static VarHandle field(Class<?> owner, String name, Class<?> type) {
        try {
            return MethodHandles.privateLookupIn(owner, MethodHandles.lookup()).findVarHandle(owner, name, type);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(
                    owner + " comes from another copy of JCuda: take org.jcuda:jcuda off the class path", e);
        }
    }
}

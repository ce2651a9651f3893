package jcuda.compat.internal.marshal;

import static jcuda.compat.internal.link.Linkers.memory;

import java.util.Objects;
import jcuda.NativePointerObject;
import jcuda.Pointer;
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

    public static long handle(@Nullable NativePointerObject object) {
        return object == null ? 0 : PointerFields.handle(object);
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

    /** The start of every message about an argument. */
    public static String describe(String function, String parameter) {
        return "Parameter '" + parameter + "' of " + function;
    }
}

package jcuda.compat.internal.pointer;

import java.nio.Buffer;
import jcuda.Pointer;

/** What a {@link Pointer} stands for. */
public enum PointerKind {
    /** An address, of the device or of a host allocation. */
    NATIVE("native memory"),
    DIRECT_BUFFER("a direct buffer"),
    ARRAY("an array"),
    TABLE("a table of pointers");

    private final String description;

    PointerKind(String description) {
        this.description = description;
    }

    public static PointerKind of(Pointer pointer) {
        if (PointerFields.table(pointer) != null) {
            return TABLE;
        }
        Buffer buffer = PointerFields.buffer(pointer);
        if (buffer == null) {
            return NATIVE;
        }
        if (!buffer.isDirect()) {
            return ARRAY;
        }
        return PointerFields.handle(pointer) == 0 ? DIRECT_BUFFER : NATIVE;
    }

    /** Whether C can only be given a temporary copy, because the garbage collector moves the original. */
    public boolean isOnHeap() {
        return this == ARRAY || this == TABLE;
    }

    public String description() {
        return description;
    }
}

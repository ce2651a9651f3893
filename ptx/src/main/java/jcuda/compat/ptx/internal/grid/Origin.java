package jcuda.compat.ptx.internal.grid;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import jcuda.compat.ptx.internal.check.Shadow;
import org.jspecify.annotations.Nullable;

/** The memory at a parameter or a variable from which addresses are derived. Compiled code reads the fields. */
public final class Origin {
    public static final int VECTOR_ALIGNMENT = 16;

    /** In it, an offset is aligned if its address is. */
    public final Window window;

    /** From the address to the window's end. */
    public final ByteBuffer rest;

    /** Only in a checked launch, and only if there is an allocation. */
    public final @Nullable Shadow shadow;

    private final long address;

    Origin(long address, Window around, @Nullable Shadow shadow) {
        this.shadow = shadow;
        this.address = address;
        this.window = around.start % VECTOR_ALIGNMENT == 0 ? around : Window.NONE;
        int offset = around.holds(address, 1) ? (int) (address - around.start) : around.size;
        this.rest = around.bytes.slice(offset, around.size - offset).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** The number of whole elements from here on, or 0 if they are not aligned. */
    public int countOf(int elementBytes, int alignment) {
        return (address & (alignment - 1)) == 0 ? rest.limit() / elementBytes : 0;
    }
}

package jcuda.compat.ptx.internal.grid;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import jcuda.compat.ptx.internal.check.Shadow;
import jcuda.compat.ptx.internal.device.Heap;
import jcuda.compat.ptx.internal.device.Region;
import org.jspecify.annotations.Nullable;

/** A buffer over an allocation, or over a part of a huge one. Compiled code reads the public fields. */
public final class Window {
    private static final long PART_BYTES = 1 << 30;
    private static final VarHandle INTS = MethodHandles.byteBufferViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    /** It holds no address. */
    static final Window NONE = new Window();

    public final long start;
    public final int size;
    public final ByteBuffer bytes;

    final @Nullable Region region;
    private final Heap.@Nullable Piece piece;

    /** Only a checked launch sets it, which has one thread. */
    @Nullable
    Shadow shadow;

    private Window() {
        start = 0;
        size = 0;
        bytes = ByteBuffer.allocateDirect(0);
        region = null;
        piece = null;
    }

    Window(Region region, long address) {
        boolean whole = region.bytes() <= Integer.MAX_VALUE;
        long end = region.address() + region.bytes();
        this.start = whole ? region.address() : Math.max(region.address(), address & -PART_BYTES);
        this.size = (int) ((whole ? end : Math.min(end, (address & -PART_BYTES) + PART_BYTES)) - start);
        this.bytes = region.view(start - region.address(), size);
        this.region = region;
        this.piece = region instanceof Heap.Piece ofHeap ? ofHeap : null;
    }

    boolean holds(long address, int count) {
        long offset = address - start;
        return offset >= 0 && offset <= size - count && (piece == null || !piece.isFreed());
    }

    /** Extends with zeros. */
    long read(long address, int count) {
        int index = (int) (address - start);
        return switch (count) {
            case Byte.BYTES -> Byte.toUnsignedLong(bytes.get(index));
            case Short.BYTES -> bytes.getChar(index);
            case Integer.BYTES -> Integer.toUnsignedLong(bytes.getInt(index));
            default -> bytes.getLong(index);
        };
    }

    void write(long address, int count, long value) {
        int index = (int) (address - start);
        switch (count) {
            case Byte.BYTES -> bytes.put(index, (byte) value);
            case Short.BYTES -> bytes.putShort(index, (short) value);
            case Integer.BYTES -> bytes.putInt(index, (int) value);
            default -> bytes.putLong(index, value);
        }
    }

    boolean compareAndSet(long address, int count, long expected, long value) {
        int index = (int) (address - start);
        if (count == Integer.BYTES) {
            return INTS.compareAndSet(bytes, index, (int) expected, (int) value);
        } else if (count == Long.BYTES) {
            return LONGS.compareAndSet(bytes, index, expected, value);
        }
        // The JVM has no atomics of 16 bits in a buffer, and the word around them may reach past its end.
        synchronized (Window.class) {
            boolean found = read(address, count) == expected;
            if (found) {
                write(address, count, value);
            }
            return found;
        }
    }
}

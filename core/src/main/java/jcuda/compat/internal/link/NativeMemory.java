package jcuda.compat.internal.link;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.function.IntSupplier;

/** Unchecked access to the whole address space, in native byte order and at any alignment. */
public interface NativeMemory {
    /** Returns uninitialised memory from {@code malloc}, or 0 if there is none. */
    long tryAllocate(long bytes);

    /** Returns uninitialised memory from {@code malloc}. */
    default long allocate(long bytes) {
        long address = bytes < 0 ? 0 : tryAllocate(Math.max(bytes, 1));
        if (address == 0) {
            throw new OutOfMemoryError("Cannot allocate " + bytes + " bytes of native memory");
        }
        return address;
    }

    void free(long address);

    byte getByte(long address);

    default short getShort(long address) {
        return view(address, Short.BYTES).getShort();
    }

    int getInt(long address);

    long getLong(long address);

    default float getFloat(long address) {
        return Float.intBitsToFloat(getInt(address));
    }

    default double getDouble(long address) {
        return Double.longBitsToDouble(getLong(address));
    }

    /** Reads a NUL-terminated string in the default charset. */
    default String getString(long address) {
        int length = 0;
        while (getByte(address + length) != 0) {
            length++;
        }
        return Charset.defaultCharset().decode(view(address, length)).toString();
    }

    default void putByte(long address, byte value) {
        view(address, Byte.BYTES).put(value);
    }

    default void putShort(long address, short value) {
        view(address, Short.BYTES).putShort(value);
    }

    void putInt(long address, int value);

    void putLong(long address, long value);

    default void putFloat(long address, float value) {
        putInt(address, Float.floatToRawIntBits(value));
    }

    default void putDouble(long address, double value) {
        putLong(address, Double.doubleToRawLongBits(value));
    }

    void zero(long address, long bytes);

    default void copy(long source, long target, int bytes) {
        view(target, bytes).put(view(source, bytes));
    }

    /** Copies bytes out of a primitive array, starting at any byte of it. */
    void copyFromArray(Object array, long byteOffset, long address, int bytes);

    /** Copies bytes into a primitive array. An element that is only partly covered may be rewritten whole. */
    void copyToArray(long address, Object array, long byteOffset, int bytes);

    /** Whether a copy of this size to or from an array writes past the caches, and so need not read its target. */
    default boolean bypassesCaches(int bytes) {
        return false;
    }

    /** The most that a {@link #view} can hold. */
    default int maxViewBytes() {
        return Integer.MAX_VALUE;
    }

    /** Returns a buffer over memory that it does not own. */
    ByteBuffer view(long address, int bytes);

    /** The same, but a buffer that is no slice of another, so that its own slices keep it reachable. */
    default ByteBuffer standaloneView(long address, int bytes) {
        return view(address, bytes);
    }

    /** Whether another thread can free a direct buffer's memory at any time, by closing its arena. */
    default boolean isClosable(Buffer direct) {
        return false;
    }

    /** False for a direct buffer whose arena has been closed. */
    default boolean isOpen(Buffer direct) {
        return true;
    }

    /** Does the work, during which the arena of a direct buffer cannot be closed. */
    default int keepingOpen(Buffer direct, IntSupplier work) {
        return work.getAsInt();
    }

    /** Returns the address of a direct buffer's element 0. It is valid while the buffer is reachable. */
    long addressOf(Buffer direct);
}

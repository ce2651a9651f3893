package jcuda.compat;

import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A run of elements in memory that CUDA knows.
 *
 * @param keptAlive whatever the address depends on, such as the direct buffer behind borrowed memory
 */
record Region<A>(
        Class<A> arrayType,
        MemoryType type,
        long address,
        long length,
        @Nullable Object keptAlive) {
    private static final Map<Class<?>, Integer> ELEMENT_BYTES = Map.of(
            byte[].class, Byte.BYTES,
            char[].class, Character.BYTES,
            short[].class, Short.BYTES,
            int[].class, Integer.BYTES,
            long[].class, Long.BYTES,
            float[].class, Float.BYTES,
            double[].class, Double.BYTES);

    Region(Class<A> arrayType, MemoryType type, long address, long length) {
        this(arrayType, type, address, length, null);
    }

    /** The bytes of that many elements. It refuses what no memory could be. */
    static long bytesOf(Class<?> arrayType, long length) {
        Integer elementBytes = ELEMENT_BYTES.get(arrayType);
        if (elementBytes == null) {
            throw new IllegalArgumentException(
                    "Memory is typed by an array of numbers, such as float[], and not by " + arrayType.getTypeName());
        }
        if (length < 0 || length > Long.MAX_VALUE / elementBytes) {
            throw new IllegalArgumentException("Memory cannot have " + length + " elements");
        }
        return length * elementBytes;
    }

    Region<A> at(long start) {
        return new Region<>(arrayType, type, start, length, keptAlive);
    }

    long bytes() {
        return bytesOf(arrayType, length);
    }

    Region<A> slice(long start, long count) {
        if (start < 0 || count < 0 || count > length - start) {
            throw new IndexOutOfBoundsException(
                    "A slice of " + count + " elements from " + start + " is outside the " + this);
        }
        return new Region<>(arrayType, type, address + bytesOf(arrayType, start), count, keptAlive);
    }

    @Override
    public String toString() {
        String kind = type == MemoryType.HOST ? "pinned" : type.name().toLowerCase(Locale.ROOT);
        return kind + " memory " + arrayType.getComponentType() + "[" + length + "]";
    }
}

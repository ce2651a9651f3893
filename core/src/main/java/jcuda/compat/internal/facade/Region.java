package jcuda.compat.internal.facade;

import java.util.Locale;
import java.util.Map;
import jcuda.compat.MemoryType;
import jcuda.compat.internal.shape.Footprint;
import org.jspecify.annotations.Nullable;

/**
 * Elements in memory that CUDA knows.
 *
 * @param spansOthers whether it stands for a block of a matrix, and so includes elements that are not the block's
 * @param keptAlive whatever the address depends on, such as the direct buffer behind borrowed memory
 */
public record Region<A>(
        Class<A> arrayType,
        MemoryType type,
        Footprint footprint,
        boolean spansOthers,
        @Nullable Object keptAlive) {
    private static final Map<Class<?>, Integer> ELEMENT_BYTES = Map.of(
            byte[].class, Byte.BYTES,
            char[].class, Character.BYTES,
            short[].class, Short.BYTES,
            int[].class, Integer.BYTES,
            long[].class, Long.BYTES,
            float[].class, Float.BYTES,
            double[].class, Double.BYTES);

    /** Elements without gaps. It refuses what no memory could be. */
    public static <A> Region<A> of(Class<A> arrayType, MemoryType type, long address, long length) {
        int elementBytes = elementBytesOf(arrayType);
        if (length < 0 || length > Long.MAX_VALUE / elementBytes) {
            throw new IllegalArgumentException("Memory cannot have " + length + " elements");
        }
        return new Region<>(arrayType, type, Footprint.linear(address, length * elementBytes), false, null);
    }

    public static int elementBytesOf(Class<?> arrayType) {
        Integer bytes = ELEMENT_BYTES.get(arrayType);
        if (bytes == null) {
            throw new IllegalArgumentException(
                    "Memory is typed by an array of numbers, such as float[], and not by " + arrayType.getTypeName());
        }
        return bytes;
    }

    public int elementBytes() {
        return elementBytesOf(arrayType);
    }

    public long address() {
        return footprint.address();
    }

    public long length() {
        return footprint.bytes() / elementBytes();
    }

    public boolean isContiguous() {
        return footprint.runs() == 1;
    }

    /** The elements from one of a vector's to the next. */
    public long stride() {
        return isContiguous() ? 1 : footprint.pitch() / elementBytes();
    }

    public Region<A> at(long start) {
        return with(Footprint.linear(start, footprint.bytes()));
    }

    public Region<A> keepingAlive(Object dependency) {
        return new Region<>(arrayType, type, footprint, spansOthers, dependency);
    }

    public Region<A> spanningOthers() {
        return new Region<>(arrayType, type, footprint, true, keptAlive);
    }

    public Region<A> slice(long start, long count, long step) {
        if (step < 1) {
            throw new IllegalArgumentException("A slice cannot have a step of " + step);
        }
        long left = length() - start;
        if (start < 0 || count < 0 || left < Math.min(count, 1) || (count > 1 && count - 1 > (left - 1) / step)) {
            throw new IndexOutOfBoundsException("A slice of " + count + " elements from " + start
                    + (step == 1 ? "" : " in steps of " + step) + " is outside the " + this);
        }
        long pitch = stride() * elementBytes();
        return with(new Footprint(address() + start * pitch, elementBytes(), count, step * pitch));
    }

    /** The rows or columns of a matrix that starts here. The caller has checked that they lie within. */
    public Region<A> lines(long count, long length, long stride) {
        return with(new Footprint(address(), length * elementBytes(), count, stride * elementBytes()));
    }

    /** For a use that knows of no stride. */
    public void requireContiguous(String use) {
        if (!isContiguous()) {
            throw new IllegalArgumentException("The " + this + " has gaps, and cannot be " + use);
        }
    }

    /** For a use that takes all its elements to be the caller's. */
    public void requireOnlyOwnElements() {
        if (spansOthers) {
            throw new IllegalArgumentException("The " + this + " is that of a block, and includes the elements of its"
                    + " matrix that lie between. Use the block itself, or its row(i) or column(j).");
        }
    }

    @Override
    public String toString() {
        String kind = type == MemoryType.HOST ? "pinned" : type.name().toLowerCase(Locale.ROOT);
        return kind + " memory " + arrayType.getComponentType() + "[" + length() + "]"
                + (isContiguous() ? "" : " with a stride of " + stride());
    }

    private Region<A> with(Footprint other) {
        return new Region<>(arrayType, type, other, false, keptAlive);
    }
}

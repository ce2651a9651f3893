package jcuda.compat.internal.arguments;

import java.lang.reflect.Array;
import java.util.Arrays;
import jcuda.NativePointerObject;
import jcuda.compat.internal.arraycopy.ArrayRegion;
import jcuda.compat.internal.link.Buffers;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.pointer.PointerArguments;
import jcuda.compat.internal.shape.Shape;
import org.jspecify.annotations.Nullable;

/** Java arrays that are arguments or struct fields themselves, as opposed to lying behind a pointer. */
public final class ArrayArguments {
    /** Fills zeroed memory with a struct. */
    @FunctionalInterface
    public interface StructWriter<S> {
        long write(Frame frame, String function, S value, long address);
    }

    private ArrayArguments() {}

    /** For the arrays that upstream wants of just the length that their count says. Null has no elements. */
    public static void requireExactly(String function, String parameter, Object @Nullable [] array, long count) {
        int length = array == null ? 0 : array.length;
        if (length != count) {
            throw new IllegalArgumentException(PointerArguments.describe(function, parameter) + " must have " + count
                    + " elements, but " + (array == null ? "is null" : "has " + length));
        }
    }

    public static void requireLength(String function, String parameter, int length, long needed) {
        if (length < needed) {
            throw new ArrayIndexOutOfBoundsException(PointerArguments.describe(function, parameter) + " needs " + needed
                    + (needed == 1 ? " element" : " elements") + ", but has " + length);
        }
    }

    /** The room to offer C for a text that goes into the array. Programs state more than it has, and get by. */
    public static long capacity(byte @Nullable [] array, long stated) {
        return array == null ? 0 : stated < 0 ? array.length : Math.min(stated, array.length);
    }

    /** Returns room for an output that will go to element 0 of an array of the given length. */
    public static long slot(Frame frame, String function, String parameter, int length) {
        requireLength(function, parameter, length, 1);
        return frame.slot();
    }

    /**
     * Copies the first elements of a primitive array. A negative count is left for CUDA to refuse. Zeros follow them,
     * because bytes may be a text whose NUL the count leaves out.
     */
    public static long in(Frame frame, String function, String parameter, Object array, long count) {
        requireLength(function, parameter, Array.getLength(array), count);
        // C may take a negative count as a huge one, so it gets no memory to go with it.
        if (count < 0) {
            return 0;
        }
        ArrayRegion elements = firstElements(array, count);
        long copy = frame.terminated(elements.shape().width());
        elements.mirrorTo(copy);
        return copy;
    }

    /** Copies the first handles of an array. */
    public static long in(
            Frame frame, String function, String parameter, @Nullable NativePointerObject[] handles, long count) {
        return in(
                frame,
                function,
                parameter,
                Arrays.stream(handles)
                        .limit(Math.max(count, 0))
                        .mapToLong(PointerArguments::handle)
                        .toArray(),
                count);
    }

    /** Copies just that many handles. */
    public static long exactly(
            Frame frame, String function, String parameter, NativePointerObject @Nullable [] handles, long count) {
        requireExactly(function, parameter, handles, count);
        return handles == null ? 0 : in(frame, function, parameter, handles, count);
    }

    /** Copies the first structs of an array. */
    public static <S> long structs(
            Frame frame,
            String function,
            String parameter,
            S[] structs,
            long count,
            int bytes,
            StructWriter<S> writer) {
        // C takes the count as unsigned, so a negative one is a huge one.
        requireLength(function, parameter, structs.length, count < 0 ? Long.MAX_VALUE : count);
        long copy = frame.zeroed(count * bytes);
        for (int i = 0; i < count; i++) {
            PointerArguments.require(function, parameter + "[" + i + "]", structs[i]);
            writer.write(frame, function, structs[i], copy + (long) i * bytes);
        }
        return copy;
    }

    public static void read(long address, Object array, long count) {
        firstElements(array, Math.max(count, 0)).fillFromMirror(address);
    }

    /** Writes an array field of a struct. Null leaves the memory as it is. */
    public static void write(String function, String field, @Nullable Object array, int count, long address) {
        if (array != null) {
            requireLength(function, field, Array.getLength(array), count);
            firstElements(array, count).mirrorTo(address);
        }
    }

    /** Reads an array field of a struct into the existing array, or into the fresh one if that has the wrong length. */
    public static <A> A refill(long address, @Nullable A existing, A fresh) {
        int count = Array.getLength(fresh);
        A array = existing != null && Array.getLength(existing) == count ? existing : fresh;
        read(address, array, count);
        return array;
    }

    private static ArrayRegion firstElements(Object array, long count) {
        int elementBytes = Buffers.elementBytesOf(array);
        return new ArrayRegion(array, elementBytes, 0, Shape.linear(count * elementBytes));
    }
}

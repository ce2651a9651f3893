package jcuda.compat.internal.marshal;

import java.lang.reflect.Array;
import java.util.Arrays;
import jcuda.NativePointerObject;
import jcuda.compat.internal.link.Buffers;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.staging.ArrayRegion;
import jcuda.compat.internal.staging.Shape;
import org.jspecify.annotations.Nullable;

/** Java arrays that are arguments or struct fields themselves, as opposed to lying behind a pointer. */
public final class ArrayArguments {
    private ArrayArguments() {}

    public static void requireLength(String function, String parameter, int length, long needed) {
        if (length < needed) {
            throw new ArrayIndexOutOfBoundsException(Arguments.describe(function, parameter) + " needs " + needed
                    + (needed == 1 ? " element" : " elements") + ", but has " + length);
        }
    }

    /** Returns room for an output that will go to element 0 of an array of the given length. */
    public static long slot(Frame frame, String function, String parameter, int length) {
        requireLength(function, parameter, length, 1);
        return frame.slot();
    }

    /** Copies the first elements of a primitive array. A negative count is left for CUDA to refuse. */
    public static long in(Frame frame, String function, String parameter, Object array, long count) {
        requireLength(function, parameter, Array.getLength(array), count);
        // C may take a negative count as a huge one, so it gets no memory to go with it.
        if (count < 0) {
            return 0;
        }
        ArrayRegion elements = firstElements(array, count);
        long copy = frame.allocate(elements.shape().width());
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
                Arrays.stream(handles).mapToLong(Arguments::handle).toArray(),
                count);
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
        int elementBytes = Buffers.elementBytes(Buffers.wrap(array));
        return new ArrayRegion(array, elementBytes, 0, Shape.linear(count * elementBytes));
    }
}

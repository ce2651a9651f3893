package jcuda.compat.internal.link.jna;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import jcuda.compat.internal.link.Buffers;

/**
 * The whole elements of a primitive array that cover a range of its bytes. Before JDK 22 an array can only be copied by
 * elements, while a pointer may start and end anywhere.
 *
 * @param lead the bytes of the first element that come before the range
 */
record Elements(Object array, int first, int count, int lead, int bytes) {
    static Elements covering(Object array, long byteOffset, int bytes) {
        int size = Buffers.elementBytes(Buffers.wrap(array));
        int lead = (int) (byteOffset % size);
        int count = (lead + bytes + size - 1) / size;
        return new Elements(array, (int) (byteOffset / size), count, lead, count * size);
    }

    ByteBuffer snapshot() {
        ByteBuffer copy = ByteBuffer.allocate(bytes).order(ByteOrder.nativeOrder());
        copyTo(copy);
        return copy;
    }

    void copyTo(ByteBuffer target) {
        if (array instanceof float[] floats) {
            target.asFloatBuffer().put(floats, first, count);
        } else if (array instanceof double[] doubles) {
            target.asDoubleBuffer().put(doubles, first, count);
        } else if (array instanceof int[] ints) {
            target.asIntBuffer().put(ints, first, count);
        } else if (array instanceof long[] longs) {
            target.asLongBuffer().put(longs, first, count);
        } else if (array instanceof short[] shorts) {
            target.asShortBuffer().put(shorts, first, count);
        } else if (array instanceof char[] chars) {
            target.asCharBuffer().put(chars, first, count);
        } else {
            target.put(0, (byte[]) array, first, count);
        }
    }

    void fillFrom(ByteBuffer source) {
        if (array instanceof float[] floats) {
            source.asFloatBuffer().get(floats, first, count);
        } else if (array instanceof double[] doubles) {
            source.asDoubleBuffer().get(doubles, first, count);
        } else if (array instanceof int[] ints) {
            source.asIntBuffer().get(ints, first, count);
        } else if (array instanceof long[] longs) {
            source.asLongBuffer().get(longs, first, count);
        } else if (array instanceof short[] shorts) {
            source.asShortBuffer().get(shorts, first, count);
        } else if (array instanceof char[] chars) {
            source.asCharBuffer().get(chars, first, count);
        } else {
            source.get(0, (byte[]) array, first, count);
        }
    }
}

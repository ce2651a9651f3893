package jcuda.compat.internal.link.jna;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;

/** One run of bytes as a buffer of each element type, since before JDK 22 an array can only be copied by elements. */
record Views(
        ByteBuffer bytes,
        CharBuffer chars,
        ShortBuffer shorts,
        IntBuffer ints,
        LongBuffer longs,
        FloatBuffer floats,
        DoubleBuffer doubles) {

    static Views of(ByteBuffer bytes) {
        return new Views(
                bytes,
                bytes.asCharBuffer(),
                bytes.asShortBuffer(),
                bytes.asIntBuffer(),
                bytes.asLongBuffer(),
                bytes.asFloatBuffer(),
                bytes.asDoubleBuffer());
    }

    /** Copies from an array. The index counts its kind of element. */
    void put(int index, Object array, int first, int count) {
        if (array instanceof float[] values) {
            floats.put(index, values, first, count);
        } else if (array instanceof double[] values) {
            doubles.put(index, values, first, count);
        } else if (array instanceof int[] values) {
            ints.put(index, values, first, count);
        } else if (array instanceof long[] values) {
            longs.put(index, values, first, count);
        } else if (array instanceof short[] values) {
            shorts.put(index, values, first, count);
        } else if (array instanceof char[] values) {
            chars.put(index, values, first, count);
        } else {
            bytes.put(index, (byte[]) array, first, count);
        }
    }

    /** The reverse of {@link #put}. */
    void get(int index, Object array, int first, int count) {
        if (array instanceof float[] values) {
            floats.get(index, values, first, count);
        } else if (array instanceof double[] values) {
            doubles.get(index, values, first, count);
        } else if (array instanceof int[] values) {
            ints.get(index, values, first, count);
        } else if (array instanceof long[] values) {
            longs.get(index, values, first, count);
        } else if (array instanceof short[] values) {
            shorts.get(index, values, first, count);
        } else if (array instanceof char[] values) {
            chars.get(index, values, first, count);
        } else {
            bytes.get(index, (byte[]) array, first, count);
        }
    }
}

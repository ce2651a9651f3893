package jcuda.compat.internal.link;

import java.lang.reflect.Array;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;

/** Treats the seven kinds of NIO buffer and primitive array alike. */
public final class Buffers {
    private Buffers() {}

    public static int elementBytes(Buffer buffer) {
        if (buffer instanceof FloatBuffer || buffer instanceof IntBuffer) {
            return Integer.BYTES;
        }
        if (buffer instanceof DoubleBuffer || buffer instanceof LongBuffer) {
            return Long.BYTES;
        }
        return buffer instanceof ByteBuffer ? Byte.BYTES : Short.BYTES;
    }

    public static int elementBytesOf(Object array) {
        if (array instanceof float[] || array instanceof int[]) {
            return Integer.BYTES;
        }
        if (array instanceof double[] || array instanceof long[]) {
            return Long.BYTES;
        }
        return array instanceof byte[] ? Byte.BYTES : Short.BYTES;
    }

    /** The bytes that a pointer to the buffer may reach: a heap buffer's whole array, or a direct one's capacity. */
    public static long reachableBytes(Buffer buffer) {
        long elements = buffer.isDirect() ? buffer.capacity() : Array.getLength(buffer.array());
        return elements * elementBytes(buffer);
    }

    public static Buffer wrap(Object array) {
        if (array instanceof float[] floats) {
            return FloatBuffer.wrap(floats);
        } else if (array instanceof double[] doubles) {
            return DoubleBuffer.wrap(doubles);
        } else if (array instanceof int[] ints) {
            return IntBuffer.wrap(ints);
        } else if (array instanceof long[] longs) {
            return LongBuffer.wrap(longs);
        } else if (array instanceof short[] shorts) {
            return ShortBuffer.wrap(shorts);
        } else if (array instanceof char[] chars) {
            return CharBuffer.wrap(chars);
        }
        return ByteBuffer.wrap((byte[]) array);
    }
}

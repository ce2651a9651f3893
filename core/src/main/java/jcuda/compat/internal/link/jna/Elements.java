package jcuda.compat.internal.link.jna;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import jcuda.compat.internal.link.Buffers;

/**
 * The whole elements of an array that cover a range of its bytes, for a pointer that starts or ends within one.
 *
 * @param lead the bytes of the first element that come before the range
 */
record Elements(Object array, int first, int count, int lead) {
    static Elements covering(Object array, long byteOffset, int bytes) {
        int size = Buffers.elementBytesOf(array);
        int lead = (int) (byteOffset % size);
        return new Elements(array, (int) (byteOffset / size), (lead + bytes + size - 1) / size, lead);
    }

    ByteBuffer snapshot() {
        ByteBuffer copy =
                ByteBuffer.allocate(count * Buffers.elementBytesOf(array)).order(ByteOrder.nativeOrder());
        Views.of(copy).put(0, array, first, count);
        return copy;
    }

    void fillFrom(ByteBuffer snapshot) {
        Views.of(snapshot).get(0, array, first, count);
    }
}

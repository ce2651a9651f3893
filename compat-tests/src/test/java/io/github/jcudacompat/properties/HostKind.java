package io.github.jcudacompat.properties;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.function.Function;
import java.util.function.IntFunction;

/** The kinds of Java memory that a copy can have at one end. */
enum HostKind {
    BYTES(Byte.BYTES, ByteBuffer::allocate, bytes -> bytes),
    CHARS(Character.BYTES, CharBuffer::allocate, ByteBuffer::asCharBuffer),
    SHORTS(Short.BYTES, ShortBuffer::allocate, ByteBuffer::asShortBuffer),
    INTS(Integer.BYTES, IntBuffer::allocate, ByteBuffer::asIntBuffer),
    FLOATS(Float.BYTES, FloatBuffer::allocate, ByteBuffer::asFloatBuffer),
    LONGS(Long.BYTES, LongBuffer::allocate, ByteBuffer::asLongBuffer),
    DOUBLES(Double.BYTES, DoubleBuffer::allocate, ByteBuffer::asDoubleBuffer),
    DIRECT(Byte.BYTES, ByteBuffer::allocateDirect, bytes -> bytes);

    final int elementBytes;

    private final IntFunction<Buffer> allocator;
    private final Function<ByteBuffer, Buffer> viewer;

    HostKind(int elementBytes, IntFunction<Buffer> allocator, Function<ByteBuffer, Buffer> viewer) {
        this.elementBytes = elementBytes;
        this.allocator = allocator;
        this.viewer = viewer;
    }

    /** Takes a whole number of elements. */
    Buffer holding(byte[] content) {
        Buffer memory = allocator.apply(content.length / elementBytes);
        transfer(view(content), memory.duplicate());
        return memory;
    }

    byte[] contentOf(Buffer memory) {
        byte[] content = new byte[memory.capacity() * elementBytes];
        transfer(memory.duplicate(), view(content));
        return content;
    }

    private Buffer view(byte[] content) {
        return viewer.apply(ByteBuffer.wrap(content).order(ByteOrder.nativeOrder()));
    }

    private void transfer(Buffer from, Buffer to) {
        switch (this) {
            case CHARS -> ((CharBuffer) to).put((CharBuffer) from);
            case SHORTS -> ((ShortBuffer) to).put((ShortBuffer) from);
            case INTS -> ((IntBuffer) to).put((IntBuffer) from);
            case FLOATS -> ((FloatBuffer) to).put((FloatBuffer) from);
            case LONGS -> ((LongBuffer) to).put((LongBuffer) from);
            case DOUBLES -> ((DoubleBuffer) to).put((DoubleBuffer) from);
            default -> ((ByteBuffer) to).put((ByteBuffer) from);
        }
    }
}

package jcuda.compat;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ReadOnlyBufferException;
import java.nio.ShortBuffer;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import jcuda.Pointer;
import jcuda.compat.internal.link.Buffers;

/** Copies the remaining elements of an NIO buffer, through a second buffer where CUDA cannot take them as they lie. */
final class BufferCopies {
    /** What the seven classes of buffer have in common, but do not declare in {@link Buffer}. */
    private record Kind<B extends Buffer>(
            Class<B> type,
            Class<?> arrayType,
            IntFunction<B> allocator,
            BiConsumer<B, B> putter,
            Function<B, ByteOrder> order) {
        boolean isAddressable(Buffer buffer) {
            return (buffer.isDirect() || buffer.hasArray())
                    && (buffer instanceof ByteBuffer || order.apply(type.cast(buffer)) == ByteOrder.nativeOrder());
        }

        void put(Buffer target, Buffer source) {
            putter.accept(type.cast(target.duplicate()), type.cast(source.duplicate()));
        }
    }

    private static final List<Kind<?>> KINDS = List.of(
            new Kind<>(ByteBuffer.class, byte[].class, ByteBuffer::allocate, ByteBuffer::put, ByteBuffer::order),
            new Kind<>(CharBuffer.class, char[].class, CharBuffer::allocate, CharBuffer::put, CharBuffer::order),
            new Kind<>(ShortBuffer.class, short[].class, ShortBuffer::allocate, ShortBuffer::put, ShortBuffer::order),
            new Kind<>(IntBuffer.class, int[].class, IntBuffer::allocate, IntBuffer::put, IntBuffer::order),
            new Kind<>(LongBuffer.class, long[].class, LongBuffer::allocate, LongBuffer::put, LongBuffer::order),
            new Kind<>(FloatBuffer.class, float[].class, FloatBuffer::allocate, FloatBuffer::put, FloatBuffer::order),
            new Kind<>(
                    DoubleBuffer.class,
                    double[].class,
                    DoubleBuffer::allocate,
                    DoubleBuffer::put,
                    DoubleBuffer::order));

    private BufferCopies() {}

    static void fromBuffer(Memory<?> target, Buffer source) {
        Kind<?> kind = checkedKind(source, target);
        Buffer addressable = source;
        if (!kind.isAddressable(source)) {
            addressable = kind.allocator.apply(source.remaining());
            kind.put(addressable, source);
        }
        MemoryCopies.fromHost(target, pointerTo(addressable));
    }

    static void toBuffer(Buffer target, Memory<?> source) {
        Kind<?> kind = checkedKind(target, source);
        if (target.isReadOnly()) {
            throw new ReadOnlyBufferException();
        }
        if (kind.isAddressable(target)) {
            MemoryCopies.toHost(pointerTo(target), source);
        } else {
            Buffer addressable = kind.allocator.apply(target.remaining());
            MemoryCopies.toHost(pointerTo(addressable), source);
            kind.put(target, addressable);
        }
    }

    /** A new {@code ByteBuffer} is big-endian. Nobody can tell whether its bytes are too, or were just read in. */
    static void requireNativeOrder(ByteBuffer buffer, String subject) {
        if (buffer.order() != ByteOrder.nativeOrder()) {
            throw new IllegalArgumentException(subject + " is " + buffer.order() + ", but the device's numbers are not."
                    + " Call order(ByteOrder.nativeOrder()) before filling or reading it.");
        }
    }

    private static Kind<?> checkedKind(Buffer buffer, Memory<?> memory) {
        Kind<?> kind = KINDS.stream()
                .filter(each -> each.type.isInstance(buffer))
                .findFirst()
                .orElseThrow(() -> new NullPointerException("buffer"));
        boolean sameElements = kind.arrayType == memory.arrayType() || buffer instanceof ByteBuffer;
        if (!sameElements || (long) buffer.remaining() * Buffers.elementBytes(buffer) != memory.bytes()) {
            throw new IllegalArgumentException("A " + kind.type.getSimpleName() + " with " + buffer.remaining()
                    + " elements remaining does not match the " + memory);
        }
        if (buffer instanceof ByteBuffer bytes && memory.arrayType() != byte[].class) {
            requireNativeOrder(bytes, "The buffer");
        }
        return kind;
    }

    private static Pointer pointerTo(Buffer buffer) {
        long start = (long) buffer.position() + (buffer.isDirect() ? 0 : buffer.arrayOffset());
        Buffer whole = buffer.isDirect() ? buffer.duplicate().clear() : Buffers.wrap(buffer.array());
        return Pointer.to(whole).withByteOffset(start * Buffers.elementBytes(buffer));
    }
}

package jcuda;

import static jcuda.compat.internal.link.Linkers.memory;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.Arrays;
import jcuda.compat.internal.lifetime.FreedBuffers;
import jcuda.compat.internal.lifetime.NativeObject;
import jcuda.compat.internal.link.Buffers;
import jcuda.compat.internal.pointer.HandleLookup;
import jcuda.compat.internal.pointer.PointerFields;
import org.jspecify.annotations.Nullable;

/**
 * A C pointer. It stands for a native address, a Java array, a buffer, or a table of other pointers, in each case plus
 * an offset in bytes. Arrays and buffers are not copied: what they hold at the time of a call counts.
 *
 * <p>A call that would reach outside an array or buffer throws {@link IndexOutOfBoundsException} before CUDA sees it.
 */
public class Pointer extends NativePointerObject {
    @SuppressWarnings("unused") // PointerFields fetches it.
    private static final PointerFields.OfPointer FIELDS = new PointerFields.OfPointer() {
        @Override
        public long offset(Pointer pointer) {
            return pointer.byteOffset;
        }

        @Override
        public @Nullable Buffer buffer(Pointer pointer) {
            return pointer.buffer;
        }

        @Override
        public @Nullable NativePointerObject @Nullable [] table(Pointer pointer) {
            return pointer.pointers;
        }

        @Override
        public long oversizeBytes(Pointer pointer) {
            return pointer.oversizeBytes;
        }

        @Override
        public void setView(Pointer pointer, @Nullable Buffer buffer, long oversizeBytes) {
            pointer.byteOffset = 0;
            pointer.buffer = buffer;
            pointer.pointers = null;
            pointer.oversizeBytes = oversizeBytes;
        }
    };

    // The natives of jcufft, jcusparse and the like use these three fields by name, and write the first. So none is
    // final, and nothing derived from them is kept.
    private long byteOffset;
    private @Nullable Buffer buffer;
    private @Nullable NativePointerObject @Nullable [] pointers;

    /** The size of a host allocation that is too large for one buffer, or else 0. */
    private long oversizeBytes;

    /** Makes a null pointer, to pass as C's {@code NULL} or for an allocation to fill in. */
    public Pointer() {}

    /** Points to the given address. */
    protected Pointer(long nativePointer) {
        super(nativePointer);
    }

    /** Points to where the other pointer does now. */
    protected Pointer(Pointer other) {
        this(other, 0);
    }

    /** Points the given number of bytes beyond where the other pointer does now. */
    protected Pointer(Pointer other, long byteOffset) {
        super(other);
        this.byteOffset = other.byteOffset + byteOffset;
        this.buffer = other.buffer;
        this.pointers = other.pointers;
        this.oversizeBytes = other.oversizeBytes;
    }

    /** Points to the first element of an array. */
    public static Pointer to(byte[] values) {
        return into(ByteBuffer.wrap(values), 0);
    }

    /** Points to the first element of an array. */
    public static Pointer to(char[] values) {
        return into(CharBuffer.wrap(values), 0);
    }

    /** Points to the first element of an array. */
    public static Pointer to(short[] values) {
        return into(ShortBuffer.wrap(values), 0);
    }

    /** Points to the first element of an array. */
    public static Pointer to(int[] values) {
        return into(IntBuffer.wrap(values), 0);
    }

    /** Points to the first element of an array. */
    public static Pointer to(float[] values) {
        return into(FloatBuffer.wrap(values), 0);
    }

    /** Points to the first element of an array. */
    public static Pointer to(long[] values) {
        return into(LongBuffer.wrap(values), 0);
    }

    /** Points to the first element of an array. */
    public static Pointer to(double[] values) {
        return into(DoubleBuffer.wrap(values), 0);
    }

    /**
     * Points to element 0 of a direct buffer, or of a heap buffer's whole backing array. The position is ignored, and
     * so is the start of a heap slice; {@link #toBuffer} respects both. Byte order is never converted.
     *
     * @throws IllegalArgumentException if the buffer is null, or is on the heap and does not expose its array
     */
    public static Pointer to(Buffer buffer) {
        return into(requireAddressable(buffer), 0);
    }

    /**
     * Points to the element at which a buffer's position stands now.
     *
     * @throws IllegalArgumentException as {@link #to(Buffer)} does, and for a {@link CharBuffer}
     */
    public static Pointer toBuffer(Buffer buffer) {
        if (requireAddressable(buffer) instanceof CharBuffer) {
            throw new IllegalArgumentException("Unknown buffer type: " + buffer);
        }
        long elementBytes = Buffers.elementBytes(buffer);
        return buffer.isDirect()
                ? into(buffer.duplicate().rewind(), buffer.position() * elementBytes)
                : into(Buffers.wrap(buffer.array()), ((long) buffer.arrayOffset() + buffer.position()) * elementBytes);
    }

    /**
     * Points to a table of the given pointers' addresses, like a {@code void**}. Null entries are {@code NULL}.
     *
     * @throws IllegalArgumentException if the array itself is null
     */
    public static Pointer to(@Nullable NativePointerObject... pointers) {
        if (pointers == null) {
            throw new IllegalArgumentException("Pointer may not point to null objects");
        }
        Pointer table = new Pointer();
        table.pointers = pointers;
        return table;
    }

    /** Returns a new pointer that many bytes further on. The range is checked when the pointer is used. */
    public Pointer withByteOffset(long byteOffset) {
        return new Pointer(this, byteOffset);
    }

    /**
     * Returns a view, in native byte order, of the host allocation, byte buffer or byte array behind this pointer, or
     * null if there is none. The view starts at the buffer's position and ignores this pointer's offset.
     *
     * @throws IllegalStateException for an allocation of 2 GiB or more, which {@link #getByteBuffer(long, long)} shows
     *     in parts
     */
    public @Nullable ByteBuffer getByteBuffer() {
        if (oversizeBytes > 0) {
            throw new IllegalStateException("One ByteBuffer cannot hold this allocation of " + oversizeBytes
                    + " bytes. View a part with getByteBuffer(byteOffset, byteSize).");
        }
        return buffer instanceof ByteBuffer bytes ? handOut(bytes).slice().order(ByteOrder.nativeOrder()) : null;
    }

    /**
     * Returns a part of what {@link #getByteBuffer()} shows, or null if that is null.
     *
     * @throws IllegalArgumentException if the part is out of range
     * @throws ArithmeticException if the part's bounds are more than a buffer can index
     */
    public @Nullable ByteBuffer getByteBuffer(long byteOffset, long byteSize) {
        if (oversizeBytes > 0) {
            if (byteOffset < 0 || byteSize < 0 || byteSize > oversizeBytes - byteOffset) {
                throw new IllegalArgumentException(byteSize + " bytes at offset " + byteOffset
                        + " are not within this allocation of " + oversizeBytes + " bytes");
            }
            return viewOfPart(byteOffset, Math.toIntExact(byteSize));
        }
        if (!(buffer instanceof ByteBuffer bytes)) {
            return null;
        }
        return handOut(bytes)
                .slice()
                .limit(Math.toIntExact(byteOffset + byteSize))
                .position(Math.toIntExact(byteOffset))
                .slice()
                .order(ByteOrder.nativeOrder());
    }

    /** Returns the offset in bytes. */
    protected long getByteOffset() {
        return byteOffset;
    }

    @Override
    public String toString() {
        String target;
        if (buffer != null) {
            target = "buffer=" + buffer;
        } else if (pointers != null) {
            target = "pointers=" + Arrays.toString(pointers);
        } else {
            target = "nativePointer=0x" + Long.toHexString(getNativePointer());
        }
        return "Pointer[" + target + ",byteOffset=" + byteOffset + "]";
    }

    private ByteBuffer handOut(ByteBuffer own) {
        NativeObject allocation = HandleLookup.objectOf(this);
        return allocation == null ? own : FreedBuffers.handOut(allocation, own);
    }

    private ByteBuffer viewOfPart(long byteOffset, int bytes) {
        NativeObject allocation = HandleLookup.objectOf(this);
        if (allocation != null && allocation.hasEnded()) {
            throw new IllegalStateException("This pointer's memory " + allocation.howItEnded());
        }
        ByteBuffer view = memory().standaloneView(getNativePointer() + byteOffset, bytes);
        if (allocation != null) {
            FreedBuffers.track(allocation, oversizeBytes, view);
        }
        return view;
    }

    private static Pointer into(Buffer buffer, long byteOffset) {
        Pointer pointer = new Pointer();
        pointer.buffer = buffer;
        pointer.byteOffset = byteOffset;
        return pointer;
    }

    private static Buffer requireAddressable(@Nullable Buffer buffer) {
        if (buffer == null || !(buffer.isDirect() || buffer.hasArray())) {
            throw new IllegalArgumentException("Buffer may not be null and must have an array or be direct");
        }
        return buffer;
    }
}

package jcuda.compat.internal.marshal;

import static jcuda.compat.internal.link.Linkers.memory;

import java.nio.Buffer;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import jcuda.Pointer;
import jcuda.compat.internal.link.Buffers;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.staging.ArrayRegion;
import jcuda.compat.internal.staging.Shape;
import org.jspecify.annotations.Nullable;

/** Pointers to a known number of bytes that C reads or writes on the host. What lies on the heap is copied. */
public final class HostArguments {
    /** For a scalar or a kernel's parameter, describing the region would cost more than the copy. */
    private static final int MAX_PLAIN_BYTES = 4 << 10;

    private static final int MAX_ALIGNMENT = 16;

    private HostArguments() {}

    /** Returns an address at which C can read the bytes until the frame closes. */
    public static long in(Frame frame, String function, String parameter, Pointer pointer, long bytes) {
        Bounds.check(function, parameter, pointer, bytes);
        return switch (Backing.of(pointer)) {
            case NATIVE -> {
                if (bytes != 0) {
                    HostAddresses.require(function, parameter, pointer);
                }
                yield Arguments.raw(pointer);
            }
            case DIRECT_BUFFER -> {
                frame.keep(Objects.requireNonNull(PointerFields.buffer(pointer)));
                yield Arguments.address(pointer);
            }
            case TABLE -> PointerTables.build(frame, function, parameter, pointer);
            case ARRAY -> {
                long copy = frame.terminated(bytes);
                if (bytes <= MAX_PLAIN_BYTES) {
                    memory().copyFromArray(arrayOf(pointer), PointerFields.offset(pointer), copy, (int) bytes);
                } else {
                    region(pointer, Shape.linear(bytes)).mirrorTo(copy);
                }
                yield copy;
            }
        };
    }

    /**
     * Returns an address at which C can write the bytes; {@link #store} must follow the call. A copy starts with the
     * present contents, so that whatever C leaves alone stays as it is.
     */
    public static long out(Frame frame, String function, String parameter, Pointer pointer, long bytes) {
        Bounds.checkWritable(function, parameter, pointer);
        long address = in(frame, function, parameter, pointer, bytes);
        return Backing.of(pointer).isOnHeap() ? address : aligned(frame, address, bytes);
    }

    /** Returns the address, or that of a copy if it does not suit a value of that size. cuBLAS would die of it. */
    public static long aligned(Frame frame, long address, long bytes) {
        if (bytes <= 0 || bytes > MAX_PLAIN_BYTES || address % Math.min(Long.lowestOneBit(bytes), MAX_ALIGNMENT) == 0) {
            return address;
        }
        long copy = frame.allocate(bytes);
        memory().copy(address, copy, (int) bytes);
        return copy;
    }

    public static void store(Pointer pointer, long address, long bytes) {
        Backing backing = Backing.of(pointer);
        if (backing == Backing.ARRAY) {
            region(pointer, Shape.linear(bytes)).fillFromMirror(address);
        } else if (backing == Backing.TABLE) {
            PointerTables.writeBack(pointer, address);
        } else if (address != Arguments.address(pointer)) {
            memory().copy(address, Arguments.address(pointer), (int) bytes);
        }
    }

    /** Returns the address of memory that C goes on using after the call, which rules out a copy. */
    public static long lasting(String function, String parameter, Pointer pointer, long bytes) {
        if (Backing.of(pointer).isOnHeap()) {
            throw new IllegalArgumentException("Pointer must point to a direct buffer or native memory");
        }
        Bounds.check(function, parameter, pointer, bytes);
        FreedMemory.refuse(function, parameter, pointer);
        return Arguments.address(pointer);
    }

    /** The direct buffers behind these pointers, or null if there are none. */
    public static @Nullable Object buffersOf(@Nullable Pointer first, @Nullable Pointer second) {
        List<Buffer> buffers = Stream.of(first, second)
                .filter(pointer -> pointer != null && Backing.of(pointer) == Backing.DIRECT_BUFFER)
                .map(PointerFields::buffer)
                .toList();
        return buffers.isEmpty() ? null : buffers;
    }

    /** Returns a pointer to an array that has a copy of native memory. */
    static Pointer copyOf(long address, int bytes) {
        byte[] copy = new byte[bytes];
        memory().copyToArray(address, copy, 0, bytes);
        return Pointer.to(copy);
    }

    static int elementBytes(Pointer toArray) {
        return Buffers.elementBytes(Objects.requireNonNull(PointerFields.buffer(toArray)));
    }

    static Object arrayOf(Pointer toArray) {
        return Objects.requireNonNull(PointerFields.buffer(toArray)).array();
    }

    static ArrayRegion region(Pointer toArray, Shape shape) {
        Buffer buffer = Objects.requireNonNull(PointerFields.buffer(toArray));
        return new ArrayRegion(buffer.array(), Buffers.elementBytes(buffer), PointerFields.offset(toArray), shape);
    }
}

package jcuda.compat.internal.marshal;

import static jcuda.compat.internal.link.Linkers.memory;

import java.nio.Buffer;
import java.util.Objects;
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

    private HostArguments() {}

    /** Returns an address at which C can read the bytes until the frame closes. */
    public static long in(Frame frame, String function, String parameter, Pointer pointer, long bytes) {
        Bounds.check(function, parameter, pointer, bytes);
        return switch (Backing.of(pointer)) {
            case NATIVE -> Arguments.raw(pointer);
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

    /** The same for memory whose size only C can tell, such as a kernel's parameters: all behind the pointer. */
    public static long whole(Frame frame, String function, String parameter, @Nullable Pointer pointer) {
        return pointer == null ? 0 : in(frame, function, parameter, pointer, Bounds.remaining(pointer));
    }

    /** The same for a module's code. If that is PTX, C reads up to a NUL, which the caller may have left out. */
    public static long image(Frame frame, String function, String parameter, Pointer pointer, long bytes) {
        long address = in(frame, function, parameter, pointer, bytes);
        if (Backing.of(pointer) != Backing.DIRECT_BUFFER) {
            return address;
        }
        long copy = frame.terminated(bytes);
        memory().view(copy, Math.toIntExact(bytes)).put(memory().view(address, (int) bytes));
        return copy;
    }

    /**
     * Returns an address at which C can write the bytes; {@link #store} must follow the call. A copy starts with the
     * present contents, so that whatever C leaves alone stays as it is.
     */
    public static long out(Frame frame, String function, String parameter, Pointer pointer, long bytes) {
        Bounds.checkWritable(function, parameter, pointer);
        return in(frame, function, parameter, pointer, bytes);
    }

    public static void store(Pointer pointer, long address, long bytes) {
        Backing backing = Backing.of(pointer);
        if (backing == Backing.ARRAY) {
            region(pointer, Shape.linear(bytes)).fillFromMirror(address);
        } else if (backing == Backing.TABLE) {
            PointerTables.writeBack(pointer, address);
        }
    }

    /** Returns the address of memory that C goes on using after the call, which rules out a copy. */
    public static long lasting(String function, String parameter, Pointer pointer, long bytes) {
        if (Backing.of(pointer).isOnHeap()) {
            throw new IllegalArgumentException("Pointer must point to a direct buffer or native memory");
        }
        Bounds.check(function, parameter, pointer, bytes);
        return Arguments.address(pointer);
    }

    private static Object arrayOf(Pointer toArray) {
        return Objects.requireNonNull(PointerFields.buffer(toArray)).array();
    }

    static ArrayRegion region(Pointer toArray, Shape shape) {
        Buffer buffer = Objects.requireNonNull(PointerFields.buffer(toArray));
        return new ArrayRegion(buffer.array(), Buffers.elementBytes(buffer), PointerFields.offset(toArray), shape);
    }
}

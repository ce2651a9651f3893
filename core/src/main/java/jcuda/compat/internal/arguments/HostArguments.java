package jcuda.compat.internal.arguments;

import static jcuda.compat.internal.link.Linkers.memory;

import java.nio.Buffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntSupplier;
import jcuda.Pointer;
import jcuda.compat.internal.arraycopy.ArrayRegion;
import jcuda.compat.internal.graph.CopiedBuffer;
import jcuda.compat.internal.link.Buffers;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.pointer.Bounds;
import jcuda.compat.internal.pointer.HostAddresses;
import jcuda.compat.internal.pointer.PointerArguments;
import jcuda.compat.internal.pointer.PointerFields;
import jcuda.compat.internal.pointer.PointerKind;
import jcuda.compat.internal.shape.Shape;
import org.jspecify.annotations.Nullable;

/** Pointers to a known number of bytes that C reads or writes on the host. What lies on the heap is copied. */
public final class HostArguments {
    /** For a scalar or a kernel's parameter, describing the region would cost more than the copy. */
    private static final int MAX_PLAIN_BYTES = 4 << 10;

    private static final int MAX_ALIGNMENT = 16;

    private HostArguments() {}

    /** Returns an address at which C can read the bytes until the frame closes. */
    public static long in(Frame frame, String function, String parameter, Pointer pointer, long bytes) {
        long address = address(frame, function, parameter, pointer, bytes, false);
        return PointerKind.of(pointer).isOnHeap() ? address : aligned(frame, address, bytes);
    }

    /**
     * Returns an address at which C can write the bytes; {@link #store} must follow the call. A copy starts with the
     * present contents, so that whatever C leaves alone stays as it is.
     */
    public static long out(Frame frame, String function, String parameter, Pointer pointer, long bytes) {
        Bounds.checkWritable(function, parameter, pointer);
        long address = address(frame, function, parameter, pointer, bytes, true);
        return PointerKind.of(pointer).isOnHeap() ? address : aligned(frame, address, bytes);
    }

    /**
     * The same as {@link #in} for a struct or a number, where Java's memory may lack the padding at its end. C gets
     * zeros for that. Padding is shorter than the value's alignment, which divides its size.
     */
    public static long padded(Frame frame, String function, String parameter, Pointer pointer, long bytes) {
        long available = Bounds.remaining(pointer);
        if (available >= bytes || available == 0 || bytes - available >= Long.lowestOneBit(bytes)) {
            return in(frame, function, parameter, pointer, bytes);
        }
        long value = frame.zeroed(bytes);
        memory().copy(in(frame, function, parameter, pointer, available), value, (int) available);
        return value;
    }

    /**
     * Returns the address, or that of a copy if it does not suit a value of that size. The libraries would crash on it.
     */
    public static long aligned(Frame frame, long address, long bytes) {
        if (bytes <= 0
                || bytes > Integer.MAX_VALUE
                || address % Math.min(Long.lowestOneBit(bytes), MAX_ALIGNMENT) == 0) {
            return address;
        }
        long copy = frame.allocate(bytes);
        memory().copy(address, copy, (int) bytes);
        return copy;
    }

    public static void store(Pointer pointer, long address, long bytes) {
        PointerKind backing = PointerKind.of(pointer);
        if (backing == PointerKind.ARRAY) {
            region(pointer, Shape.linear(bytes)).fillFromMirror(address);
        } else if (backing == PointerKind.TABLE) {
            PointerTables.writeBack(pointer, address, bytes);
        } else if (address != PointerArguments.address(pointer)) {
            copyKeepingOpen(pointer, address, PointerArguments.address(pointer), bytes);
        }
    }

    /** Returns the address of memory that C goes on using after the call, which rules out a copy. */
    public static long lasting(String function, String parameter, Pointer pointer, long bytes) {
        return lasting(function, parameter, pointer, Shape.linear(bytes), false);
    }

    public static long lasting(String function, String parameter, Pointer pointer, Shape shape, boolean written) {
        if (PointerKind.of(pointer).isOnHeap()) {
            throw new IllegalArgumentException("Pointer must point to a direct buffer or native memory");
        }
        Bounds.check(function, parameter, pointer, shape.end());
        if (PointerKind.of(pointer) == PointerKind.DIRECT_BUFFER) {
            HostAddresses.requireNotFreed(function, parameter, pointer);
        } else {
            HostAddresses.requireCopyable(function, parameter, pointer, shape, written);
        }
        return PointerArguments.address(pointer);
    }

    /** The direct buffers of a copy in a graph. The mirror is that of the source, if it has one. */
    public static List<CopiedBuffer> buffersOf(
            @Nullable Pointer target, @Nullable Pointer source, @Nullable ArrayMirror mirror) {
        List<CopiedBuffer> buffers = new ArrayList<>(2);
        if (target != null && PointerKind.of(target) == PointerKind.DIRECT_BUFFER) {
            buffers.add(new CopiedBuffer(Objects.requireNonNull(PointerFields.buffer(target)), null));
        }
        if (source != null && PointerKind.of(source) == PointerKind.DIRECT_BUFFER) {
            buffers.add(new CopiedBuffer(Objects.requireNonNull(PointerFields.buffer(source)), mirror));
        }
        return buffers;
    }

    /** Does the work, during which no other thread can free the pointer's direct buffer by closing its arena. */
    public static int keepingOpen(@Nullable Pointer pointer, IntSupplier work) {
        return pointer != null && PointerKind.of(pointer) == PointerKind.DIRECT_BUFFER
                ? memory().keepingOpen(Objects.requireNonNull(PointerFields.buffer(pointer)), work)
                : work.getAsInt();
    }

    /** Returns a pointer to an array that has a copy of native memory. */
    public static Pointer copyOf(long address, int bytes) {
        byte[] copy = new byte[bytes];
        memory().copyToArray(address, copy, 0, bytes);
        return Pointer.to(copy);
    }

    public static Object arrayOf(Pointer toArray) {
        return Objects.requireNonNull(PointerFields.buffer(toArray)).array();
    }

    public static ArrayRegion region(Pointer toArray, Shape shape) {
        Buffer buffer = Objects.requireNonNull(PointerFields.buffer(toArray));
        return new ArrayRegion(buffer.array(), Buffers.elementBytes(buffer), PointerFields.offset(toArray), shape);
    }

    private static long address(
            Frame frame, String function, String parameter, Pointer pointer, long bytes, boolean written) {
        Bounds.check(function, parameter, pointer, bytes);
        return switch (PointerKind.of(pointer)) {
            case NATIVE -> {
                if (bytes != 0) {
                    HostAddresses.require(function, parameter, pointer, bytes, written);
                }
                yield PointerArguments.raw(pointer);
            }
            case DIRECT_BUFFER -> ofBuffer(frame, function, parameter, pointer, bytes);
            case TABLE -> PointerTables.build(frame, function, parameter, pointer, bytes);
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

    private static long ofBuffer(Frame frame, String function, String parameter, Pointer pointer, long bytes) {
        Buffer buffer = Objects.requireNonNull(PointerFields.buffer(pointer));
        long address = PointerArguments.address(pointer);
        HostAddresses.requireNotFreed(function, parameter, pointer);
        if (bytes == 0 || !memory().isClosable(buffer)) {
            frame.keep(buffer);
            return address;
        }
        long copy = frame.terminated(bytes);
        copyKeepingOpen(pointer, address, copy, bytes);
        return copy;
    }

    private static void copyKeepingOpen(Pointer pointer, long source, long target, long bytes) {
        keepingOpen(pointer, () -> {
            memory().copy(source, target, (int) bytes);
            return 0;
        });
    }
}

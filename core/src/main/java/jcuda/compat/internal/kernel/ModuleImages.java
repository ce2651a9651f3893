package jcuda.compat.internal.kernel;

import static jcuda.compat.internal.link.Linkers.memory;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import jcuda.Pointer;
import jcuda.compat.internal.arguments.HostArguments;
import jcuda.compat.internal.errors.RejectedArgument;
import jcuda.compat.internal.library.Failure;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.pointer.Bounds;
import jcuda.compat.internal.pointer.HostAddresses;
import jcuda.compat.internal.pointer.PointerKind;
import jcuda.compat.internal.shape.Shape;

/** The code of a module. CUDA is not told its size, and goes by the headers in it. */
public final class ModuleImages {
    private static final int ELF_MAGIC = 0x464C457F;
    private static final int ELF_HEADER_BYTES = 64;
    private static final int FATBIN_MAGIC = 0xBA55ED50;
    private static final int FATBIN_HEADER_BYTES = 16;

    /** What nvcc links into a program in front of a fatbin. It holds the address that the fatbin had there. */
    private static final int WRAPPER_MAGIC = 0x466243B1;

    private ModuleImages() {}

    /** Returns the address of the code, with a NUL after it, which PTX needs and the caller may have left out. */
    public static long in(Frame frame, String function, String parameter, Pointer pointer, long bytes) {
        HostAddresses.require(function, parameter, pointer, 1, false);
        long address = HostArguments.in(frame, function, parameter, pointer, bytes);
        if (!Bounds.isKnown(pointer) || bytes > memory().maxViewBytes()) {
            return address;
        }
        requireWhole(memory().view(address, (int) bytes));
        if (PointerKind.of(pointer) == PointerKind.ARRAY) {
            return address;
        }
        long copy = frame.terminated(bytes);
        memory().copy(address, copy, (int) bytes);
        return copy;
    }

    /** Rejects machine code that is shorter than its headers say. */
    public static void requireWhole(ByteBuffer image) {
        long needed = declaredBytes(image.order(ByteOrder.LITTLE_ENDIAN));
        if (needed > image.limit()) {
            throw new RejectedArgument(
                    Failure.INVALID_IMAGE,
                    "The image is cut short: it has " + image.limit() + " bytes, but its header asks for " + needed);
        }
    }

    private static long declaredBytes(ByteBuffer image) {
        return switch (image.limit() < Integer.BYTES ? 0 : image.getInt(0)) {
            // Both tables come after the sections that they describe.
            case ELF_MAGIC ->
                image.limit() < ELF_HEADER_BYTES
                        ? ELF_HEADER_BYTES
                        : Math.max(endOfTable(image, 0x20, 0x36), endOfTable(image, 0x28, 0x3A));
            case FATBIN_MAGIC ->
                image.limit() < FATBIN_HEADER_BYTES
                        ? FATBIN_HEADER_BYTES
                        : Shape.plus(image.getChar(6), image.getLong(8));
            case WRAPPER_MAGIC ->
                throw new RejectedArgument(
                        Failure.INVALID_IMAGE, "The image is the wrapper of a fatbin, and not the fatbin itself");
            default -> 0;
        };
    }

    /** An ELF header has the number of a table's entries right after their size. */
    private static long endOfTable(ByteBuffer image, int offsetAt, int entryBytesAt) {
        long bytes = (long) image.getChar(entryBytesAt) * image.getChar(entryBytesAt + Character.BYTES);
        return Shape.plus(image.getLong(offsetAt), bytes);
    }
}

package jcuda.compat.internal.kernel;

import static jcuda.compat.internal.link.Linkers.memory;

import java.util.List;
import java.util.stream.IntStream;
import jcuda.NativePointerObject;
import jcuda.Pointer;
import jcuda.compat.internal.arguments.HostArguments;
import jcuda.compat.internal.arguments.PointerTables;
import jcuda.compat.internal.errors.RejectedArgument;
import jcuda.compat.internal.library.Failure;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.pointer.Bounds;
import jcuda.compat.internal.pointer.HostAddresses;
import jcuda.compat.internal.pointer.PointerArguments;
import jcuda.compat.internal.pointer.PointerFields;
import jcuda.compat.internal.pointer.PointerKind;
import org.jspecify.annotations.Nullable;

/** A launch's {@code kernelParams}: a table of the addresses at which the host has each parameter's value. */
public final class KernelArguments {
    private static final String PARAMETER = "kernelParams";

    private KernelArguments() {}

    public static long in(Frame frame, String function, @Nullable NativePointerObject kernel, @Nullable Pointer table) {
        if (table == null || PointerArguments.isNull(table)) {
            return 0;
        }
        ParameterSizes signature = ParameterSizes.of(kernel);
        if (signature.isKnown() && signature.count() == 0) {
            return frame.slot();
        }
        if (PointerKind.of(table) != PointerKind.TABLE) {
            return ofNumbers(frame, function, table, signature);
        }
        List<@Nullable NativePointerObject> entries = PointerTables.entriesOf(function, PARAMETER, table);
        if (!signature.isKnown() && entries.size() > ParameterSizes.MAX_BYTES) {
            throw pastTheLimit(function, PARAMETER, entries.size() + " entries");
        }
        int count = signature.isKnown() ? signature.count() : entries.size();
        long slots = frame.terminated((long) count * Long.BYTES);
        for (int i = 0; i < count; i++) {
            // CUDA refuses NULL for a parameter that is missing.
            NativePointerObject entry = i < entries.size() ? entries.get(i) : null;
            long address = entry == null ? 0 : value(frame, function, i, entry, signature);
            memory().putLong(slots + (long) i * Long.BYTES, address);
        }
        return slots;
    }

    /** Copies a table that a graph's node owns, and frees when it next changes, to Java's memory. */
    public static @Nullable Pointer detached(@Nullable NativePointerObject kernel, @Nullable Pointer table) {
        long slots = PointerArguments.raw(table);
        ParameterSizes signature = ParameterSizes.of(kernel);
        if (slots == 0 || !signature.isKnown()) {
            return table;
        }
        return Pointer.to(IntStream.range(0, signature.count())
                .mapToObj(i ->
                        HostArguments.copyOf(memory().getLong(slots + (long) i * Long.BYTES), signature.bytesOf(i)))
                .toArray(Pointer[]::new));
    }

    public static IllegalArgumentException pastTheLimit(String function, String parameter, String size) {
        return new IllegalArgumentException(PointerArguments.describe(function, parameter) + " has " + size
                + ", but all of a kernel's parameters must fit into " + ParameterSizes.MAX_BYTES + " bytes");
    }

    private static long ofNumbers(Frame frame, String function, Pointer table, ParameterSizes signature) {
        int count = signature.count();
        long slots = PointerTables.ofNumbers(frame, function, PARAMETER, table, count);
        for (int i = 0; i < count; i++) {
            long address = memory().getLong(slots + (long) i * Long.BYTES);
            HostAddresses.require(function, nameOf(i), address, signature.bytesOf(i), false);
        }
        return slots;
    }

    private static long value(
            Frame frame, String function, int index, NativePointerObject entry, ParameterSizes signature) {
        if (!(entry instanceof Pointer pointer)) {
            throw new IllegalArgumentException(PointerArguments.describe(function, nameOf(index))
                    + " is a handle, and not the address of one. Wrap it in Pointer.to");
        }
        long usual = signature.isKnown() ? usualValue(frame, pointer, signature.bytesOf(index)) : 0;
        if (usual != 0) {
            return usual;
        }
        if (!Bounds.isKnown(pointer)) {
            return bare(function, index, pointer, signature.isKnown() ? signature.bytesOf(index) : 1);
        }
        long bytes = signature.isKnown()
                ? signature.bytesOf(index)
                : Math.min(Math.max(Bounds.remaining(pointer), 1), ParameterSizes.MAX_BYTES);
        // The name is made only where it may be needed for a message.
        String name = bytes > Bounds.remaining(pointer) ? nameOf(index) : PARAMETER;
        return HostArguments.padded(frame, function, name, pointer, bytes);
    }

    /**
     * Nearly every parameter is one device pointer or one number, and this way costs a launch half as much. It returns
     * 0 for anything else. CUDA's hosts are little-endian, so a slot begins with the bytes of an {@code int} in it.
     */
    private static long usualValue(Frame frame, Pointer pointer, int bytes) {
        if (PointerFields.offset(pointer) != 0) {
            return 0;
        }
        @Nullable NativePointerObject[] table = PointerFields.table(pointer);
        if (table != null) {
            return bytes == Long.BYTES
                            && table.length == 1
                            && table[0] instanceof Pointer only
                            && PointerKind.of(only) == PointerKind.NATIVE
                    ? frame.slot(PointerArguments.raw(only))
                    : 0;
        }
        Object array = PointerKind.of(pointer) == PointerKind.ARRAY ? HostArguments.arrayOf(pointer) : null;
        if (bytes == Integer.BYTES && array instanceof int[] ints && ints.length > 0) {
            return frame.slot(ints[0]);
        } else if (bytes == Float.BYTES && array instanceof float[] floats && floats.length > 0) {
            return frame.slot(Float.floatToRawIntBits(floats[0]));
        } else if (bytes == Long.BYTES && array instanceof long[] longs && longs.length > 0) {
            return frame.slot(longs[0]);
        } else if (bytes == Double.BYTES && array instanceof double[] doubles && doubles.length > 0) {
            return frame.slot(Double.doubleToRawLongBits(doubles[0]));
        }
        return 0;
    }

    private static long bare(String function, int index, Pointer pointer, int bytes) {
        try {
            if (!PointerArguments.isNull(pointer)) {
                HostAddresses.require(function, nameOf(index), pointer, bytes, false);
            }
            return PointerArguments.raw(pointer);
        } catch (RejectedArgument rejected) {
            throw new RejectedArgument(
                    Failure.INVALID_VALUE, rejected.getMessage() + ". To pass a pointer, wrap it in Pointer.to");
        }
    }

    private static String nameOf(int index) {
        return PARAMETER + "[" + index + "]";
    }
}

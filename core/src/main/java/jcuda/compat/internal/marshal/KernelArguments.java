package jcuda.compat.internal.marshal;

import static jcuda.compat.internal.link.Linkers.memory;

import java.util.List;
import java.util.stream.IntStream;
import jcuda.NativePointerObject;
import jcuda.Pointer;
import jcuda.compat.internal.link.Frame;
import org.jspecify.annotations.Nullable;

/** A launch's {@code kernelParams}: a table of the addresses at which the host has each parameter's value. */
public final class KernelArguments {
    private static final String PARAMETER = "kernelParams";

    private KernelArguments() {}

    public static long in(Frame frame, String function, @Nullable NativePointerObject kernel, @Nullable Pointer table) {
        if (table == null || Arguments.isNull(table)) {
            return 0;
        }
        KernelSignature signature = KernelSignature.of(kernel);
        if (signature.isKnown() && signature.count() == 0) {
            return frame.slot();
        }
        if (Backing.of(table) != Backing.TABLE) {
            return ofNumbers(frame, function, table, signature.count());
        }
        List<@Nullable NativePointerObject> entries = PointerTables.entriesOf(function, PARAMETER, table);
        if (entries.size() > KernelSignature.MAX_BYTES) {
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
        long slots = Arguments.raw(table);
        KernelSignature signature = KernelSignature.of(kernel);
        if (slots == 0 || !signature.isKnown()) {
            return table;
        }
        return Pointer.to(IntStream.range(0, signature.count())
                .mapToObj(i ->
                        HostArguments.copyOf(memory().getLong(slots + (long) i * Long.BYTES), signature.bytesOf(i)))
                .toArray(Pointer[]::new));
    }

    public static IllegalArgumentException pastTheLimit(String function, String parameter, String size) {
        return new IllegalArgumentException(Arguments.describe(function, parameter) + " has " + size
                + ", but all of a kernel's parameters must fit into " + KernelSignature.MAX_BYTES + " bytes");
    }

    private static long ofNumbers(Frame frame, String function, Pointer table, int count) {
        long slots = PointerTables.ofNumbers(frame, function, PARAMETER, table, count);
        for (int i = 0; i < count; i++) {
            HostAddresses.require(function, nameOf(i), memory().getLong(slots + (long) i * Long.BYTES));
        }
        return slots;
    }

    private static long value(
            Frame frame, String function, int index, NativePointerObject entry, KernelSignature signature) {
        if (!(entry instanceof Pointer pointer)) {
            throw new IllegalArgumentException(Arguments.describe(function, nameOf(index))
                    + " is a handle, and not the address of one. Wrap it in Pointer.to");
        }
        if (!Bounds.isKnown(pointer)) {
            return bare(function, index, pointer);
        }
        long available = Bounds.remaining(pointer);
        long needed = signature.isKnown() ? signature.bytesOf(index) : Math.max(available, 1);
        boolean onHeap = Backing.of(pointer) == Backing.ARRAY;
        if (onHeap && available > KernelSignature.MAX_BYTES && needed != HostArguments.elementBytes(pointer)) {
            throw pastTheLimit(function, nameOf(index), available + " bytes");
        }
        // An int[1] serves for a size_t in upstream, because the JVM pads it with zeros. So does our copy.
        boolean padded = onHeap && available > 0 && needed <= Long.BYTES;
        long bytes = padded ? Math.min(needed, available) : needed;
        if (bytes > available) {
            Bounds.check(function, nameOf(index), pointer, bytes);
        }
        return HostArguments.in(frame, function, PARAMETER, pointer, bytes);
    }

    private static long bare(String function, int index, Pointer pointer) {
        try {
            if (!Arguments.isNull(pointer)) {
                HostAddresses.require(function, nameOf(index), pointer);
            }
            return Arguments.raw(pointer);
        } catch (Veto veto) {
            throw new Veto(Veto.Subject.VALUE, veto.getMessage() + ". To pass a pointer, wrap it in Pointer.to");
        }
    }

    private static String nameOf(int index) {
        return PARAMETER + "[" + index + "]";
    }
}

package jcuda.compat.internal.kernel;

import static jcuda.compat.internal.link.Linkers.memory;

import java.util.List;
import jcuda.NativePointerObject;
import jcuda.Pointer;
import jcuda.compat.internal.arguments.ArrayArguments;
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

/** A launch's {@code extra}: a list of keys and values, which gives all of a kernel's parameters in one buffer. */
public final class PackedArguments {
    private static final String PARAMETER = "extra";
    private static final long BUFFER = 1;
    private static final long SIZE = 2;

    private PackedArguments() {}

    public static long in(Frame frame, String function, @Nullable Pointer list) {
        if (list == null || PointerArguments.isNull(list)) {
            return 0;
        }
        if (PointerKind.of(list) != PointerKind.TABLE) {
            return ofNumbers(frame, function, list);
        }
        List<@Nullable NativePointerObject> entries = PointerTables.entriesOf(function, PARAMETER, list);
        Pointer buffer = new Pointer();
        long bytes = 0;
        for (int i = 0; i < entries.size() && keyOf(entries.get(i)) != 0; i += 2) {
            long key = keyOf(entries.get(i));
            if ((key != BUFFER && key != SIZE)
                    || i + 1 == entries.size()
                    || !(entries.get(i + 1) instanceof Pointer value)) {
                throw new RejectedArgument(
                        Failure.INVALID_VALUE,
                        PointerArguments.describe(function, PARAMETER + "[" + i + "]")
                                + " is not a CU_LAUNCH_PARAM key with a pointer after it");
            } else if (key == BUFFER) {
                buffer = value;
            } else {
                bytes = sizeIn(frame, function, value);
            }
        }
        return PointerArguments.isNull(buffer) && bytes == 0 ? frame.slot() : pack(frame, function, buffer, bytes);
    }

    /** Copies a list that a graph's node owns, and frees when it next changes, to Java's memory. */
    public static @Nullable Pointer detached(@Nullable Pointer list) {
        long slots = PointerArguments.raw(list);
        if (slots == 0 || valueOf(slots, SIZE) == 0) {
            return list;
        }
        int bytes = memory().getInt(valueOf(slots, SIZE));
        return Pointer.to(
                PointerFields.withHandle(new Pointer(), BUFFER),
                HostArguments.copyOf(valueOf(slots, BUFFER), bytes),
                PointerFields.withHandle(new Pointer(), SIZE),
                Pointer.to(new long[] {bytes}),
                new Pointer());
    }

    private static long pack(Frame frame, String function, Pointer buffer, long bytes) {
        long address = HostArguments.padded(frame, function, PARAMETER, buffer, bytes);
        return ArrayArguments.in(frame, function, PARAMETER, new long[] {BUFFER, address, SIZE, frame.slot(bytes)}, 4);
    }

    /** A list that the caller has written into memory. */
    private static long ofNumbers(Frame frame, String function, Pointer list) {
        long slots = PointerTables.ofNumbers(frame, function, PARAMETER, list, 1);
        int count = 0;
        while (memory().getLong(slots + (long) count * Long.BYTES) != 0) {
            Bounds.check(function, PARAMETER, list, (count + 3L) * Long.BYTES);
            HostAddresses.require(function, PARAMETER, memory().getLong(slots + (count + 1L) * Long.BYTES), 1, false);
            count += 2;
        }
        return slots;
    }

    // An int[1] serves for the size_t in upstream, because the JVM pads it with zeros.
    private static long sizeIn(Frame frame, String function, Pointer size) {
        return memory().getLong(HostArguments.padded(frame, function, PARAMETER, size, Long.BYTES));
    }

    private static long keyOf(@Nullable NativePointerObject entry) {
        return entry == null
                ? 0
                : entry instanceof Pointer key && PointerKind.of(key) == PointerKind.NATIVE
                        ? PointerArguments.raw(key)
                        : -1;
    }

    private static long valueOf(long slots, long key) {
        long slot = slots;
        while (memory().getLong(slot) != 0 && memory().getLong(slot) != key) {
            slot += 2 * Long.BYTES;
        }
        return memory().getLong(slot) == 0 ? 0 : memory().getLong(slot + Long.BYTES);
    }
}

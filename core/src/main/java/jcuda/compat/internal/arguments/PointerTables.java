package jcuda.compat.internal.arguments;

import static jcuda.compat.internal.link.Linkers.memory;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import jcuda.NativePointerObject;
import jcuda.Pointer;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.pointer.Bounds;
import jcuda.compat.internal.pointer.HandleLookup;
import jcuda.compat.internal.pointer.HostAddresses;
import jcuda.compat.internal.pointer.PointerArguments;
import jcuda.compat.internal.pointer.PointerFields;
import jcuda.compat.internal.pointer.PointerKind;
import org.jspecify.annotations.Nullable;

/** Builds the {@code void**} behind {@link Pointer#to(NativePointerObject...)}. */
public final class PointerTables {
    /** Real tables are two or three deep. The limit is there to stop a table that contains itself. */
    private static final int MAX_DEPTH = 8;

    /** For all that a table's entries lead to. Entries that share a table or an array could make that astronomical. */
    private static final long MAX_NESTED_BYTES = 16 << 20;

    private final Frame frame;
    private final String function;
    private final String parameter;
    private long nestedBytes;

    private PointerTables(Frame frame, String function, String parameter) {
        this.frame = frame;
        this.function = function;
        this.parameter = parameter;
    }

    /** Returns the address of that many bytes of the table from the pointer on. They last until the frame closes. */
    public static long build(Frame frame, String function, String parameter, Pointer table, long bytes) {
        long slots = new PointerTables(frame, function, parameter).build(covering(table, bytes), 1);
        return slots + PointerFields.offset(table) % Long.BYTES;
    }

    /** The entries from the pointer's offset on, or none if it is not a table. */
    public static List<@Nullable NativePointerObject> entriesOf(String function, String parameter, Pointer pointer) {
        if (PointerKind.of(pointer) != PointerKind.TABLE) {
            return List.of();
        }
        Bounds.check(function, parameter, pointer, 0);
        if (PointerFields.offset(pointer) % Long.BYTES != 0) {
            throw new IllegalArgumentException(PointerArguments.describe(function, parameter)
                    + " points into the middle of an entry of its table");
        }
        @Nullable NativePointerObject[] entries = entries(pointer);
        int left = (int) (Bounds.remaining(pointer) / Long.BYTES);
        return Arrays.asList(entries).subList(entries.length - left, entries.length);
    }

    /** Returns a table that the caller has written as numbers. It must have that many entries. */
    public static long ofNumbers(Frame frame, String function, String parameter, Pointer table, int entries) {
        if (PointerKind.of(table) == PointerKind.ARRAY && !(HostArguments.arrayOf(table) instanceof long[])) {
            throw new IllegalArgumentException(PointerArguments.describe(function, parameter)
                    + " must be a table of pointers, but points to an array. Wrap it in Pointer.to");
        }
        long bytes = Math.max(Math.min(Bounds.remaining(table), MAX_NESTED_BYTES), (long) entries * Long.BYTES);
        HostAddresses.require(function, parameter, table, bytes, false);
        return HostArguments.in(frame, function, parameter, table, bytes);
    }

    /** Stores each slot that C has changed in its entry, or throws without changing any. */
    public static void writeBack(Pointer table, long address, long bytes) {
        @Nullable NativePointerObject[] entries = covering(table, bytes);
        long slots = address - PointerFields.offset(table) % Long.BYTES;
        long originals = slot(slots, entries.length + 1);
        int[] changed = IntStream.range(0, entries.length)
                .filter(i -> memory().getLong(slot(slots, i)) != memory().getLong(slot(originals, i)))
                .toArray();
        List<NativePointerObject> targets =
                Arrays.stream(changed).mapToObj(i -> overwritable(entries[i])).toList();
        for (int i = 0; i < changed.length; i++) {
            HandleLookup.found(targets.get(i), memory().getLong(slot(slots, changed[i])));
        }
    }

    private long build(@Nullable NativePointerObject[] entries, int depth) {
        if (depth > MAX_DEPTH) {
            throw new IllegalArgumentException(PointerArguments.describe(function, parameter)
                    + " is a table of pointers that contains itself or is nested more than " + MAX_DEPTH + " deep");
        }
        // NULL follows, where C would read on if the table is too short. Then comes a second copy, so that writeBack
        // can tell what C has changed.
        long slots = frame.allocate((2L * entries.length + 1) * Long.BYTES);
        memory().putLong(slot(slots, entries.length), 0);
        long originals = slot(slots, entries.length + 1);
        for (int i = 0; i < entries.length; i++) {
            long address = address(entries[i], depth);
            memory().putLong(slot(slots, i), address);
            memory().putLong(slot(originals, i), address);
        }
        return slots;
    }

    // A handle here is a value to pass on or to replace, so it may have ended.
    private long address(@Nullable NativePointerObject entry, int depth) {
        if (!(entry instanceof Pointer pointer)) {
            return entry == null ? 0 : PointerFields.handle(entry);
        }
        return switch (PointerKind.of(pointer)) {
            case NATIVE -> PointerArguments.raw(pointer);
            case TABLE -> {
                charge((entries(pointer).length + 1L) * Long.BYTES);
                yield build(entries(pointer), depth + 1) + PointerFields.offset(pointer);
            }
            // An entry has no size, so all the rest of the array counts.
            case ARRAY -> {
                charge(Bounds.remaining(pointer));
                yield HostArguments.in(frame, function, parameter, pointer, Bounds.remaining(pointer));
            }
            case DIRECT_BUFFER -> HostArguments.in(frame, function, parameter, pointer, 0);
        };
    }

    private void charge(long bytes) {
        nestedBytes += bytes;
        if (nestedBytes > MAX_NESTED_BYTES) {
            throw new IllegalArgumentException(
                    PointerArguments.describe(function, parameter) + " is a table of pointers that leads to more than "
                            + (MAX_NESTED_BYTES >> 20) + " MiB of arrays and tables");
        }
    }

    private static NativePointerObject overwritable(@Nullable NativePointerObject entry) {
        if (entry == null) {
            throw new NullPointerException("A null entry in a table of pointers may not be overwritten");
        }
        if (entry instanceof Pointer pointer && PointerKind.of(pointer) != PointerKind.NATIVE) {
            throw new IllegalArgumentException(
                    "Pointer to " + PointerKind.of(pointer).description() + " may not be overwritten");
        }
        return entry;
    }

    /** Only these are looked at, or copying a table entry by entry would take quadratic time. */
    private static @Nullable NativePointerObject[] covering(Pointer table, long bytes) {
        long offset = PointerFields.offset(table);
        int end = (int) ((offset + bytes + Long.BYTES - 1) / Long.BYTES);
        return Arrays.copyOfRange(entries(table), (int) (offset / Long.BYTES), end);
    }

    private static @Nullable NativePointerObject[] entries(Pointer table) {
        return Objects.requireNonNull(PointerFields.table(table));
    }

    private static long slot(long slots, int index) {
        return slots + (long) index * Long.BYTES;
    }
}

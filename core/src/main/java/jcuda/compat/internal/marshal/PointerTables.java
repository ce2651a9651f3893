package jcuda.compat.internal.marshal;

import static jcuda.compat.internal.link.Linkers.memory;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import jcuda.NativePointerObject;
import jcuda.Pointer;
import jcuda.compat.internal.link.Frame;
import org.jspecify.annotations.Nullable;

/** Builds the {@code void**} behind {@link Pointer#to(NativePointerObject...)}. */
public final class PointerTables {
    /** Real tables are two or three deep. The limit is there to stop a table that contains itself. */
    private static final int MAX_DEPTH = 8;

    private final Frame frame;
    private final String function;
    private final String parameter;

    private PointerTables(Frame frame, String function, String parameter) {
        this.frame = frame;
        this.function = function;
        this.parameter = parameter;
    }

    /** Returns the address that the pointer stands for, in a table that lasts until the frame closes. */
    static long build(Frame frame, String function, String parameter, Pointer table) {
        return new PointerTables(frame, function, parameter).build(table, 1);
    }

    /** The entries from the pointer's offset on, or none if it is not a table. */
    public static List<@Nullable NativePointerObject> entriesOf(Pointer pointer) {
        if (Backing.of(pointer) != Backing.TABLE) {
            return List.of();
        }
        @Nullable NativePointerObject[] entries = entries(pointer);
        int left = (int) (Bounds.remaining(pointer) / Long.BYTES);
        return Arrays.asList(entries).subList(entries.length - left, entries.length);
    }

    /** Stores each slot that C has changed in its entry, or throws without changing any. */
    static void writeBack(Pointer table, long address) {
        @Nullable NativePointerObject[] entries = entries(table);
        long slots = address - PointerFields.offset(table);
        long originals = slot(slots, entries.length + 1);
        int[] changed = IntStream.range(0, entries.length)
                .filter(i -> memory().getLong(slot(slots, i)) != memory().getLong(slot(originals, i)))
                .toArray();
        List<NativePointerObject> targets =
                Arrays.stream(changed).mapToObj(i -> overwritable(entries[i])).toList();
        for (int i = 0; i < changed.length; i++) {
            PointerFields.withHandle(targets.get(i), memory().getLong(slot(slots, changed[i])));
        }
    }

    private long build(Pointer table, int depth) {
        if (depth > MAX_DEPTH) {
            throw new IllegalArgumentException(Arguments.describe(function, parameter)
                    + " is a table of pointers that contains itself or is nested more than " + MAX_DEPTH + " deep");
        }
        @Nullable NativePointerObject[] entries = entries(table);
        // NULL follows, where C would read on if the table is too short. Then comes a second copy, so that writeBack
        // can tell what C has changed.
        long slots = frame.allocate((2L * entries.length + 1) * Long.BYTES);
        memory().putLong(slot(slots, entries.length), 0);
        long originals = slot(slots, entries.length + 1);
        for (int i = 0; i < entries.length; i++) {
            long address =
                    entries[i] instanceof Pointer pointer ? address(pointer, depth) : Arguments.handle(entries[i]);
            memory().putLong(slot(slots, i), address);
            memory().putLong(slot(originals, i), address);
        }
        return slots + PointerFields.offset(table);
    }

    private long address(Pointer entry, int depth) {
        return switch (Backing.of(entry)) {
            case NATIVE -> Arguments.raw(entry);
            case TABLE -> build(entry, depth + 1);
            // An entry has no size, and may be a struct passed as an array, so all the rest of the array counts.
            case ARRAY, DIRECT_BUFFER -> HostArguments.whole(frame, function, parameter, entry);
        };
    }

    private static NativePointerObject overwritable(@Nullable NativePointerObject entry) {
        if (entry == null) {
            throw new NullPointerException("A null entry in a table of pointers may not be overwritten");
        }
        if (entry instanceof Pointer pointer && Backing.of(pointer) != Backing.NATIVE) {
            throw new IllegalArgumentException(
                    "Pointer to " + Backing.of(pointer).description() + " may not be overwritten");
        }
        return entry;
    }

    private static @Nullable NativePointerObject[] entries(Pointer table) {
        return Objects.requireNonNull(PointerFields.table(table));
    }

    private static long slot(long slots, int index) {
        return slots + (long) index * Long.BYTES;
    }
}

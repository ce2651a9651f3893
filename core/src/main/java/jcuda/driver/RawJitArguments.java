package jcuda.driver;

import static jcuda.compat.internal.link.Linkers.memory;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import jcuda.NativePointerObject;
import jcuda.Pointer;
import jcuda.compat.internal.arguments.ArrayArguments;
import jcuda.compat.internal.arguments.HostArguments;
import jcuda.compat.internal.arguments.PointerTables;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.pointer.Bounds;
import jcuda.compat.internal.pointer.HostAddresses;
import jcuda.compat.internal.pointer.PointerArguments;
import org.jspecify.annotations.Nullable;

/** The compiler's options where the caller has made C's two arrays. They last until the frame closes. */
final class RawJitArguments {
    private static final String FUNCTION = "cuModuleLoadDataEx";

    private final List<Runnable> stores = new ArrayList<>();
    private final int[] codes;
    private final long keys;
    private final long values;

    RawJitArguments(Frame frame, int count, int @Nullable [] options, @Nullable Pointer optionValues) {
        if (count == 0) {
            codes = new int[0];
            keys = frame.slot();
            values = frame.slot();
            return;
        }
        int[] given = PointerArguments.require(FUNCTION, "options", options).clone();
        Pointer table = PointerArguments.require(FUNCTION, "optionValues", optionValues);
        keys = ArrayArguments.in(frame, FUNCTION, "options", given, Integer.toUnsignedLong(count));
        codes = Arrays.copyOf(given, count);
        // Programs pass a lone number as an int[1]. CUDA uses only the lower half of its slot.
        long bytes = count == 1 && Bounds.remaining(table) == Integer.BYTES ? Integer.BYTES : (long) count * Long.BYTES;
        values = HostArguments.out(frame, FUNCTION, "optionValues", table, bytes);
        List<@Nullable NativePointerObject> entries = PointerTables.entriesOf(FUNCTION, "optionValues", table);
        for (int i = 0; i < count; i++) {
            checkMemory(i, entries.isEmpty() ? null : entries.get(i));
        }
        stores.add(() -> HostArguments.store(table, values, bytes));
    }

    long keys() {
        return keys;
    }

    long values() {
        return values;
    }

    /** Brings back the logs and the values that CUDA has written. */
    void store() {
        stores.forEach(Runnable::run);
    }

    /** Checks an option that is a log or a list against the option that gives its size. */
    private void checkMemory(int index, @Nullable NativePointerObject entry) {
        Integer capacityKey = JitArguments.LOG_CAPACITIES.get(codes[index]);
        Integer lengthKey = JitArguments.LIST_LENGTHS.get(codes[index]);
        Pointer sized = entry instanceof Pointer pointer && Bounds.isKnown(pointer) ? pointer : null;
        boolean isLog = capacityKey != null;
        if (capacityKey != null && sized != null) {
            limit(capacityKey, Bounds.remaining(sized));
        }
        long bytes =
                capacityKey != null ? largest(capacityKey) : lengthKey != null ? largest(lengthKey) * Long.BYTES : 0;
        if (bytes == 0) {
            return;
        }
        String name = CUjit_option.stringFor(codes[index]);
        long address = memory().getLong(slot(index));
        if (sized != null) {
            Bounds.check(FUNCTION, name, sized, bytes);
            HostAddresses.require(FUNCTION, name, sized, bytes, isLog);
            if (isLog) {
                Bounds.checkWritable(FUNCTION, name, sized);
                stores.add(() -> HostArguments.store(sized, address, bytes));
            }
        } else if (address != 0 || !isLog) {
            HostAddresses.require(FUNCTION, name, address, isLog ? 1 : bytes, isLog);
        }
    }

    /** Programs state more room than their log has, and get by. CUDA cuts a log short to fit what it is told. */
    private void limit(int capacityKey, long bytes) {
        for (int i = 0; i < codes.length; i++) {
            if (codes[i] == capacityKey && Integer.toUnsignedLong(memory().getInt(slot(i))) > bytes) {
                memory().putInt(slot(i), (int) bytes);
            }
        }
    }

    /** An option may be given twice. */
    private long largest(int key) {
        return IntStream.range(0, codes.length)
                .filter(i -> codes[i] == key)
                .mapToLong(i -> Integer.toUnsignedLong(memory().getInt(slot(i))))
                .max()
                .orElse(0);
    }

    private long slot(int index) {
        return values + (long) index * Long.BYTES;
    }
}

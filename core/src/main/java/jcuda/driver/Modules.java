package jcuda.driver;

import static jcuda.compat.internal.link.Linkers.memory;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jcuda.NativePointerObject;
import jcuda.Pointer;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.marshal.Arguments;
import jcuda.compat.internal.marshal.ArrayArguments;
import jcuda.compat.internal.marshal.Bounds;
import jcuda.compat.internal.marshal.HostArguments;
import jcuda.compat.internal.marshal.ModuleCauses;
import jcuda.compat.internal.marshal.PointerFields;
import jcuda.compat.internal.marshal.PointerTables;
import org.jspecify.annotations.Nullable;

/** The hand-written bodies of the functions that load a module with options for the compiler. */
final class Modules {
    private static final String RAW_FUNCTION = "cuModuleLoadDataEx";

    private Modules() {}

    static int cuModuleLoadDataJIT(CUmodule module, Pointer code, @Nullable JITOptions options) {
        String function = "cuModuleLoadDataJIT";
        try (Frame frame = Frame.open()) {
            long image = HostArguments.image(frame, function, "pointer", code, Bounds.remaining(code));
            JitArguments jit = new JitArguments(frame, function, options);
            int status = load(frame, module, image, jit.count(), jit.keys(), jit.values());
            jit.store();
            return status;
        }
    }

    static int cuModuleLoadDataEx(
            CUmodule module, Pointer code, int count, int @Nullable [] options, @Nullable Pointer optionValues) {
        try (Frame frame = Frame.open()) {
            long image = HostArguments.image(frame, RAW_FUNCTION, "p", code, Bounds.remaining(code));
            if (count == 0) {
                return load(frame, module, image, 0, frame.slot(), frame.slot());
            }
            int[] keys = Arguments.require(RAW_FUNCTION, "options", options);
            Pointer values = Arguments.require(RAW_FUNCTION, "optionValues", optionValues);
            long keysInC = ArrayArguments.in(frame, RAW_FUNCTION, "options", keys, Integer.toUnsignedLong(count));
            // Programs pass a lone number as an int[1]. CUDA uses only the lower half of its slot.
            long bytes =
                    count == 1 && Bounds.remaining(values) == Integer.BYTES ? Integer.BYTES : (long) count * Long.BYTES;
            long slots = HostArguments.out(frame, RAW_FUNCTION, "optionValues", values, bytes);
            List<Runnable> logs =
                    checkLogs(Arrays.stream(keys, 0, count).boxed().toList(), values, slots);

            int status = load(frame, module, image, count, keysInC, slots);
            logs.forEach(Runnable::run);
            HostArguments.store(values, slots, bytes);
            return status;
        }
    }

    /** Checks each log in a table of values against its capacity, and returns the actions that bring the logs back. */
    private static List<Runnable> checkLogs(List<Integer> keys, Pointer values, long slots) {
        List<@Nullable NativePointerObject> entries = PointerTables.entriesOf(values);
        List<Runnable> stores = new ArrayList<>();
        JitArguments.LOG_CAPACITIES.forEach((logKey, capacityKey) -> {
            int logAt = keys.lastIndexOf(logKey);
            int capacityAt = keys.lastIndexOf(capacityKey);
            if (logAt >= 0 && capacityAt >= 0 && !entries.isEmpty() && entries.get(logAt) instanceof Pointer log) {
                long capacity = Integer.toUnsignedLong(memory().getInt(slots + (long) capacityAt * Long.BYTES));
                long address = memory().getLong(slots + (long) logAt * Long.BYTES);
                Bounds.check(RAW_FUNCTION, CUjit_option.stringFor(logKey), log, capacity);
                Bounds.checkWritable(RAW_FUNCTION, CUjit_option.stringFor(logKey), log);
                stores.add(() -> HostArguments.store(log, address, capacity));
            }
        });
        return stores;
    }

    private static int load(Frame frame, CUmodule module, long image, int count, long keys, long values) {
        long loaded = frame.slot();
        int status = Backend.DRIVER.get().cuModuleLoadDataEx(loaded, image, count, keys, values);
        PointerFields.withHandle(module, memory().getLong(loaded));
        if (status != CUresult.CUDA_SUCCESS) {
            JCudaDriver.SWITCHES.suspect(() -> ModuleCauses.ofImage(status, image));
        }
        return status;
    }
}

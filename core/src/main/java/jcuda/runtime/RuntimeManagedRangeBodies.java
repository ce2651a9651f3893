package jcuda.runtime;

import static jcuda.compat.internal.link.Linkers.memory;

import jcuda.Pointer;
import jcuda.compat.internal.arguments.RangeAttributes;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.errors.LikelyCauses;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.pointer.PointerFields;

/** The hand-written bodies for managed memory. */
final class RuntimeManagedRangeBodies {
    private RuntimeManagedRangeBodies() {}

    static int cudaMallocManaged(Pointer pointer, long size, int flags) {
        try (Frame frame = Frame.open()) {
            long slot = frame.slot();
            int status = Backend.RUNTIME.get().cudaMallocManaged(slot, size, flags);
            PointerFields.setManagedAllocation(pointer, memory().getLong(slot), size, flags);
            if (status != 0) {
                JCuda.SETTINGS.suspect(() -> LikelyCauses.ofAllocation(status, size));
            }
            return status;
        }
    }

    static int cudaMemRangeGetAttributes(
            Pointer[] data, long[] dataSizes, int[] attributes, long numAttributes, Pointer devPtr, long count) {
        return new RangeAttributes(data, dataSizes, attributes, numAttributes, devPtr, count)
                .fetch("cudaMemRangeGetAttributes", Backend.RUNTIME.get()::cudaMemRangeGetAttributes);
    }
}

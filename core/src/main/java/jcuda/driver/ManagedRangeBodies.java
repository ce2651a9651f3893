package jcuda.driver;

import static jcuda.compat.internal.link.Linkers.memory;

import jcuda.Pointer;
import jcuda.compat.internal.arguments.RangeAttributes;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.errors.LikelyCauses;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.pointer.PointerFields;

/** The hand-written bodies for managed memory. */
final class ManagedRangeBodies {
    private ManagedRangeBodies() {}

    static int cuMemAllocManaged(CUdeviceptr pointer, long size, int flags) {
        try (Frame frame = Frame.open()) {
            long slot = frame.slot();
            int status = Backend.DRIVER.get().cuMemAllocManaged(slot, size, flags);
            PointerFields.setManagedAllocation(pointer, memory().getLong(slot), size, flags);
            if (status != 0) {
                JCudaDriver.SETTINGS.suspect(() -> LikelyCauses.ofAllocation(status, size));
            }
            return status;
        }
    }

    static int cuMemRangeGetAttributes(
            Pointer[] data, long[] dataSizes, int[] attributes, long numAttributes, CUdeviceptr devPtr, long count) {
        return new RangeAttributes(data, dataSizes, attributes, numAttributes, devPtr, count)
                .fetch("cuMemRangeGetAttributes", Backend.DRIVER.get()::cuMemRangeGetAttributes);
    }
}

package jcuda.runtime;

import static jcuda.compat.internal.link.Linkers.memory;

import jcuda.Pointer;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.marshal.Arguments;
import jcuda.compat.internal.marshal.ArrayArguments;
import jcuda.compat.internal.marshal.HostArguments;
import jcuda.compat.internal.marshal.PointerFields;

/** The hand-written bodies for managed memory. */
final class ManagedMemory {
    private ManagedMemory() {}

    static int cudaMallocManaged(Pointer pointer, long size, int flags) {
        try (Frame frame = Frame.open()) {
            long slot = frame.slot();
            int status = Backend.RUNTIME.get().cudaMallocManaged(slot, size, flags);
            if (flags == JCuda.cudaMemAttachHost) {
                PointerFields.setHostAllocation(pointer, memory().getLong(slot), size);
            } else {
                PointerFields.withHandle(pointer, memory().getLong(slot));
            }
            return status;
        }
    }

    static int cudaMemRangeGetAttributes(
            Pointer[] data, long[] dataSizes, int[] attributes, long numAttributes, Pointer devPtr, long count) {
        String function = "cudaMemRangeGetAttributes";
        // C takes the number as unsigned, so a negative one is a huge one.
        long number = numAttributes < 0 ? Long.MAX_VALUE : numAttributes;
        ArrayArguments.requireLength(function, "data", data.length, number);
        try (Frame frame = Frame.open()) {
            long sizes = ArrayArguments.in(frame, function, "dataSizes", dataSizes, number);
            long codes = ArrayArguments.in(frame, function, "attributes", attributes, number);
            long range = Arguments.device(function, "devPtr", devPtr);
            long[] targets = new long[(int) number];
            for (int i = 0; i < targets.length; i++) {
                Arguments.require(function, "data[" + i + "]", data[i]);
                targets[i] = HostArguments.out(frame, function, "data[" + i + "]", data[i], dataSizes[i]);
            }
            long table = ArrayArguments.in(frame, function, "data", targets, number);
            int status = Backend.RUNTIME.get().cudaMemRangeGetAttributes(table, sizes, codes, number, range, count);
            for (int i = 0; i < targets.length; i++) {
                HostArguments.store(data[i], targets[i], dataSizes[i]);
            }
            return status;
        }
    }
}

package jcuda.driver;

import java.util.Arrays;
import jcuda.Pointer;
import jcuda.compat.internal.api.DriverLayouts;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.marshal.Arguments;
import jcuda.compat.internal.marshal.ArrayArguments;
import jcuda.compat.internal.marshal.Outputs;
import jcuda.compat.internal.marshal.PointerTables;

/** The sizes of the attributes of an address, and the hand-written body of the function that gives several. */
final class PointerAttributes {
    private PointerAttributes() {}

    static int bytesOf(int attribute) {
        return switch (attribute) {
            case CUpointer_attribute.CU_POINTER_ATTRIBUTE_P2P_TOKENS ->
                DriverLayouts.CUDA_POINTER_ATTRIBUTE_P2P_TOKENS.BYTES;
            case CUpointer_attribute.CU_POINTER_ATTRIBUTE_MEMORY_TYPE,
                    CUpointer_attribute.CU_POINTER_ATTRIBUTE_SYNC_MEMOPS,
                    CUpointer_attribute.CU_POINTER_ATTRIBUTE_IS_MANAGED,
                    CUpointer_attribute.CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL,
                    CUpointer_attribute.CU_POINTER_ATTRIBUTE_IS_LEGACY_CUDA_IPC_CAPABLE,
                    CUpointer_attribute.CU_POINTER_ATTRIBUTE_MAPPED,
                    CUpointer_attribute.CU_POINTER_ATTRIBUTE_IS_GPU_DIRECT_RDMA_CAPABLE,
                    CUpointer_attribute.CU_POINTER_ATTRIBUTE_ACCESS_FLAGS -> Integer.BYTES;
            default -> Long.BYTES;
        };
    }

    static int cuPointerGetAttributes(int count, int[] attributes, Pointer data, CUdeviceptr pointer) {
        String function = "cuPointerGetAttributes";
        try (Frame frame = Frame.open()) {
            long codes = ArrayArguments.in(frame, function, "attributes", attributes, Integer.toUnsignedLong(count));
            long[] sizes = Arrays.stream(attributes, 0, count)
                    .mapToLong(PointerAttributes::bytesOf)
                    .toArray();
            Outputs outputs = new Outputs(frame, function, PointerTables.entriesOf(data), sizes);
            int status = Backend.DRIVER
                    .get()
                    .cuPointerGetAttributes(count, codes, outputs.address(), Arguments.raw(pointer));
            outputs.store();
            return status;
        }
    }
}

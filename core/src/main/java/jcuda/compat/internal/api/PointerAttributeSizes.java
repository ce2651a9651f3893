package jcuda.compat.internal.api;

import jcuda.driver.CUpointer_attribute;

/** How many bytes the driver writes for each attribute of an address. */
public final class PointerAttributeSizes {
    private PointerAttributeSizes() {}

    public static int attributeBytes(int attribute) {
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
}

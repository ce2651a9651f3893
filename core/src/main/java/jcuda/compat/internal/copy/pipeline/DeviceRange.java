package jcuda.compat.internal.copy.pipeline;

import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.driver.CUDA_POINTER_ATTRIBUTE_ACCESS_FLAGS.CU_POINTER_ATTRIBUTE_ACCESS_FLAG_READ;
import static jcuda.driver.CUDA_POINTER_ATTRIBUTE_ACCESS_FLAGS.CU_POINTER_ATTRIBUTE_ACCESS_FLAG_READWRITE;
import static jcuda.driver.CUpointer_attribute.CU_POINTER_ATTRIBUTE_ACCESS_FLAGS;
import static jcuda.driver.CUpointer_attribute.CU_POINTER_ATTRIBUTE_RANGE_SIZE;
import static jcuda.driver.CUpointer_attribute.CU_POINTER_ATTRIBUTE_RANGE_START_ADDR;

import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.backend.Queries;
import jcuda.compat.internal.link.Frame;

/** The addresses of CUDA's memory that a copy spans, from the base up to the end. */
record DeviceRange(long base, long end, boolean written) {
    /**
     * Whether CUDA would accept the copy as a whole. If not, it might still accept some blocks, and write into a
     * neighbour, or crash at the end of what is mapped. It needs a current context.
     */
    boolean isAccessible(DriverApi driver, Frame frame) {
        long start = frame.slot();
        long size = frame.slot();
        long reached = base;
        // An allocation is one range. A reservation has one for each piece of memory that is mapped into it.
        while (driver.cuMemGetAddressRange_v2(start, size, reached) == 0 && memory().getLong(size) > 0) {
            long next = memory().getLong(start) + memory().getLong(size);
            if (reached == base && next >= end) {
                return true;
            }
            if (!isInSameAllocation(reached) || !allowsAccess(reached)) {
                return false;
            }
            if (next >= end) {
                return true;
            }
            reached = next;
        }
        return false;
    }

    private boolean isInSameAllocation(long address) {
        long start = Queries.attributeOf(base, CU_POINTER_ATTRIBUTE_RANGE_START_ADDR);
        return address - start < Queries.attributeOf(base, CU_POINTER_ATTRIBUTE_RANGE_SIZE);
    }

    private boolean allowsAccess(long address) {
        int needed = written ? CU_POINTER_ATTRIBUTE_ACCESS_FLAG_READWRITE : CU_POINTER_ATTRIBUTE_ACCESS_FLAG_READ;
        return (Queries.attributeOf(address, CU_POINTER_ATTRIBUTE_ACCESS_FLAGS) & needed) == needed;
    }
}

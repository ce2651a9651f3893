package jcuda.compat.internal.copy.pipeline;

import static jcuda.driver.CUpointer_attribute.CU_POINTER_ATTRIBUTE_MEMORY_TYPE;

import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.api.LastExplanation;
import jcuda.compat.internal.backend.Selection;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.platform.linux.HugePages;

/**
 * Memory of our own that CUDA only pins, for a driver that has no {@link MappedMemory}. When its context ends it merely
 * loses the pinning, where memory from {@code cudaHostAlloc} would be unmapped.
 */
final class RegisteredMemory implements PinnedMemory {
    private static final int CU_MEMHOSTREGISTER_PORTABLE = 1;

    private final HugePages pages = HugePages.allocate(BYTES);
    private final DriverApi owner;

    RegisteredMemory(DriverApi owner) {
        this.owner = owner;
    }

    @Override
    public DriverApi owner() {
        return owner;
    }

    @Override
    public long address() {
        return pages.address();
    }

    @Override
    public boolean pin(DriverApi driver) {
        boolean pinned =
                isPinned(driver) || driver.cuMemHostRegister_v2(address(), BYTES, CU_MEMHOSTREGISTER_PORTABLE) == 0;
        LastExplanation.take();
        return pinned;
    }

    /** NVIDIA's driver would wait for all kernels to unpin it, and block every other thread's calls for as long. */
    @Override
    public boolean tryFree() {
        if (isPinned(owner) && (Selection.isNvidia() || owner.cuMemHostUnregister(address()) != 0)) {
            return false;
        }
        pages.free();
        return true;
    }

    private boolean isPinned(DriverApi driver) {
        try (Frame frame = Frame.open()) {
            return driver.cuPointerGetAttribute(frame.slot(), CU_POINTER_ATTRIBUTE_MEMORY_TYPE, address()) == 0;
        }
    }
}

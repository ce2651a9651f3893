package jcuda.compat.internal.copy.pipeline;

import static jcuda.driver.CUpointer_attribute.CU_POINTER_ATTRIBUTE_MEMORY_TYPE;

import java.util.Optional;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.api.LastExplanation;
import jcuda.compat.internal.backend.Queries;
import jcuda.compat.internal.backend.Selection;
import jcuda.compat.internal.lifetime.Contexts;
import jcuda.compat.internal.lifetime.NativeObject;
import jcuda.compat.internal.lifetime.ObjectKind;
import jcuda.compat.internal.lifetime.PrimaryContexts;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.platform.linux.HugePages;
import org.jspecify.annotations.Nullable;

/**
 * Memory of our own that CUDA only pins, for a driver that has no {@link MappedMemory}. When its context ends it merely
 * loses the pinning, where memory from {@code cudaHostAlloc} would be unmapped.
 */
final class RegisteredMemory implements PinnedMemory {
    private static final int CU_MEMHOSTREGISTER_PORTABLE = 1;

    private final HugePages pages = HugePages.allocate(BYTES);
    private final DriverApi owner;

    // Where it was last pinned.
    private int device;
    private @Nullable NativeObject context;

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
        if (isPinned(driver)) {
            return true;
        }
        device = (int) Queries.ask(DriverApi::cuCtxGetDevice, 0);
        context = Contexts.current();
        boolean pinned = driver.cuMemHostRegister_v2(address(), BYTES, CU_MEMHOSTREGISTER_PORTABLE) == 0;
        LastExplanation.take();
        return pinned;
    }

    /** It is pinned for all contexts, or else is pageable memory, which any can copy. */
    @Override
    public boolean allow(DriverApi driver, int ordinal) {
        return true;
    }

    /**
     * NVIDIA's driver waits for all kernels to unpin it, and blocks every other thread's calls for as long. So it stays
     * pinned while the program has memory that a kernel could be working on.
     */
    @Override
    public boolean tryFree(Runnable retry) {
        if (isPinned(owner)) {
            Optional<NativeObject> inUse = Selection.isNvidia() ? ObjectKind.anyLiveMemory() : Optional.empty();
            if (inUse.isPresent() || !unpin()) {
                inUse.or(() -> Optional.ofNullable(context)).ifPresent(obstacle -> obstacle.afterEnd(retry));
                return false;
            }
        }
        pages.free();
        return true;
    }

    /** A driver may want a current context. Only the primary one can be kept from being destroyed meanwhile. */
    private boolean unpin() {
        if (owner.cuMemHostUnregister(address()) != 0) {
            PrimaryContexts.ifActive(device, primary -> {
                if (owner.cuCtxSetCurrent(primary) == 0) {
                    owner.cuMemHostUnregister(address());
                    owner.cuCtxSetCurrent(0);
                }
            });
            // The program may have released its last reference in that time.
            Contexts.reviewPrimaries();
        }
        return !isPinned(owner);
    }

    private boolean isPinned(DriverApi driver) {
        try (Frame frame = Frame.open()) {
            return driver.cuPointerGetAttribute(frame.slot(), CU_POINTER_ATTRIBUTE_MEMORY_TYPE, address()) == 0;
        }
    }
}

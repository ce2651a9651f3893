package jcuda.compat.internal.staging;

import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.driver.CUpointer_attribute.CU_POINTER_ATTRIBUTE_MEMORY_TYPE;

import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicInteger;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.link.Frame;

/**
 * Host memory that the GPU's copy engines can reach directly, borrowed from a bounded pool for one copy.
 *
 * <p>The memory is ours, and CUDA only pins it. When its context is destroyed, by whomever, it merely loses the
 * pinning, and the next copy pins it again. Memory from {@code cudaHostAlloc} would be unmapped under our feet.
 */
final class StagingBuffer {
    static final int BYTES = 8 << 20;
    private static final int POOL_SIZE = 8;

    /** The size of a huge page, and a multiple of every other page size. */
    private static final int ALIGNMENT = 2 << 20;

    private static final int CU_MEMHOSTREGISTER_PORTABLE = 1;

    private static final Deque<StagingBuffer> IDLE = new ConcurrentLinkedDeque<>();
    private static final AtomicInteger POOLED = new AtomicInteger();

    private final long allocation = memory().allocate(BYTES + ALIGNMENT);
    private final long address = (allocation + ALIGNMENT - 1) & -ALIGNMENT;
    private boolean pooled;

    private StagingBuffer() {}

    /**
     * Returns a buffer, pinned if possible. With the pool used up it is a pageable one, which is slower but works.
     * Waiting could deadlock: the holders may be waiting for work that the caller has yet to enqueue.
     */
    static StagingBuffer borrow(DriverApi driver, Frame frame) {
        StagingBuffer buffer = IDLE.pollFirst();
        if (buffer == null) {
            buffer = new StagingBuffer();
            buffer.pooled = POOLED.getAndUpdate(count -> Math.min(count + 1, POOL_SIZE)) < POOL_SIZE;
        }
        if (buffer.pooled
                && driver.cuPointerGetAttribute(frame.slot(), CU_POINTER_ATTRIBUTE_MEMORY_TYPE, buffer.address) != 0) {
            driver.cuMemHostRegister_v2(buffer.address, BYTES, CU_MEMHOSTREGISTER_PORTABLE);
        }
        return buffer;
    }

    long address() {
        return address;
    }

    void giveBack() {
        if (pooled) {
            IDLE.addFirst(this);
        } else {
            memory().free(allocation);
        }
    }
}

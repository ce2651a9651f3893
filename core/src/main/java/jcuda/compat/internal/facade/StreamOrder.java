package jcuda.compat.internal.facade;

import static jcuda.compat.internal.link.Linkers.memory;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.api.LastExplanation;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.errors.LikelyCauses;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.stream.StreamLock;
import jcuda.compat.internal.stream.StreamQueries;
import jcuda.driver.CUevent_flags;

/**
 * Memory that one stream allocates and frees in its order. Before and after that, the same addresses may belong to
 * other memory of that stream. So any other stream that uses it has to wait for the allocation, and the free for it.
 */
public final class StreamOrder {
    private final StreamHandle own;
    private final Map<Long, StreamHandle> others = new ConcurrentHashMap<>();
    private volatile boolean hasUnknownUsers;

    public StreamOrder(StreamHandle own) {
        this.own = own;
    }

    public long allocate(Frame frame, long bytes) {
        if (own.resource() != null) {
            own.resource().use(frame);
        }
        long address = frame.slot();
        int status = Backend.DRIVER.get().cuMemAllocAsync(address, bytes, own.value());
        if (status != 0) {
            LastExplanation.suggest(() -> LikelyCauses.ofAllocation(status, bytes));
            Statuses.driver("cuMemAllocAsync", status);
        }
        return memory().getLong(address);
    }

    /** To be called when code that we do not see gets the address. */
    public void addUnknownUser() {
        hasUnknownUsers = true;
    }

    /** Frees the memory after all work that uses it. Only if some of that is unknown does the host wait. */
    public void free(long address) {
        DriverApi driver = Backend.DRIVER.get();
        try (Frame frame = Frame.open()) {
            if (hasUnknownUsers
                    || !own.tryUse(frame)
                    || !others.values().stream().allMatch(other -> other.tryUse(frame))
                    || StreamQueries.isCapturing(own.value())) {
                // Unlike other memory, this kind is freed without a wait. An error of the work is sticky.
                driver.cuCtxSynchronize();
                Statuses.driver("cuMemFree", driver.cuMemFree_v2(address));
                return;
            }
            others.values().forEach(other -> makeWait(own, other, frame));
            Statuses.driver(
                    "cuMemFreeAsync",
                    StreamLock.enqueue(own.value(), () -> driver.cuMemFreeAsync(address, own.value())));
        }
    }

    void beforeUseOn(StreamHandle stream, Frame frame) {
        StreamHandle known = stream.value() == own.value() ? own : others.get(stream.value());
        if (known != null && known.isStillTheSame()) {
            return;
        }
        if (own.tryUse(frame)) {
            makeWait(stream, own, frame);
        } else {
            Statuses.driver("cuCtxSynchronize", Backend.DRIVER.get().cuCtxSynchronize());
        }
        if (others.put(stream.value(), stream) != null) {
            addUnknownUser();
        }
    }

    private static void makeWait(StreamHandle waiting, StreamHandle awaited, Frame frame) {
        DriverApi driver = Backend.DRIVER.get();
        long created = frame.slot();
        Statuses.driver("cuEventCreate", driver.cuEventCreate(created, CUevent_flags.CU_EVENT_DISABLE_TIMING));
        long event = memory().getLong(created);
        try {
            Statuses.driver("cuEventRecord", driver.cuEventRecord(event, awaited.value()));
            Statuses.driver("cuStreamWaitEvent", driver.cuStreamWaitEvent(waiting.value(), event, 0));
        } finally {
            driver.cuEventDestroy_v2(event);
        }
    }
}

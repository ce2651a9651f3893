package jcuda.compat.internal.copy.pipeline;

import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.driver.CUctx_flags.CU_CTX_SCHED_BLOCKING_SYNC;
import static jcuda.driver.CUevent_flags.CU_EVENT_BLOCKING_SYNC;
import static jcuda.driver.CUevent_flags.CU_EVENT_DISABLE_TIMING;

import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.link.Frame;
import jcuda.driver.CUresult;

/** The events that tell when the GPU is done with each slot. They belong to a context, so they last for one copy. */
final class SlotEvents implements AutoCloseable {
    private final DriverApi driver;
    private final Frame frame;
    private final long[] events;
    private int flags;

    SlotEvents(DriverApi driver, Frame frame, int slots) {
        this.driver = driver;
        this.frame = frame;
        this.events = new long[slots];
    }

    /** Marks the present end of the stream's work as that of the block, and returns the status. */
    int record(int block, long stream) {
        int slot = block % events.length;
        if (events[slot] == 0) {
            long created = frame.slot();
            int status = driver.cuEventCreate(created, flags());
            if (status != CUresult.CUDA_SUCCESS) {
                return status;
            }
            events[slot] = memory().getLong(created);
        }
        return driver.cuEventRecord(events[slot], stream);
    }

    int query(int block) {
        return driver.cuEventQuery(events[block % events.length]);
    }

    int await(int block) {
        return driver.cuEventSynchronize(events[block % events.length]);
    }

    @Override
    public void close() {
        for (long event : events) {
            if (event != 0) {
                driver.cuEventDestroy_v2(event);
            }
        }
    }

    /** The wait for an event goes by the event's own flag, where CUDA's copies go by the context's. */
    private int flags() {
        if (flags == 0) {
            long context = frame.slot();
            boolean sleeps = driver.cuCtxGetFlags(context) == CUresult.CUDA_SUCCESS
                    && (memory().getInt(context) & CU_CTX_SCHED_BLOCKING_SYNC) != 0;
            flags = CU_EVENT_DISABLE_TIMING | (sleeps ? CU_EVENT_BLOCKING_SYNC : 0);
        }
        return flags;
    }
}

package jcuda.compat;

import java.time.Duration;
import java.util.Set;
import jcuda.NativePointerObject;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.facade.DeviceContext;
import jcuda.compat.internal.facade.Resource;
import jcuda.compat.internal.facade.Statuses;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.pointer.HandleLookup;
import jcuda.driver.CUevent;
import jcuda.runtime.cudaEvent_t;

/** A marker in a stream, to wait for or to time. {@link Device} makes it, and {@link CudaStream#record} places it. */
public final class CudaEvent implements AutoCloseable {
    private final DeviceContext context;
    private final long handle;
    private final boolean timed;
    private final Resource resource;

    /** False only if it is certain that nobody has recorded it. */
    private volatile boolean mayBeRecorded;

    private CudaEvent(DeviceContext context, long handle, boolean timed, Resource resource) {
        this.context = context;
        this.handle = handle;
        this.timed = timed;
        this.resource = resource;
    }

    static CudaEvent create(DeviceContext context, Set<EventFlag> flags) {
        int mask = EventFlag.toMask(flags);
        Resource resource = context.own(
                "event",
                cudaEvent_t.class,
                frame -> Statuses.runtimeResult(
                        frame,
                        "cudaEventCreateWithFlags",
                        (runtime, created) -> runtime.cudaEventCreateWithFlags(created, mask)),
                event -> Statuses.runtime(
                        "cudaEventDestroy", Backend.RUNTIME.get().cudaEventDestroy(event)));
        return new CudaEvent(context, resource.value(), !flags.contains(EventFlag.DISABLE_TIMING), resource);
    }

    /** CUDA does not tell an event's flags, but refuses to time one that has none. */
    static CudaEvent borrowed(DeviceContext context, long handle, Resource resource) {
        CudaEvent event = new CudaEvent(context, handle, true, resource);
        event.markRecorded();
        return event;
    }

    /** Returns whether the work that it marks is done. */
    public boolean isDone() {
        return context.call(
                frame -> Statuses.isDone("cudaEventQuery", Backend.RUNTIME.get().cudaEventQuery(handle)), resource);
    }

    /** Waits for the work that it marks. */
    public void synchronize() {
        context.runtime("cudaEventSynchronize", runtime -> runtime.cudaEventSynchronize(handle), resource);
    }

    /**
     * Waits for both events, and returns the device's time from the other to this one.
     *
     * @throws IllegalStateException if one of them has not been recorded, or has its timing disabled
     */
    public Duration since(CudaEvent start) {
        long from = start.finishedHandle("start");
        long to = finishedHandle("end");
        long bits = context.runtimeResult(
                "cudaEventElapsedTime",
                (runtime, result) -> runtime.cudaEventElapsedTime(result, from, to),
                start.resource,
                resource);
        double milliseconds = Float.intBitsToFloat((int) bits);
        return Duration.ofNanos(Math.round(milliseconds * 1e6));
    }

    /** Returns the same event for the runtime API, which must not destroy it. */
    public cudaEvent_t toLegacy() {
        return share(new cudaEvent_t());
    }

    /** Returns the same event for the driver API, which must not destroy it. */
    public CUevent toDriver() {
        return share(new CUevent());
    }

    /** Destroys it, unless it is borrowed. Streams that wait for it still do. */
    @Override
    public void close() {
        resource.close();
    }

    /** Keeps it from being destroyed until the frame closes, and returns its handle. */
    long use(Frame frame) {
        resource.use(frame);
        return handle;
    }

    void markRecorded() {
        mayBeRecorded = true;
    }

    private <T extends NativePointerObject> T share(T legacy) {
        resource.requireOpen();
        markRecorded();
        return HandleLookup.found(legacy, handle);
    }

    private long finishedHandle(String role) {
        resource.requireOpen();
        if (!timed || !mayBeRecorded) {
            throw new IllegalStateException(
                    "The " + role + " event " + (timed ? "has not been recorded" : "was made with DISABLE_TIMING"));
        }
        synchronize();
        return handle;
    }
}

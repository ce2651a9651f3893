package jcuda.compat;

import java.time.Duration;
import java.util.Set;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.facade.Calls;
import jcuda.compat.internal.facade.Context;
import jcuda.compat.internal.facade.Lifetime;
import jcuda.compat.internal.link.Frame;
import jcuda.runtime.cudaEvent_t;

/** A marker in a stream, to wait for or to time. {@link Device} makes it, and {@link CudaStream#record} places it. */
public final class CudaEvent implements AutoCloseable {
    private final Context context;
    private final long handle;
    private final boolean timed;
    private final Lifetime lifetime;
    private volatile boolean recorded;

    CudaEvent(Context context, Set<EventFlag> flags) {
        int mask = EventFlag.toMask(flags);
        this.context = context;
        this.timed = !flags.contains(EventFlag.DISABLE_TIMING);
        this.lifetime = context.own(
                "event",
                cudaEvent_t.class,
                frame -> Calls.runtimeResult(
                        frame,
                        "cudaEventCreateWithFlags",
                        (runtime, created) -> runtime.cudaEventCreateWithFlags(created, mask)),
                event -> Calls.runtime("cudaEventDestroy", Backend.RUNTIME.get().cudaEventDestroy(event)));
        this.handle = lifetime.value();
    }

    /** Returns whether the work that it marks is done. */
    public boolean isDone() {
        return context.call(
                frame -> Calls.isDone("cudaEventQuery", Backend.RUNTIME.get().cudaEventQuery(handle)), lifetime);
    }

    /** Waits for the work that it marks. */
    public void synchronize() {
        context.runtime("cudaEventSynchronize", runtime -> runtime.cudaEventSynchronize(handle), lifetime);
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
                start.lifetime,
                lifetime);
        double milliseconds = Float.intBitsToFloat((int) bits);
        return Duration.ofNanos(Math.round(milliseconds * 1e6));
    }

    /** Destroys it. Streams that wait for it still do. */
    @Override
    public void close() {
        lifetime.close();
    }

    /** Keeps it from being destroyed until the frame closes, and returns its handle. */
    long use(Frame frame) {
        lifetime.use(frame);
        return handle;
    }

    void markRecorded() {
        recorded = true;
    }

    private long finishedHandle(String role) {
        lifetime.requireOpen();
        if (!timed || !recorded) {
            throw new IllegalStateException(
                    "The " + role + " event " + (timed ? "has not been recorded" : "was made with DISABLE_TIMING"));
        }
        synchronize();
        return handle;
    }
}

package jcuda.compat;

import java.time.Duration;
import java.util.Set;
import java.util.function.LongConsumer;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.facade.Calls;
import jcuda.compat.internal.facade.Context;
import jcuda.compat.internal.facade.Lifetime;

/** A marker in a stream, to wait for or to time. {@link Device} makes it, and {@link CudaStream#record} places it. */
public final class CudaEvent implements AutoCloseable {
    private final Context context;
    private final long handle;
    private final boolean timed;
    private final Lifetime lifetime;
    private volatile boolean recorded;

    private CudaEvent(Context context, long handle, boolean timed) {
        this.context = context;
        this.handle = handle;
        this.timed = timed;
        this.lifetime = context.own(
                "event",
                frame -> Calls.runtime("cudaEventDestroy", Backend.RUNTIME.get().cudaEventDestroy(handle)));
    }

    static CudaEvent create(Context context, Set<EventFlag> flags) {
        int mask = EventFlag.toMask(flags);
        long handle = context.runtimeResult(
                "cudaEventCreateWithFlags", (runtime, created) -> runtime.cudaEventCreateWithFlags(created, mask));
        return new CudaEvent(context, handle, !flags.contains(EventFlag.DISABLE_TIMING));
    }

    /** Returns whether the work that it marks is done. */
    public boolean isDone() {
        long event = handle();
        return context.call(
                frame -> Calls.isDone("cudaEventQuery", Backend.RUNTIME.get().cudaEventQuery(event)));
    }

    /** Waits for the work that it marks. */
    public void synchronize() {
        long event = handle();
        context.runtime("cudaEventSynchronize", runtime -> runtime.cudaEventSynchronize(event));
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
                "cudaEventElapsedTime", (runtime, result) -> runtime.cudaEventElapsedTime(result, from, to));
        double milliseconds = Float.intBitsToFloat((int) bits);
        return Duration.ofNanos(Math.round(milliseconds * 1e6));
    }

    /** Destroys it. Streams that wait for it still do. */
    @Override
    public void close() {
        lifetime.close();
    }

    long handle() {
        lifetime.requireOpen();
        return handle;
    }

    void recordBy(LongConsumer recorder) {
        recorder.accept(handle());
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

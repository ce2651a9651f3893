package jcuda.compat.cpu.internal.device;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import jcuda.compat.cpu.internal.call.Fault;
import org.jspecify.annotations.Nullable;

/** An event. */
public final class Event {
    public static final Handles<Event> HANDLES = new Handles<>("event", Fault.INVALID_HANDLE);

    /** One record, with the time at which the stream reached it. */
    private record Mark(CompletableFuture<Void> end, AtomicLong nanos) {}

    private final Context context;
    private final boolean timed;
    private volatile @Nullable Mark last;

    public Event(Context context, boolean timed) {
        this.context = context;
        this.timed = timed;
    }

    public void record(WorkStream stream) {
        if (stream.context() != context) {
            throw Fault.INVALID_HANDLE.because("the event and the stream belong to different contexts");
        }
        AtomicLong nanos = new AtomicLong();
        last = new Mark(stream.enqueue(WorkKind.COMPUTATION, () -> nanos.set(System.nanoTime())), nanos);
    }

    /** The end of the work before its last record. Without a record there is none to wait for. */
    public CompletableFuture<Void> end() {
        Mark mark = last;
        return mark == null ? CompletableFuture.completedFuture(null) : mark.end();
    }

    public long nanosSince(Event start) {
        Mark from = start.timedMark();
        Mark to = timedMark();
        if (!from.end().isDone() || !to.end().isDone()) {
            throw Fault.NOT_READY.because("the stream has not reached the event");
        }
        return to.nanos().get() - from.nanos().get();
    }

    Context context() {
        return context;
    }

    private Mark timedMark() {
        Mark mark = last;
        if (mark == null || !timed) {
            throw Fault.INVALID_HANDLE.because(
                    timed ? "an event has not been recorded" : "an event was created with timing disabled");
        }
        return mark;
    }
}

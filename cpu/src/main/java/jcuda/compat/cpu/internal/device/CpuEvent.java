package jcuda.compat.cpu.internal.device;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import jcuda.compat.cpu.internal.dispatch.Status;
import org.jspecify.annotations.Nullable;

/** An event. */
public final class CpuEvent {
    public static final HandleTable<CpuEvent> HANDLES = new HandleTable<>("event", Status.INVALID_HANDLE);

    /** One record, with the time at which the stream reached it. */
    private record Mark(CompletableFuture<Void> end, AtomicLong nanos) {}

    private final CpuContext context;
    private final boolean timed;
    private volatile @Nullable Mark last;

    public CpuEvent(CpuContext context, boolean timed) {
        this.context = context;
        this.timed = timed;
    }

    public void record(CpuStream stream) {
        if (stream.context() != context) {
            throw Status.INVALID_HANDLE.because("the event and the stream belong to different contexts");
        }
        AtomicLong nanos = new AtomicLong();
        last = new Mark(stream.enqueue(WorkKind.COMPUTATION, () -> nanos.set(System.nanoTime())), nanos);
    }

    /** The end of the work before its last record. Without a record there is none to wait for. */
    public CompletableFuture<Void> end() {
        Mark mark = last;
        return mark == null ? CompletableFuture.completedFuture(null) : mark.end();
    }

    public long nanosSince(CpuEvent start) {
        Mark from = start.timedMark();
        Mark to = timedMark();
        if (!from.end().isDone() || !to.end().isDone()) {
            throw Status.NOT_READY.because("the stream has not reached the event");
        }
        return to.nanos().get() - from.nanos().get();
    }

    CpuContext context() {
        return context;
    }

    private Mark timedMark() {
        Mark mark = last;
        if (mark == null || !timed) {
            throw Status.INVALID_HANDLE.because(
                    timed ? "an event has not been recorded" : "an event was created with timing disabled");
        }
        return mark;
    }
}

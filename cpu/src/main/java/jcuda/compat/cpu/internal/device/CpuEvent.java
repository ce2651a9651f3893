package jcuda.compat.cpu.internal.device;

import static jcuda.driver.CUgraphNodeType.CU_GRAPH_NODE_TYPE_EVENT_RECORD;
import static jcuda.driver.CUgraphNodeType.CU_GRAPH_NODE_TYPE_WAIT_EVENT;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import jcuda.compat.cpu.internal.dispatch.Status;
import org.jspecify.annotations.Nullable;

/** An event. */
public final class CpuEvent {
    public static final HandleTable<CpuEvent> HANDLES = new HandleTable<>("event", Status.INVALID_HANDLE);

    /** The node that records an event. */
    public record Recording(CpuEvent event) implements Command {
        @Override
        public int nodeType() {
            return CU_GRAPH_NODE_TYPE_EVENT_RECORD;
        }

        @Override
        public void enqueueOn(CpuStream stream) {
            event.recordNow(stream);
        }
    }

    /** The node that waits for the record which an event has at the time of the launch. */
    public record Awaiting(CpuEvent event) implements Command {
        @Override
        public int nodeType() {
            return CU_GRAPH_NODE_TYPE_WAIT_EVENT;
        }

        @Override
        public void enqueueOn(CpuStream stream) {
            stream.holdBack(event.end());
        }
    }

    /** One record, with the time at which the stream reached it. */
    private record Mark(CompletableFuture<Void> end, AtomicLong nanos) {}

    private final CpuContext context;
    private final boolean timed;
    private volatile @Nullable Mark last;
    private volatile StreamCapture.@Nullable Position captured;
    private final long handle;

    public CpuEvent(CpuContext context, boolean timed) {
        this.context = context;
        this.timed = timed;
        this.handle = HANDLES.add(this);
    }

    /** In a capture, an external record becomes a node, and any other only marks a place. */
    public void record(CpuStream stream, boolean external) {
        if (stream.context() != context) {
            throw Status.INVALID_HANDLE.because("the event and the stream belong to different contexts");
        }
        if (external) {
            StreamCapture.requireCapturing(stream);
            stream.submit(new Recording(this));
            return;
        }
        StreamCapture.Position position = StreamCapture.positionOf(stream);
        if (position == null) {
            recordNow(stream);
        } else {
            captured = position;
        }
    }

    /** Holds back the stream's later work until the last record. */
    public void holdBack(CpuStream stream, boolean external) {
        StreamCapture.Position position = captured;
        if (external) {
            StreamCapture.requireCapturing(stream);
            stream.submit(new Awaiting(this));
        } else if (position != null) {
            position.join(stream);
        } else if (last != null) {
            StreamCapture.refuseOutsideEvent(stream);
            stream.holdBack(end());
        }
    }

    public void synchronize() {
        requireQueryable();
        end().join();
        context.requireSound();
    }

    public boolean isDone() {
        requireQueryable();
        boolean done = end().isDone();
        context.requireSound();
        return done;
    }

    public long handle() {
        return handle;
    }

    public long nanosSince(CpuEvent start) {
        Mark from = start.timedMark();
        Mark to = timedMark();
        if (!from.end().isDone() || !to.end().isDone()) {
            throw Status.NOT_READY.because("the stream has not reached the event");
        }
        return to.nanos().get() - from.nanos().get();
    }

    public CpuContext context() {
        return context;
    }

    private void recordNow(CpuStream stream) {
        AtomicLong nanos = new AtomicLong();
        last = new Mark(stream.enqueue(WorkKind.COMPUTATION, () -> nanos.set(System.nanoTime())), nanos);
        captured = null;
    }

    /** The end of the work before its last record. Without a record there is none to wait for. */
    private CompletableFuture<Void> end() {
        Mark mark = last;
        return mark == null ? CompletableFuture.completedFuture(null) : mark.end();
    }

    private void requireQueryable() {
        requireNotCaptured();
        StreamCapture.refuseUnsafeCall();
    }

    private void requireNotCaptured() {
        StreamCapture.Position position = captured;
        if (position != null) {
            throw position.refusalOfQuery();
        }
    }

    private Mark timedMark() {
        context.requireSound();
        requireNotCaptured();
        Mark mark = last;
        if (mark == null || !timed) {
            throw Status.INVALID_HANDLE.because(
                    timed ? "an event has not been recorded" : "an event was created with timing disabled");
        }
        return mark;
    }
}

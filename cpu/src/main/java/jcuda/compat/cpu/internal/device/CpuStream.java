package jcuda.compat.cpu.internal.device;

import static jcuda.runtime.JCuda.cudaStreamNonBlocking;

import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import jcuda.compat.cpu.internal.dispatch.Status;
import jcuda.compat.cpu.internal.dispatch.StatusException;

/** A stream. */
public final class CpuStream {
    public static final HandleTable<CpuStream> HANDLES = new HandleTable<>("stream", Status.INVALID_HANDLE);
    private static final CompletableFuture<Void> NOTHING = CompletableFuture.completedFuture(null);

    private final long id = HandleTable.next();
    private final CpuContext context;
    private final int flags;
    private final int priority;
    private final Map<Integer, ByteBuffer> attributes = new ConcurrentHashMap<>();

    public CpuStream(CpuContext context, int flags, int priority) {
        this.context = context;
        this.flags = flags;
        this.priority = priority;
    }

    /** Whether the handle is null, or stands for the legacy stream or the thread's own. */
    static boolean isDefault(long handle) {
        return handle >= 0 && handle <= 2;
    }

    public long id() {
        return id;
    }

    public CpuContext context() {
        return context;
    }

    public int flags() {
        return flags;
    }

    public int priority() {
        return priority;
    }

    /** The attributes that have been set, which only kernels would notice. */
    public Map<Integer, ByteBuffer> attributes() {
        return attributes;
    }

    /** Waits for its work so far. */
    public void synchronize() {
        StreamCapture.refuseWaitFor(this);
        StreamCapture.refuseUnsafeCall();
        end().join();
        context.requireSound();
    }

    /** Whether its work so far has ended. */
    public boolean isDone() {
        StreamCapture.refuseWaitFor(this);
        StreamCapture.refuseUnsafeCall();
        boolean done = end().isDone();
        context.requireSound();
        return done;
    }

    /** Whether new work would start at once. */
    public boolean isClear() {
        return context.timeline().endOf(this::follows).isDone();
    }

    /** Waits until new work would start at once. */
    public void awaitClear() {
        StreamCapture.refuseWaitFor(this);
        context.timeline().endOf(this::follows).join();
        context.requireSound();
    }

    /** Enqueues the command, or makes it a node if the stream is being captured. */
    public void submit(Command command) {
        if (!StreamCapture.takes(this, command)) {
            command.enqueueOn(this);
        }
    }

    /** Enqueues the nodes of a graph as one piece, which no other work can come between. Returns its end. */
    @SuppressWarnings("FutureReturnValueIgnored") // The piece's end stands for it.
    public CompletableFuture<Void> enqueueTogether(Command graph, CompletableFuture<Void> after) {
        CompletableFuture<Void> end = new CompletableFuture<>();
        CpuStream inner = new CpuStream(context, cudaStreamNonBlocking, priority);
        inner.holdBack(CompletableFuture.allOf(after, context.timeline().reserve(this, end)));
        try {
            graph.enqueueOn(inner);
        } catch (StatusException refused) {
            // A GPU would have used the address all the same.
            StatusException cause = Status.ILLEGAL_ADDRESS.because("in a node of a graph, " + refused.explanation());
            inner.enqueue(WorkKind.COMPUTATION, () -> context.fail(cause));
        } finally {
            inner.end().thenRun(() -> end.complete(null));
        }
        return end;
    }

    /** Holds back later work until something has ended. */
    @SuppressWarnings("FutureReturnValueIgnored") // The stream keeps it.
    void holdBack(CompletableFuture<Void> until) {
        context.timeline().append(this, until, WorkKind.COMPUTATION, () -> {});
    }

    boolean isLegacy() {
        return this == context.legacyStream();
    }

    /** Adds work, and returns its end. */
    CompletableFuture<Void> enqueue(WorkKind kind, Runnable work) {
        return context.timeline().append(this, NOTHING, kind, work);
    }

    /** CUDA's rule: the legacy stream and the blocking streams wait for each other. */
    boolean follows(CpuStream other) {
        CpuStream legacy = context.legacyStream();
        return other == this || (this == legacy && other.isBlocking()) || (other == legacy && isBlocking());
    }

    /** The end of its work so far. That of the legacy stream includes the work of the blocking streams. */
    private CompletableFuture<Void> end() {
        return context.timeline().endOf(isLegacy() ? this::follows : this::equals);
    }

    boolean isBlocking() {
        return (flags & cudaStreamNonBlocking) == 0;
    }
}

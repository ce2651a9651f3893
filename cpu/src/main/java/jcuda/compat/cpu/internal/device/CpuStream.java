package jcuda.compat.cpu.internal.device;

import static jcuda.runtime.JCuda.cudaStreamNonBlocking;

import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import jcuda.compat.cpu.internal.dispatch.Status;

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

    /** The end of its work so far. That of the legacy stream includes the work of the blocking streams. */
    public CompletableFuture<Void> end() {
        return context.timeline().endOf(this == context.legacyStream() ? this::follows : this::equals);
    }

    /** Whether new work would start at once. */
    public boolean isClear() {
        return context.timeline().endOf(this::follows).isDone();
    }

    /** Waits until new work would start at once. */
    public void awaitClear() {
        context.timeline().endOf(this::follows).join();
    }

    /** Holds back later work until the event's last record. */
    @SuppressWarnings("FutureReturnValueIgnored") // The stream keeps it.
    public void waitFor(CpuEvent event) {
        context.timeline().append(this, event.end(), WorkKind.COMPUTATION, () -> {});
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

    private boolean isBlocking() {
        return (flags & cudaStreamNonBlocking) == 0;
    }
}

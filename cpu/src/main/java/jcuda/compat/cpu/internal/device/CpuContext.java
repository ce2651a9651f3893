package jcuda.compat.cpu.internal.device;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import jcuda.compat.cpu.internal.dispatch.Status;
import jcuda.compat.cpu.internal.dispatch.StatusException;
import jcuda.compat.cpu.internal.memory.Allocation;
import jcuda.compat.cpu.internal.memory.Allocator;
import jcuda.compat.cpu.internal.memory.Kind;
import org.jspecify.annotations.Nullable;

/** A context: the owner of memory, streams and events, which end with it. */
public final class CpuContext {
    public static final HandleTable<CpuContext> HANDLES = new HandleTable<>("context", Status.INVALID_CONTEXT);
    /** It keeps its handle when it is reset. */
    public static final CpuContext PRIMARY = new CpuContext(0, false);

    private static final long PER_THREAD_STREAM = 2;
    /** By {@code CUlimit}. */
    private static final List<Long> DEFAULT_LIMITS = List.of(1024L, 8L << 20, 8L << 20, 2L, 2048L, 64L, 0L);

    private final long handle = HANDLES.add(this);
    private final Timeline timeline = new Timeline();
    private final CpuStream legacyStream = new CpuStream(this, 0, 0);
    private final Set<Allocation> allocations = ConcurrentHashMap.newKeySet();
    private final Map<Integer, Long> settings = new ConcurrentHashMap<>();
    private final AtomicInteger attachments = new AtomicInteger(1);
    private final Set<Runnable> endings = ConcurrentHashMap.newKeySet();
    private final AtomicReference<@Nullable StatusException> fault = new AtomicReference<>();
    private volatile long id = HandleTable.next();
    private volatile int flags;
    private volatile boolean active;

    public CpuContext(int flags, boolean active) {
        this.flags = flags;
        this.active = active;
    }

    public long handle() {
        return handle;
    }

    /** Unlike its handle, this changes when the primary context is reset. */
    public long id() {
        return id;
    }

    public int flags() {
        return flags;
    }

    public void setFlags(int value) {
        flags = value;
    }

    public boolean isActive() {
        return active;
    }

    /** The limits and the cache preference that have been set, which only kernels would notice. */
    public Map<Integer, Long> settings() {
        return settings;
    }

    /** Takes a {@code CUlimit}. */
    public long limit(int limit) {
        StatusException.requireWithin("the limit", limit, 0, DEFAULT_LIMITS.size() - 1);
        return settings.getOrDefault(limit, DEFAULT_LIMITS.get(limit));
    }

    /** What is run when it ends, for the sake of the objects that end with it. */
    public Set<Runnable> endings() {
        return endings;
    }

    /** As on a GPU, the first fault stays until the context ends, and the work that is queued is skipped. */
    public void fail(StatusException cause) {
        fault.compareAndSet(null, cause);
    }

    public @Nullable StatusException fault() {
        return fault.get();
    }

    /** Gives a call the status of the fault, if there has been one. */
    public CpuContext requireSound() {
        StatusException cause = fault.get();
        if (cause != null) {
            throw cause;
        }
        return this;
    }

    public AtomicInteger attachments() {
        return attachments;
    }

    public CpuStream stream(long stream) {
        if (!CpuStream.isDefault(stream)) {
            return CpuStream.HANDLES.get(stream);
        }
        return stream == PER_THREAD_STREAM ? ThreadState.current().ownStream(this) : legacyStream;
    }

    public Allocation allocate(Kind kind, long bytes, int allocationFlags, long pool) {
        return own(Allocator.allocate(kind, bytes, new Allocation.Origin(handle, allocationFlags, pool)));
    }

    public Allocation register(long address, long bytes, int registrationFlags) {
        return own(Allocator.register(address, bytes, new Allocation.Origin(handle, registrationFlags, 0)));
    }

    /** The context that owns an allocation. */
    public static CpuContext of(Allocation allocation) {
        return HANDLES.get(allocation.origin().context());
    }

    /** Frees one of its allocations at once. Work that is queued keeps the storage. */
    public void free(Allocation allocation) {
        allocations.remove(allocation);
        Allocator.free(allocation);
    }

    /** Returns what frees one of its allocations later, unless a graph has handed that out again by then. */
    public Runnable freeLater(Allocation allocation) {
        int revivals = allocation.revivals();
        return () -> {
            synchronized (allocation) {
                if (allocation.revivals() == revivals) {
                    free(allocation);
                }
            }
        };
    }

    /** Waits for its work, and reports a fault. */
    public void synchronize() {
        awaitWork();
        requireSound();
    }

    public void awaitWork() {
        timeline.endOf(stream -> true).join();
    }

    /** Waits for its work, and ends all that it owns. */
    public void destroy() {
        active = false;
        awaitWork();
        StreamCapture.abandon(stream -> stream.context() == this);
        List.copyOf(endings).forEach(Runnable::run);
        endings.clear();
        fault.set(null);
        allocations.forEach(Allocator::free);
        allocations.clear();
        id = HandleTable.next();
        settings.clear();
        CpuStream.HANDLES.removeIf(stream -> stream.context() == this);
        CpuEvent.HANDLES.removeIf(event -> event.context() == this);
        CudaArray.HANDLES.removeIf(array -> array.allocation().origin().context() == handle);
        HANDLES.removeIf(context -> context == this && context != PRIMARY);
    }

    void activate() {
        active = true;
    }

    Timeline timeline() {
        return timeline;
    }

    CpuStream legacyStream() {
        return legacyStream;
    }

    Allocation own(Allocation allocation) {
        allocations.add(allocation);
        return allocation;
    }
}

package jcuda.compat.cpu.internal.device;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import jcuda.compat.cpu.internal.dispatch.Status;
import jcuda.compat.cpu.internal.memory.Allocation;
import jcuda.compat.cpu.internal.memory.Allocator;
import jcuda.compat.cpu.internal.memory.Kind;

/** A context: the owner of memory, streams and events, which end with it. */
public final class CpuContext {
    public static final HandleTable<CpuContext> HANDLES = new HandleTable<>("context", Status.INVALID_CONTEXT);
    /** It keeps its handle when it is reset. */
    public static final CpuContext PRIMARY = new CpuContext(0, false);

    private static final long PER_THREAD_STREAM = 2;

    private final long handle = HANDLES.add(this);
    private final Timeline timeline = new Timeline();
    private final CpuStream legacyStream = new CpuStream(this, 0, 0);
    private final Set<Allocation> allocations = ConcurrentHashMap.newKeySet();
    private final Map<Integer, Long> settings = new ConcurrentHashMap<>();
    private final AtomicInteger attachments = new AtomicInteger(1);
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

    public void synchronize() {
        timeline.endOf(stream -> true).join();
    }

    /** Waits for its work, and ends all that it owns. */
    public void destroy() {
        active = false;
        synchronize();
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

    private Allocation own(Allocation allocation) {
        allocations.add(allocation);
        return allocation;
    }
}

package jcuda.compat.internal.lifetime;

import static jcuda.compat.internal.link.Linkers.memory;

import java.lang.ref.WeakReference;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import jcuda.compat.internal.backend.Queries;
import jcuda.compat.internal.platform.Platform;
import jcuda.compat.internal.platform.VirtualThreads;
import jcuda.compat.internal.platform.linux.VirtualMemory;
import org.jspecify.annotations.Nullable;

/**
 * Makes the buffers of freed pinned and managed memory harmless. Java cannot revoke a buffer, so {@link ZeroPages} keep
 * its addresses accessible until the garbage collector has found that the program no longer has it.
 */
public final class FreedBuffers {
    private static final Attachment<Views> VIEWS = new Attachment<>(Views.class);

    private static final int MIN_PRUNE_SIZE = 16;

    /** Linux allows 65,530 mappings by default, and a loop may free memory faster than it makes garbage. */
    private static final int MIN_MAPPINGS_TO_COLLECT = 8192;

    /** The buffers that Java has had of one range. A slice or a typed view keeps its buffer reachable. */
    private static final class Views {
        final long start;
        final List<WeakReference<Buffer>> buffers = new ArrayList<>();
        final List<Runnable> whenUnreachable = new ArrayList<>();
        long end;
        int pruneAt = MIN_PRUNE_SIZE;

        Views(long start, long end) {
            this.start = start;
            this.end = end;
        }

        synchronized void add(WeakReference<Buffer> buffer) {
            if (buffers.size() >= pruneAt) {
                pruneAt = isReachable() ? Math.max(2 * buffers.size(), MIN_PRUNE_SIZE) : MIN_PRUNE_SIZE;
            }
            buffers.add(buffer);
        }

        synchronized boolean hasLast(Buffer buffer) {
            return !buffers.isEmpty() && buffers.get(buffers.size() - 1).refersTo(buffer);
        }

        synchronized boolean isReachable() {
            buffers.removeIf(buffer -> buffer.refersTo(null));
            return !buffers.isEmpty();
        }
    }

    private static final Map<Long, Views> FREED = new ConcurrentHashMap<>();

    /** Those that lie in addresses which CUDA still reserves, and may take away again. */
    private static final Map<Long, Views> RESERVED = new HashMap<>();

    /** Cleared by the next garbage collection, before which no buffer can have gone. */
    private static WeakReference<Object> sinceCollection = new WeakReference<>(null);

    private static int collectAt = MIN_MAPPINGS_TO_COLLECT;

    private FreedBuffers() {}

    /** Notes that Java can view at least this many bytes of an allocation, and a buffer that the program has of it. */
    public static void track(NativeObject allocation, long bytes, @Nullable Buffer buffer) {
        NativeObject whole = wholeOf(allocation);
        if (whole != allocation) {
            track(whole, allocation.value() - whole.value() + bytes, buffer);
            return;
        }
        Views views;
        synchronized (allocation) {
            views = allocation.get(VIEWS);
            if (views == null) {
                views = new Views(allocation.value(), allocation.value() + bytes);
                allocation.set(VIEWS, views);
            }
            views.end = Math.max(views.end, allocation.value() + bytes);
        }
        if (buffer != null) {
            views.add(new WeakReference<>(buffer));
        }
    }

    /**
     * Returns the buffer that the program may have in place of a pointer's own. Only from now on does the allocation
     * cost system calls when it is freed. If that has happened, the addresses may be another's, so it gets spare ones.
     */
    public static ByteBuffer handOut(NativeObject allocation, ByteBuffer own) {
        NativeObject whole = wholeOf(allocation);
        Views views = whole.hasEnded() ? null : whole.get(VIEWS);
        long address = allocation.value();
        if ((views != null && views.hasLast(own)) || !own.isDirect() || memory().addressOf(own) != address) {
            return own;
        }
        if (views != null && isViewable(whole, address, own.capacity())) {
            views.add(new WeakReference<>(own));
            return own;
        }
        // Native code may have allocated these addresses anew.
        return whole.hasEnded() && Queries.isKnown(address) ? own : ByteBuffer.allocateDirect(own.capacity());
    }

    /** Whether an allocation that Java can view has the whole range. */
    public static boolean isViewable(NativeObject allocation, long address, long bytes) {
        Views views = allocation.get(VIEWS);
        return views != null && address >= views.start && bytes >= 0 && bytes <= views.end - address;
    }

    public static boolean isAnyLeft() {
        return !FREED.isEmpty();
    }

    /** Whether a direct buffer with this address is certainly one of freed memory. */
    public static boolean contains(long address) {
        return (FREED.containsKey(address) || ZeroPages.contains(address)) && !Queries.isKnown(address);
    }

    /** Runs an action once no buffer of the freed allocation at this address is left, which may be now. */
    public static void whenUnreachable(long address, Runnable action) {
        synchronized (FreedBuffers.class) {
            Views views = FREED.get(address);
            if (views != null) {
                views.whenUnreachable.add(action);
                return;
            }
        }
        action.run();
    }

    /** To be called when CUDA may have released memory of its own, and with it the addresses of ours. */
    public static void review() {
        if (!FREED.isEmpty()) {
            locked(() -> {
                dropUnreachable();
                cover();
            });
        }
    }

    static void onEnd(NativeObject object) {
        Views views = object.kind() == ObjectKind.MEMORY ? object.get(VIEWS) : null;
        if (views != null || (object.kind() == ObjectKind.MEMORY && !FREED.isEmpty())) {
            locked(() -> onFree(object, views));
        }
    }

    private static NativeObject wholeOf(NativeObject part) {
        NativeObject owner = part.owner();
        return owner != null && owner.kind() == ObjectKind.MEMORY ? wholeOf(owner) : part;
    }

    /** Virtual threads that keep their carriers wait for this lock, so its holder must keep its own. */
    private static void locked(Runnable work) {
        VirtualThreads.pinned(() -> {
            synchronized (FreedBuffers.class) {
                work.run();
                return true;
            }
        });
    }

    private static void onFree(NativeObject allocation, @Nullable Views views) {
        dropUnreachable();
        long start = allocation.value();
        if (views != null && views.isReachable()) {
            RESERVED.put(start, FREED.merge(start, views, FreedBuffers::merged));
        }
        // All that ends with a context is reviewed in one go.
        if (RESERVED.isEmpty() || !Platform.LINUX || !allocation.isDestroyed()) {
            return;
        }
        if (SharedBlocks.isInUse(start)) {
            return;
        }
        // The host can never read device memory, so there only an unmapping shows that the driver has let go.
        if (views == null ? !VirtualMemory.isMapped(start, 1) : !VirtualMemory.isPageReadable(start)) {
            cover();
        }
    }

    private static Views merged(Views earlier, Views later) {
        later.buffers.forEach(earlier::add);
        earlier.end = Math.max(earlier.end, later.end);
        return earlier;
    }

    private static void cover() {
        if (!Platform.LINUX) {
            return;
        }
        if (ZeroPages.count() >= collectAt) {
            System.gc();
            dropUnreachable();
            collectAt = Math.max(2 * ZeroPages.count(), MIN_MAPPINGS_TO_COLLECT);
        }
        RESERVED.values().removeIf(views -> ZeroPages.cover(views.start, views.end));
    }

    private static void dropUnreachable() {
        if (!sinceCollection.refersTo(null)) {
            return;
        }
        sinceCollection = new WeakReference<>(new Object());
        List<Views> gone =
                FREED.values().stream().filter(views -> !views.isReachable()).toList();
        for (Views views : gone) {
            FREED.remove(views.start);
            RESERVED.remove(views.start);
            views.whenUnreachable.forEach(Runnable::run);
        }
        if (!gone.isEmpty() && ZeroPages.count() > 0) {
            ZeroPages.retain(
                    FREED.values().stream().collect(Collectors.toMap(views -> views.start, views -> views.end)));
        }
    }
}

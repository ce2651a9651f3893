package jcuda.compat.internal.facade;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import jcuda.compat.internal.callback.Callbacks;
import jcuda.compat.internal.lifetime.NativeObject;
import jcuda.compat.internal.link.Frame;
import org.jspecify.annotations.Nullable;

/**
 * Whether a resource may still be used, and what closing it frees. A resource ends with the one that it came from.
 * Closing it turns new calls away, and waits for those that are using it.
 */
public final class Resource {
    private final String name;
    private final @Nullable Resource parent;
    private final @Nullable NativeObject nativeObject;

    /** Null for what is borrowed. */
    private final @Nullable Runnable release;

    /** Whether it is a view of its parent, as a slice is. */
    private final boolean part;

    /** In the order of their making, which closing reverses. Guarded by itself. */
    private final Set<Resource> owned = new LinkedHashSet<>();

    private final AtomicInteger users = new AtomicInteger();
    private final Runnable leave = this::leave;
    private final AtomicBoolean closed = new AtomicBoolean();
    private final AtomicBoolean freeing = new AtomicBoolean();
    private final CompletableFuture<@Nullable Void> unused = new CompletableFuture<>();
    private final CompletableFuture<@Nullable Void> released = new CompletableFuture<>();
    private volatile List<Resource> temporaries = List.of();
    private volatile boolean keptByGraph;
    private volatile @Nullable StreamOrder order;

    Resource(String name, @Nullable NativeObject nativeObject, Runnable release) {
        this(name, null, nativeObject, release, false);
    }

    private Resource(
            String name,
            @Nullable Resource parent,
            @Nullable NativeObject nativeObject,
            @Nullable Runnable release,
            boolean part) {
        this.name = name;
        this.parent = parent;
        this.nativeObject = nativeObject;
        this.release = release;
        this.part = part;
    }

    /** For what is freed when it or this is closed. The caller must be using this. */
    Resource own(String childName, NativeObject child, Runnable childRelease) {
        Resource resource = new Resource(childName, this, child, childRelease, false);
        synchronized (owned) {
            owned.add(resource);
        }
        return resource;
    }

    /** For a view that need not be closed. A part of a part belongs to the whole, so no chain can grow. */
    public Resource part(String partName) {
        requireOpen();
        return new Resource(partName, whole(), nativeObject, null, true);
    }

    /** For an object of legacy code, which is known to us unless the child is null. */
    public Resource borrow(String childName, @Nullable NativeObject child) {
        requireOpen();
        return new Resource(childName, this, child, null, false);
    }

    Resource whole() {
        return part ? Objects.requireNonNull(parent) : this;
    }

    /** Null unless it is memory that a stream has allocated, or a part of that. */
    public @Nullable StreamOrder order() {
        return whole().order;
    }

    public void setOrder(StreamOrder allocating) {
        order = allocating;
    }

    public @Nullable NativeObject nativeObject() {
        return nativeObject;
    }

    /** The handle or the address of what it owns. */
    public long value() {
        return Objects.requireNonNull(nativeObject).value();
    }

    public void requireOpen() {
        Resource cause = null;
        for (Resource each = this; each != null; each = each.parent) {
            cause = each.closed.get() ? each : cause;
        }
        if (cause != null) {
            throw new IllegalStateException(
                    "The " + name + " is closed" + (cause == this ? "" : ", because its " + cause.name + " is"));
        }
        if (nativeObject != null && nativeObject.hasEnded()) {
            throw new IllegalStateException("The " + name + " " + nativeObject.howItEnded());
        }
    }

    boolean isOpen() {
        return !closed.get()
                && (parent == null || parent.isOpen())
                && (nativeObject == null || !nativeObject.hasEnded());
    }

    /** Keeps it from being freed until the frame closes, or throws if it is closed. */
    public void use(Frame frame) {
        retain(frame);
        requireOpen();
    }

    /** Keeps it from being freed until the frame closes, if it is still open after this call. */
    void retain(Frame frame) {
        // An owner closes this before it frees anything, and so waits for its users. A lender does not.
        for (Resource each = this; each != null; each = each.release == null ? each.parent : null) {
            frame.defer(each.leave);
            each.users.incrementAndGet();
        }
    }

    /** Turns new calls away, and frees it now unless the caller is in a capture or a callback. */
    public void close() {
        Capture capture = Capture.current();
        if (!closed.getAndSet(true) && capture != null) {
            keptByGraph = true;
            capture.keep(this);
        } else if (!keptByGraph && capture == null) {
            freeWhenAllowed();
        }
    }

    /** Has the resources that a graph has kept freed after it. They belong to the device, which frees them too. */
    public void setTemporaries(List<Resource> kept) {
        temporaries = kept;
    }

    /** Frees what a capture has kept. */
    public static void freeAll(List<Resource> temporaries) {
        Deque<Runnable> steps = new ArrayDeque<>();
        temporaries.forEach(temporary -> steps.add(temporary::freeWhenAllowed));
        runAll(steps);
    }

    /** Closes what a failure has left without an owner. A second failure does not hide the first. */
    public static void closeAfter(Throwable failure, Runnable close) {
        try {
            close.run();
        } catch (RuntimeException second) {
            failure.addSuppressed(second);
        }
    }

    private void freeWhenAllowed() {
        if (Callbacks.isRunningOnThisThread()) {
            Background.FREEING.execute(this::free);
        } else {
            free();
        }
    }

    /** Frees all that it can, and then throws the first failure. If another thread is doing that, it waits for it. */
    private void free() {
        closed.set(true);
        if (freeing.getAndSet(true)) {
            released.join();
            return;
        }
        try {
            if (users.get() > 0) {
                unused.join();
            }
            runAll(steps());
        } finally {
            if (parent != null) {
                parent.forget(this);
            }
            released.complete(null);
        }
    }

    private void leave() {
        // Another call may have begun between this one's end and the closing.
        if (users.decrementAndGet() == 0 && freeing.get() && users.get() == 0) {
            unused.complete(null);
        }
    }

    private Deque<Runnable> steps() {
        Deque<Runnable> steps = new ArrayDeque<>(release == null ? List.of() : List.of(release));
        temporaries.forEach(each -> steps.add(each::free));
        synchronized (owned) {
            owned.forEach(child -> steps.push(child::free));
        }
        return steps;
    }

    private static void runAll(Deque<Runnable> steps) {
        try {
            while (!steps.isEmpty()) {
                steps.pop().run();
            }
        } catch (RuntimeException failure) {
            steps.forEach(step -> closeAfter(failure, step));
            throw failure;
        }
    }

    private void forget(Resource child) {
        synchronized (owned) {
            owned.remove(child);
        }
    }
}

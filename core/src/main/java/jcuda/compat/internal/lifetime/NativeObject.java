package jcuda.compat.internal.lifetime;

import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * One of CUDA's objects or allocations, from its creation to its end. CUDA gives its handle or address to later ones,
 * so only its {@link ObjectKind} can say whether that value is good now.
 */
public final class NativeObject {
    private static final AtomicInteger WATCHED_ENDS = new AtomicInteger();
    private static final Attachment<Runnable> AFTER_END = new Attachment<>(Runnable.class);

    /** A link in the list of attachments, of which an object has very few. */
    private record Attached(
            Attachment<?> key, Object value, @Nullable Attached next) {}

    private final ObjectKind kind;
    private final long value;
    private final @Nullable NativeObject owner;

    private volatile boolean destroyed;
    private volatile boolean watched;
    private volatile @Nullable Attached attachments;

    /** Only the thread that sweeps its kind uses this. */
    boolean endedBeforeLastSweep;

    NativeObject(ObjectKind kind, long value, @Nullable NativeObject owner) {
        this.kind = kind;
        this.value = value;
        this.owner = owner;
    }

    /** A number that changes whenever a {@linkplain #watch watched} object ends. */
    public static int watchedEnds() {
        return WATCHED_ENDS.get();
    }

    public ObjectKind kind() {
        return kind;
    }

    /** Its handle or address. */
    public long value() {
        return value;
    }

    /** What it ends with at the latest. */
    public @Nullable NativeObject owner() {
        return owner;
    }

    /** A place inside this allocation, which ends with it and is in no table. */
    public NativeObject at(long address) {
        return address == value ? this : new NativeObject(kind, address, this);
    }

    /** The context that it is, or that it ends with. */
    public @Nullable NativeObject context() {
        return kind == ObjectKind.CONTEXT ? this : owner == null ? null : owner.context();
    }

    public boolean hasEnded() {
        return destroyed || (owner != null && owner.hasEnded());
    }

    /** How it ended, as the rest of a sentence about it. */
    public String howItEnded() {
        String how = kind == ObjectKind.MEMORY ? "has been freed" : "has been destroyed";
        return destroyed || owner == null || owner.kind == kind ? how : how + ", along with its " + owner.kind;
    }

    /** Has its end counted, so that whoever depends on many objects need not look at each before every call. */
    public void watch() {
        watched = true;
        if (owner != null) {
            owner.watch();
        }
    }

    /** Has a brief action run when it ends, or now if it has. It replaces any earlier one, and may run twice. */
    public void afterEnd(Runnable action) {
        set(AFTER_END, action);
        if (hasEnded()) {
            action.run();
        }
    }

    /** Ends it and all that it owns, once CUDA has done so. */
    public void destroy() {
        destroyed = true;
        if (watched) {
            WATCHED_ENDS.incrementAndGet();
        }
        releaseAttachments();
    }

    public <T> @Nullable T get(Attachment<T> key) {
        for (Attached each = attachments; each != null; each = each.next()) {
            if (each.key() == key) {
                return key.cast(each.value());
            }
        }
        return null;
    }

    /** Attaches a value until this ends. Null removes it. */
    public synchronized <T> void set(Attachment<T> key, @Nullable T attached) {
        Attached list = attached == null ? null : new Attached(key, attached, null);
        for (Attached each = attachments; each != null; each = each.next()) {
            if (each.key() != key) {
                list = new Attached(each.key(), each.value(), list);
            }
        }
        attachments = list;
    }

    boolean isDestroyed() {
        return destroyed;
    }

    void releaseAttachments() {
        FreedBuffers.onEnd(this);
        // A volatile write costs as much as the rest of a destruction.
        if (attachments != null) {
            Runnable action = get(AFTER_END);
            attachments = null;
            if (action != null) {
                action.run();
            }
        }
    }
}

package jcuda.compat.internal.lifetime;

import org.jspecify.annotations.Nullable;

/**
 * The native object or allocation behind a handle or a pointer. All Java objects for it share this, and so know when it
 * has ended. CUDA itself does not: it follows a stale handle into freed memory.
 */
public final class Referent {
    private final String kind;
    private final long value;
    private final @Nullable Referent owner;
    private volatile boolean destroyed;
    private volatile @Nullable Object note;

    /**
     * Makes one that no lookup finds. {@link Referents} makes the others.
     *
     * @param kind a noun for messages
     * @param owner what it ends with at the latest
     */
    public Referent(String kind, long value, @Nullable Referent owner) {
        this.kind = kind;
        this.value = value;
        this.owner = owner;
    }

    public String kind() {
        return kind;
    }

    /** Its handle or address. */
    public long value() {
        return value;
    }

    public @Nullable Referent owner() {
        return owner;
    }

    public boolean hasEnded() {
        return destroyed || (owner != null && owner.hasEnded());
    }

    /** Whether it has had a call of its own, as opposed to ending with its owner. */
    public boolean isDestroyed() {
        return destroyed;
    }

    /** How it ended, as the rest of a sentence about it. */
    public String fate() {
        String fate = kind.equals(Referents.MEMORY) ? "has been freed" : "has been destroyed";
        return destroyed || owner == null || owner.kind.equals(kind) ? fate : fate + ", along with its " + owner.kind;
    }

    /** What has been learnt about it, or must last as long as it does. Each kind has one use for this. */
    public @Nullable Object note() {
        return note;
    }

    public void note(@Nullable Object fact) {
        note = fact;
    }

    void destroy() {
        destroyed = true;
        note = null;
    }
}

package jcuda.compat.internal.lifetime;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The live referents by their value, so that a handle which a getter returns is known as the one that was created. */
public final class Referents {
    /** The kind of an allocation. */
    public static final String MEMORY = "memory";

    private static final int MIN_SWEEP_SIZE = 64;

    /** Some kinds of handle are small numbers, which other kinds have too. */
    @SuppressWarnings("ClassCanBeRecord") // A record's equals is linked at run time, which would slow the first call.
    private static final class Key {
        final String kind;
        final long value;

        Key(String kind, long value) {
            this.kind = kind;
            this.value = value;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key key && value == key.value && kind.equals(key.kind);
        }

        @Override
        public int hashCode() {
            return Long.hashCode(value);
        }
    }

    private static final Map<Key, Referent> LIVE = new ConcurrentHashMap<>();
    private static volatile int sweepAt = MIN_SWEEP_SIZE;

    private Referents() {}

    /** Records a new object. One that had the same value has been destroyed where we could not see it. */
    public static Referent create(String kind, long value, @Nullable Referent owner) {
        if (LIVE.size() >= sweepAt) {
            forgetEnded();
        }
        Referent referent = new Referent(kind, value, owner);
        LIVE.put(new Key(kind, value), referent);
        return referent;
    }

    public static @Nullable Referent find(String kind, long value) {
        Referent referent = LIVE.get(new Key(kind, value));
        return referent == null || referent.hasEnded() ? null : referent;
    }

    /** Ends it, and all that it owns. Another thread's new object may have its value by now. */
    public static void destroy(Referent referent) {
        referent.destroy();
        LIVE.remove(new Key(referent.kind(), referent.value()), referent);
    }

    /** Lets go of those that have ended with their owners. */
    static void forgetEnded() {
        LIVE.values().stream().filter(Referent::hasEnded).forEach(referent -> {
            referent.note(null);
            LIVE.remove(new Key(referent.kind(), referent.value()), referent);
        });
        sweepAt = Math.max(2 * LIVE.size(), MIN_SWEEP_SIZE);
    }
}

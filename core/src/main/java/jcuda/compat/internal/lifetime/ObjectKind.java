package jcuda.compat.internal.lifetime;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One kind of CUDA's objects, with the table of those that exist by their handle or address. */
public final class ObjectKind {
    private static final List<ObjectKind> ALL = new CopyOnWriteArrayList<>();
    private static final int MIN_SWEEP_SIZE = 4096;

    public static final ObjectKind CONTEXT = plain("context");
    public static final ObjectKind MEMORY = plain("memory");
    public static final ObjectKind PHYSICAL_MEMORY = plain("physical memory");
    public static final ObjectKind REGISTRATION = plain("registration");
    public static final ObjectKind POOL = plain("memory pool");
    public static final ObjectKind MODULE = plain("module");
    public static final ObjectKind FUNCTION = plain("function");
    public static final ObjectKind GRAPH = plain("graph");
    public static final ObjectKind NODE = plain("node");
    public static final ObjectKind EXECUTABLE = plain("executable graph");
    public static final ObjectKind GRAPHICS_RESOURCE = plain("graphics resource");
    public static final ObjectKind STREAM = new ObjectKind("stream", true);
    public static final ObjectKind EVENT = new ObjectKind("event", true);
    public static final ObjectKind ARRAY = new ObjectKind("array", true);
    public static final ObjectKind MIPMAPPED_ARRAY = new ObjectKind("mipmapped array", true);

    private final String noun;

    /** Whether other objects store such a handle, so that their getters can return one that has ended. */
    private final boolean stored;

    private final ObjectTable byValue = new ObjectTable();
    private final AtomicBoolean sweeping = new AtomicBoolean();
    private volatile int sweepAt = MIN_SWEEP_SIZE;

    private ObjectKind(String noun, boolean stored) {
        this.noun = noun;
        this.stored = stored;
        ALL.add(this);
    }

    /** Makes a kind, with its noun for messages. */
    public static ObjectKind plain(String noun) {
        return new ObjectKind(noun, false);
    }

    /** Records a new object. A live one with the same value has been destroyed where we could not see it. */
    public NativeObject create(long value, @Nullable NativeObject owner) {
        NativeObject object = new NativeObject(this, value, owner);
        NativeObject previous = byValue.put(object);
        if (previous == null && byValue.size() >= sweepAt && sweeping.compareAndSet(false, true)) {
            sweep();
        }
        if (previous != null && !previous.isDestroyed()) {
            previous.destroy();
        }
        if (this == MEMORY) {
            SharedBlocks.add(object);
        }
        return object;
    }

    /** The object that has this value now, or null if we know of none. */
    public @Nullable NativeObject findLive(long value) {
        NativeObject object = byValue.get(value);
        return object == null || object.hasEnded() ? null : object;
    }

    /** The object that a getter means by this value. It is one that has ended if no newer one has the value. */
    public @Nullable NativeObject findReturned(long value) {
        return stored ? byValue.get(value) : findLive(value);
    }

    /** Records that a value belongs to an object that native code has made, of which we know nothing. */
    public void forgetEnded(long value) {
        NativeObject object = byValue.get(value);
        if (object != null && object.hasEnded()) {
            byValue.remove(object);
        }
    }

    @Override
    public String toString() {
        return noun;
    }

    /** Lets go of what the objects kept that have ended with their owners. */
    static void sweepAll() {
        ALL.forEach(ObjectKind::releaseEnded);
    }

    /** Any allocation or registration that the program still has. */
    public static Optional<NativeObject> anyLiveMemory() {
        return Stream.of(MEMORY, PHYSICAL_MEMORY, REGISTRATION, ARRAY, MIPMAPPED_ARRAY)
                .flatMap(kind -> kind.byValue.stream())
                .filter(object -> !object.hasEnded())
                .findAny();
    }

    List<NativeObject> live() {
        return byValue.stream().filter(object -> !object.hasEnded()).toList();
    }

    private void releaseEnded() {
        byValue.stream().filter(NativeObject::hasEnded).forEach(object -> {
            if (!stored) {
                byValue.remove(object);
            }
            if (!object.isDestroyed()) {
                object.releaseAttachments();
            }
        });
    }

    /**
     * An ended object stays in the table until now, because the next one mostly has its value and just replaces it. One
     * of a stored kind outlasts one sweep, and so some thousands of later ones.
     */
    private void sweep() {
        try {
            releaseEnded();
            byValue.stream().filter(object -> object.endedBeforeLastSweep).forEach(byValue::remove);
            byValue.stream().forEach(object -> object.endedBeforeLastSweep = object.hasEnded());
            sweepAt = Math.max(2 * byValue.size(), MIN_SWEEP_SIZE);
        } finally {
            sweeping.set(false);
        }
    }
}

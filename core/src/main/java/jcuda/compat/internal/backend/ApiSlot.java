package jcuda.compat.internal.backend;

import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import jcuda.compat.internal.platform.VirtualThreads;
import org.jspecify.annotations.Nullable;

/** Holds the implementation of one C-level interface, which is loaded when it is first needed. */
public final class ApiSlot<T> {
    private final Supplier<T> loader;
    private volatile @Nullable T api;
    private volatile @Nullable UnsatisfiedLinkError failure;

    public ApiSlot(Supplier<T> loader) {
        this.loader = loader;
    }

    /**
     * Returns the implementation.
     *
     * @throws UnsatisfiedLinkError on every call, if it cannot be loaded
     */
    public T get() {
        T loaded = getIfAvailable();
        if (loaded == null) {
            throw failureHere();
        }
        return loaded;
    }

    public @Nullable T getIfAvailable() {
        T loaded = api;
        return loaded != null || failure != null ? loaded : load();
    }

    /** Puts a test double in place, and returns the action that takes it out again. */
    public synchronized Runnable substitute(T replacement) {
        T previous = api;
        api = replacement;
        return () -> api = previous;
    }

    // Other threads may wait for this one without giving up their carriers.
    private @Nullable T load() {
        return VirtualThreads.pinned(this::loadOnce).orElse(null);
    }

    private synchronized Optional<T> loadOnce() {
        if (api == null && failure == null) {
            try {
                api = loader.get();
            } catch (UnsatisfiedLinkError e) {
                failure = e;
            }
        }
        return Optional.ofNullable(api);
    }

    // A new error each time, so that its stack trace is the caller's.
    private UnsatisfiedLinkError failureHere() {
        UnsatisfiedLinkError first = Objects.requireNonNull(failure);
        UnsatisfiedLinkError error = new UnsatisfiedLinkError(first.getMessage());
        error.initCause(first.getCause());
        return error;
    }
}

package jcuda.compat.internal.facade;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Whether a resource may still be used, and what closing it frees. A resource ends with the one that it came from. */
public final class Lifetime {
    private final String name;
    private final @Nullable Lifetime parent;
    private final Runnable release;

    /** In the order of their making, which closing reverses. Guarded by this. */
    private final Set<Lifetime> owned = new LinkedHashSet<>();

    private volatile boolean closed;

    Lifetime(String name, @Nullable Lifetime parent, Runnable release) {
        this.name = name;
        this.parent = parent;
        this.release = release;
    }

    /** For what is freed when it or this is closed. If this has been closed meanwhile, that happens at once. */
    Lifetime own(String childName, Runnable childRelease) {
        Lifetime child = new Lifetime(childName, this, childRelease);
        synchronized (this) {
            if (!closed) {
                owned.add(child);
                return child;
            }
        }
        child.close();
        throw new IllegalStateException("The " + name + " is closed");
    }

    /** For what has nothing to free. This does not keep it, so it need not be closed. */
    public Lifetime borrow(String childName) {
        requireOpen();
        return new Lifetime(childName, this, () -> {});
    }

    public void requireOpen() {
        Lifetime cause = null;
        for (Lifetime each = this; each != null; each = each.parent) {
            cause = each.closed ? each : cause;
        }
        if (cause != null) {
            throw new IllegalStateException(
                    "The " + name + " is closed" + (cause == this ? "" : ", because its " + cause.name + " is"));
        }
    }

    /** Frees all that it can, and then throws the first failure. */
    public void close() {
        List<Runnable> steps = new ArrayList<>(List.of(release));
        synchronized (this) {
            if (closed) {
                return;
            }
            closed = true;
            owned.forEach(child -> steps.add(child::close));
        }
        Collections.reverse(steps);
        RuntimeException failure = null;
        for (Runnable step : steps) {
            try {
                step.run();
            } catch (RuntimeException e) {
                if (failure == null) {
                    failure = e;
                } else {
                    failure.addSuppressed(e);
                }
            }
        }
        if (parent != null) {
            parent.forget(this);
        }
        if (failure != null) {
            throw failure;
        }
    }

    /** Closes what a failure has left without an owner. A second failure does not hide the first. */
    public static void closeAfter(Throwable failure, Runnable close) {
        try {
            close.run();
        } catch (RuntimeException second) {
            failure.addSuppressed(second);
        }
    }

    private synchronized void forget(Lifetime child) {
        owned.remove(child);
    }
}

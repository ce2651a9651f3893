package jcuda.compat.internal.facade;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The resources of the work that a thread is recording as a graph. */
public final class Capture {
    private static final ThreadLocal<@Nullable Capture> CURRENT = new ThreadLocal<>();

    private final Set<Resource> used = new LinkedHashSet<>();
    private final List<Resource> temporaries = new ArrayList<>();

    public static @Nullable Capture current() {
        return CURRENT.get();
    }

    /** Runs the code that enqueues the work. */
    public void run(Runnable work) {
        CURRENT.set(this);
        try {
            work.run();
        } finally {
            CURRENT.remove();
        }
    }

    /** What must be open for the graph to run. */
    public List<Resource> dependencies() {
        Set<Resource> open = new LinkedHashSet<>(used);
        temporaries.forEach(open::remove);
        return List.copyOf(open);
    }

    /** What was closed during the capture, which the graph needs for as long as it exists. */
    public List<Resource> temporaries() {
        return List.copyOf(temporaries);
    }

    void add(Resource resource) {
        used.add(resource);
    }

    void keep(Resource closed) {
        temporaries.add(closed);
    }
}

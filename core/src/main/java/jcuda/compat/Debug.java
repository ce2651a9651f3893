package jcuda.compat;

import jcuda.compat.internal.debug.DebugMode;
import jcuda.compat.internal.debug.LiveAllocations;

/**
 * What debug mode knows. {@code -Djcuda.debug=true} or {@code JCUDA_DEBUG=true} switches it on, for the legacy API and
 * the facade alike.
 */
public final class Debug {
    private Debug() {}

    /**
     * Describes the device, pinned and managed memory that has not been freed, by the place that allocated it, with the
     * most bytes first. The text is meant for people, and its form may change.
     *
     * @throws IllegalStateException if debug mode is off
     */
    public static String liveAllocations() {
        if (!DebugMode.isOn()) {
            throw new IllegalStateException("Allocations are recorded only if the JVM starts with -Djcuda.debug=true");
        }
        return LiveAllocations.report();
    }
}

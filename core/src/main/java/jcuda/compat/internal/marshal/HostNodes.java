package jcuda.compat.internal.marshal;

import static jcuda.compat.internal.link.Linkers.memory;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.link.Linkers;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the Java action of a graph's host node for as long as CUDA may run it: while the graph, a clone of it, an
 * executable or a launch in flight exists. CUDA counts those for us, with a user object that the graph holds.
 */
public final class HostNodes {
    private static final int CU_USER_OBJECT_NO_DESTRUCTOR_SYNC = 1;
    private static final int CU_GRAPH_USER_OBJECT_MOVE = 1;

    /**
     * The destructor of a user object. It runs on a thread of CUDA's at any time, even while the JVM shuts down, when
     * a call into Java would abort the process. C's {@code time} just stores a number other than 0 at its argument.
     */
    private static final long SIGNAL =
            Linkers.linker().cFunction(System.getProperty("os.name", "").startsWith("Windows") ? "_time64" : "time");

    /** For the key of each action, the address at which its user object will signal its end. */
    private static final Map<Long, Long> SIGNALS = new HashMap<>();

    /** All the addresses that have yet to signal, including those whose node could not be added. */
    private static final Set<Long> PENDING = new HashSet<>();

    private static int sweepAt;

    private HostNodes() {}

    /** Adds a node to the graph. If CUDA cannot tell when that ends, the action stays for good. */
    public static int add(long graph, IntConsumer action, Callbacks.Enqueuer adder) {
        return keep(graph == 0 ? null : watch(graph), action, adder);
    }

    /**
     * Gives a node another action. A node does not tell its graph, and an executable cannot be given a user object, so
     * the new action stays as long as the node's present one.
     */
    public static int replace(long presentKey, IntConsumer action, Callbacks.Enqueuer setter) {
        return keep(signalOf(presentKey), action, setter);
    }

    /** Lets go of the actions that CUDA can no longer run. */
    public static synchronized void releaseEnded() {
        Set<Long> ended =
                PENDING.stream().filter(signal -> memory().getLong(signal) != 0).collect(Collectors.toSet());
        if (!ended.isEmpty()) {
            SIGNALS.entrySet().removeIf(entry -> {
                boolean over = ended.contains(entry.getValue());
                if (over) {
                    Callbacks.forget(entry.getKey());
                }
                return over;
            });
            PENDING.removeAll(ended);
            ended.forEach(memory()::free);
        }
        sweepAt = 2 * PENDING.size();
    }

    private static int keep(@Nullable Long signal, IntConsumer action, Callbacks.Enqueuer enqueuer) {
        long key = Callbacks.keep(action);
        int status = enqueuer.enqueue(key);
        if (status != 0) {
            Callbacks.forget(key);
        } else if (signal != null) {
            tie(key, signal);
        }
        return status;
    }

    /** Returns the address that signals the graph's end, or null if there is none. */
    private static @Nullable Long watch(long graph) {
        DriverApi driver = Backend.DRIVER.get();
        long signal = memory().allocate(Long.BYTES);
        memory().putLong(signal, 0);
        try (Frame frame = Frame.open()) {
            long created = frame.slot();
            if (driver.cuUserObjectCreate(created, signal, SIGNAL, 1, CU_USER_OBJECT_NO_DESTRUCTOR_SYNC) != 0) {
                memory().free(signal);
                return null;
            }
            expect(signal);
            long object = memory().getLong(created);
            if (driver.cuGraphRetainUserObject(graph, object, 1, CU_GRAPH_USER_OBJECT_MOVE) != 0) {
                driver.cuUserObjectRelease(object, 1);
                return null;
            }
            return signal;
        }
    }

    // Graphs also end without a call of ours, with their context or in native code.
    private static synchronized void expect(long signal) {
        if (PENDING.size() >= sweepAt) {
            releaseEnded();
        }
        PENDING.add(signal);
    }

    private static synchronized void tie(long key, long signal) {
        SIGNALS.put(key, signal);
    }

    private static synchronized @Nullable Long signalOf(long key) {
        return SIGNALS.get(key);
    }
}

package jcuda.compat.internal.lifetime;

import static jcuda.compat.internal.link.Linkers.memory;

import java.util.HashMap;
import java.util.Map;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.backend.Streams;
import jcuda.compat.internal.link.Frame;
import org.jspecify.annotations.Nullable;

/**
 * Keeps what a graph's node uses, a host function or direct buffers, for as long as CUDA may run it: while the graph, a
 * clone of it, an executable or a launch in flight has it. CUDA counts those for us, with a user object of the graph.
 */
public final class GraphHoldings {
    private static final int CU_USER_OBJECT_NO_DESTRUCTOR_SYNC = 1;
    private static final int CU_GRAPH_USER_OBJECT_MOVE = 1;

    /** The note of a node. */
    private record UserObject(long handle) {}

    /** The note of an executable: what its nodes have been given since it was made. */
    private record Changes(Map<Long, Object> byNode) {}

    private GraphHoldings() {}

    /** Holds something for the node that a stream's capture has just added. */
    public static void holdForCapture(long stream, Object held) {
        attach(Streams.captureGraph(stream), held);
    }

    /** Holds something in place of what the node had before, which only earlier clones and executables still need. */
    public static void holdForNode(@Nullable Referent node, @Nullable Object held) {
        long graph = node == null || node.owner() == null ? 0 : node.owner().value();
        if (node != null && node.note() instanceof UserObject previous) {
            Backend.DRIVER.get().cuGraphReleaseUserObject(graph, previous.handle(), 1);
            Holdings.expectSignals();
        }
        UserObject object = held == null ? null : attach(graph, held);
        if (node != null) {
            node.note(object);
        }
    }

    /** The same for the node of an executable. That takes no user object, so each launch holds on by itself. */
    public static synchronized void holdForExecutable(@Nullable Referent executable, long node, @Nullable Object held) {
        if (executable == null) {
            holdForNode(null, held);
            return;
        }
        Map<Long, Object> byNode =
                new HashMap<>(executable.note() instanceof Changes changes ? changes.byNode() : Map.of());
        byNode.compute(node, (same, previous) -> held);
        executable.note(byNode.isEmpty() ? null : new Changes(byNode));
    }

    public static void holdForLaunch(@Nullable Referent executable, long stream) {
        if (executable != null && executable.note() instanceof Changes changes) {
            Backend.DRIVER.get().cuLaunchHostFunc(stream, Holdings.SIGNALLER, Holdings.hold(changes));
        }
    }

    /** To be called after a graph or an executable has been destroyed. */
    public static void review() {
        Holdings.expectSignals();
    }

    /** Returns null if CUDA cannot tell when the graph ends. What it holds then stays for good. */
    private static @Nullable UserObject attach(long graph, Object held) {
        long signal = Holdings.hold(held);
        DriverApi driver = Backend.DRIVER.get();
        try (Frame frame = Frame.open()) {
            long created = frame.slot();
            boolean attached = graph != 0
                    && driver.cuUserObjectCreate(
                                    created, signal, Holdings.SIGNALLER, 1, CU_USER_OBJECT_NO_DESTRUCTOR_SYNC)
                            == 0
                    && driver.cuGraphRetainUserObject(graph, memory().getLong(created), 1, CU_GRAPH_USER_OBJECT_MOVE)
                            == 0;
            return attached ? new UserObject(memory().getLong(created)) : null;
        }
    }
}

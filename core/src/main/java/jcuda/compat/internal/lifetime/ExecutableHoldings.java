package jcuda.compat.internal.lifetime;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps what an executable graph uses, until it no longer does and the launches that did have run. */
public final class ExecutableHoldings {
    /**
     * The note of an executable that uses anything, from one change to the next. CUDA runs an executable's launches in
     * order, whatever their streams, so only the last one matters.
     *
     * @param ofGraph what it was made or updated with
     * @param byNode what its nodes have been given since
     */
    private record Version(List<Object> ofGraph, Map<Long, List<Object>> byNode, LastLaunch launch) {}

    private ExecutableHoldings() {}

    /** Holds these in place of all that it had. */
    public static void hold(@Nullable Referent executable, List<Object> held) {
        replace(executable, held, Map.of());
    }

    /** Holds these in place of what the same node was given last time. */
    public static void holdForNode(@Nullable Referent executable, long node, List<Object> held) {
        Version version = versionOf(executable);
        Map<Long, List<Object>> byNode = new HashMap<>(version == null ? Map.of() : version.byNode());
        byNode.compute(node, (same, previous) -> held.isEmpty() ? null : held);
        replace(executable, version == null ? List.of() : version.ofGraph(), byNode);
    }

    public static void launched(@Nullable Referent executable, long stream) {
        Version version = versionOf(executable);
        if (version != null) {
            version.launch().mark(stream);
        }
    }

    private static void replace(@Nullable Referent executable, List<Object> ofGraph, Map<Long, List<Object>> byNode) {
        Version previous = versionOf(executable);
        Version next = ofGraph.isEmpty() && byNode.isEmpty() ? null : new Version(ofGraph, byNode, new LastLaunch());
        if (executable != null) {
            executable.note(next);
        } else if (next != null) {
            GraphHoldings.holdForGood(next);
        }
        if (previous != null) {
            previous.launch().holdUntilDone(previous);
        }
    }

    private static @Nullable Version versionOf(@Nullable Referent executable) {
        return executable != null && executable.note() instanceof Version version ? version : null;
    }
}

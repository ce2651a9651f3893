package jcuda.compat.internal.lifetime;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import jcuda.compat.internal.backend.Streams;
import org.jspecify.annotations.Nullable;

/**
 * Keeps what a graph's nodes use, host functions and direct buffers, for as long as the graph has them. A clone, a
 * child node or an {@linkplain ExecutableHoldings executable} takes its own references.
 *
 * <p>CUDA would count those for us with a user object, but driver 580 then leaks 200 bytes with every executable.
 */
public final class GraphHoldings {
    private static final String GRAPH = "graph";

    private static final Set<Object> FOR_GOOD = Collections.newSetFromMap(new IdentityHashMap<>());

    /**
     * The note of a graph, with a part for each node. A child node and the graph inside it have one between them.
     *
     * @param direct what a node was given, or what a graph was captured or cloned with, whichever node may have it
     */
    private record Uses(List<Object> direct, Map<Referent, Uses> byNode) {
        Uses() {
            this(new ArrayList<>(), new HashMap<>());
        }

        Stream<Object> all() {
            return Stream.concat(direct.stream(), byNode.values().stream().flatMap(Uses::all));
        }
    }

    private GraphHoldings() {}

    /** Returns the graph that a stream has begun to record, or null if the driver does not tell. */
    public static @Nullable Referent beginCapture(long stream) {
        long graph = Streams.captureGraph(stream);
        return graph == 0 ? null : Referents.create(GRAPH, graph, Contexts.current());
    }

    /** Holds something for the node that a stream's capture has just added. */
    public static void holdForCapture(long stream, Object held) {
        hold(Referents.find(GRAPH, Streams.captureGraph(stream)), List.of(held));
    }

    /** Adds to what a graph or a node holds. */
    public static synchronized void hold(@Nullable Referent holder, List<Object> held) {
        Uses uses = held.isEmpty() ? null : usesOf(holder);
        (uses == null ? FOR_GOOD : uses.direct()).addAll(held);
    }

    /** Lets go of what a node had. */
    public static synchronized void release(@Nullable Referent node) {
        Uses ofGraph = node == null ? null : usesOf(node.owner());
        if (ofGraph != null) {
            ofGraph.byNode().remove(node);
        }
    }

    /** What a copy of the graph would need. */
    public static synchronized List<Object> usedBy(@Nullable Referent graph) {
        Uses uses = usesOf(graph);
        return uses == null ? List.of() : uses.all().toList();
    }

    /** For what belongs to an object whose end we shall not learn of. */
    static synchronized void holdForGood(Object held) {
        FOR_GOOD.add(held);
    }

    /** Returns null for a graph that native code has made, or a node of one. */
    private static @Nullable Uses usesOf(@Nullable Referent holder) {
        if (holder == null) {
            return null;
        }
        if (!holder.kind().equals(GRAPH)) {
            Uses ofGraph = usesOf(holder.owner());
            return ofGraph == null ? null : ofGraph.byNode().computeIfAbsent(holder, node -> new Uses());
        }
        if (holder.owner() != null && !Contexts.isOwnerOf(holder)) {
            return usesOf(holder.owner());
        }
        Uses uses = holder.note() instanceof Uses known ? known : new Uses();
        holder.note(uses);
        return uses;
    }
}

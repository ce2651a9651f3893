package jcuda.compat.internal.graph;

import static jcuda.compat.internal.link.Linkers.memory;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntConsumer;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.backend.Queries;
import jcuda.compat.internal.lifetime.Attachment;
import jcuda.compat.internal.lifetime.Contexts;
import jcuda.compat.internal.lifetime.NativeObject;
import jcuda.compat.internal.lifetime.ObjectKind;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.stream.StreamQueries;
import jcuda.driver.CUgraphNodeType;
import org.jspecify.annotations.Nullable;

/**
 * What each node of a graph refers to. A clone, a child node or an {@linkplain ExecutableReferences executable} takes
 * its own references.
 *
 * <p>CUDA would keep Java's objects alive for us with a user object, but driver 580 then leaks 200 bytes with every
 * executable.
 */
public final class GraphReferences {
    private static final Attachment<GraphReferences> OF_GRAPH = new Attachment<>(GraphReferences.class);

    /** The key of what no node is known for. */
    private static final Long NO_NODE = 0L;

    private static final Set<Object> FOR_GOOD = Collections.newSetFromMap(new IdentityHashMap<>());

    private final Map<Long, NodeReferences> byNode = new HashMap<>();
    private final Map<Long, GraphReferences> children = new HashMap<>();

    /** What a capture or the original of a copy had. CUDA does not tell which node uses which buffer. */
    private final List<CopiedBuffer> inheritedBuffers = new ArrayList<>();

    /** The same for host functions, until CUDA has told which node has each. */
    private final List<IntConsumer> inheritedHostFunctions = new ArrayList<>();

    private GraphReferences() {}

    /** Returns the graph that a stream has begun to record, or null if the driver does not tell. */
    public static @Nullable NativeObject beginCapture(long stream) {
        long graph = StreamQueries.captureGraph(stream);
        return graph == 0 ? null : ObjectKind.GRAPH.create(graph, null);
    }

    /** Keeps Java's objects for the node that a stream's capture has just added. */
    public static synchronized void captured(long stream, NodeReferences added) {
        GraphReferences references = of(ObjectKind.GRAPH.findLive(StreamQueries.captureGraph(stream)));
        if (references == null) {
            keepForGood(added);
        } else {
            references.inheritedBuffers.addAll(added.buffers());
            references.inheritedHostFunctions.addAll(added.hostFunctions());
        }
    }

    public static void endCapture(NativeObject graph) {
        GraphReferences references = Objects.requireNonNull(of(graph));
        references.scan(graph, Contexts.current());
        references.forgetAssignedHostFunctions();
    }

    /** Notes a new graph that CUDA has made as a copy of another. */
    public static void copied(NativeObject copy, @Nullable NativeObject original) {
        NodeReferences inherited = all(original);
        GraphReferences references = Objects.requireNonNull(of(copy));
        references.inheritedBuffers.addAll(inherited.buffers());
        references.inheritedHostFunctions.addAll(inherited.hostFunctions());
        references.scan(copy, null);
        references.forgetAssignedHostFunctions();
    }

    /** Notes a new node that holds a copy of a graph. */
    public static void childAdded(@Nullable NativeObject node, @Nullable NativeObject original) {
        NativeObject child = node == null || of(node.owner()) == null ? null : childOf(node);
        if (child == null) {
            set(node, all(original));
        } else {
            copied(child, original);
        }
    }

    /** Replaces what a node refers to. */
    public static synchronized void set(@Nullable NativeObject node, NodeReferences references) {
        GraphReferences graph = node == null ? null : of(node.owner());
        if (graph == null) {
            keepForGood(references);
        } else {
            graph.byNode.put(Objects.requireNonNull(node).value(), references);
        }
    }

    public static synchronized void remove(NativeObject node) {
        GraphReferences graph = of(node.owner());
        if (graph != null) {
            graph.byNode.remove(node.value());
            graph.children.remove(node.value());
        }
    }

    public static synchronized NodeReferences ofNode(@Nullable NativeObject node) {
        GraphReferences graph = node == null ? null : of(node.owner());
        return graph == null
                ? NodeReferences.NONE
                : graph.byNode.getOrDefault(Objects.requireNonNull(node).value(), NodeReferences.NONE);
    }

    /** The buffers that a node may be using. */
    public static synchronized List<CopiedBuffer> buffersOf(@Nullable NativeObject node) {
        List<CopiedBuffer> buffers = new ArrayList<>(ofNode(node).buffers());
        for (NativeObject each = node; each != null; each = each.owner()) {
            GraphReferences graph = each.kind() == ObjectKind.GRAPH ? of(each) : null;
            if (graph != null) {
                buffers.addAll(graph.inheritedBuffers);
            }
        }
        return buffers;
    }

    public static synchronized NodeReferences all(@Nullable NativeObject graph) {
        return NodeReferences.union(byNode(graph).values());
    }

    /** Returns a copy, in which a child's node has all that is inside it. */
    static synchronized Map<Long, NodeReferences> byNode(@Nullable NativeObject graph) {
        GraphReferences references = of(graph);
        return references == null ? new HashMap<>() : references.flattened();
    }

    /** For what belongs to an object whose end we shall not learn of, because native code has made it. */
    static synchronized void keepForGood(NodeReferences references) {
        FOR_GOOD.addAll(references.hostFunctions());
        FOR_GOOD.addAll(references.buffers());
    }

    private static synchronized @Nullable GraphReferences of(@Nullable NativeObject graph) {
        // What is inside a child node belongs to its parent, so that it is released with either.
        NativeObject node = graph == null ? null : graph.owner();
        if (node != null) {
            GraphReferences parent = of(node.owner());
            return parent == null
                    ? null
                    : parent.children.computeIfAbsent(node.value(), absent -> new GraphReferences());
        }
        if (graph != null && graph.get(OF_GRAPH) == null) {
            graph.set(OF_GRAPH, new GraphReferences());
        }
        return graph == null ? null : graph.get(OF_GRAPH);
    }

    private Map<Long, NodeReferences> flattened() {
        Map<Long, NodeReferences> copy = new HashMap<>(byNode);
        children.forEach((node, child) ->
                copy.put(node, NodeReferences.union(child.flattened().values())));
        copy.put(
                NO_NODE,
                new NodeReferences(List.of(), List.copyOf(inheritedHostFunctions), List.copyOf(inheritedBuffers)));
        return copy;
    }

    /** Asks CUDA for the nodes of a graph that no other thread has yet. */
    private void scan(NativeObject graph, @Nullable NativeObject context) {
        for (long node : nodesOf(graph.value())) {
            int type = (int) Queries.ask((driver, answer) -> driver.cuGraphNodeGetType(node, answer), -1);
            NativeObject child = type == CUgraphNodeType.CU_GRAPH_NODE_TYPE_GRAPH
                    ? childOf(ObjectKind.NODE.create(node, graph))
                    : null;
            if (child == null) {
                byNode.put(node, NodeParameters.ofNode(node, type, context));
            } else {
                Objects.requireNonNull(of(child)).scan(child, context);
            }
        }
    }

    private void forgetAssignedHostFunctions() {
        if (!inheritedHostFunctions.isEmpty()) {
            Map<Long, NodeReferences> nodes = flattened();
            nodes.remove(NO_NODE);
            Set<IntConsumer> assigned = Collections.newSetFromMap(new IdentityHashMap<>());
            nodes.values().forEach(node -> assigned.addAll(node.hostFunctions()));
            inheritedHostFunctions.removeIf(assigned::contains);
        }
    }

    /** Returns the graph inside the node, or null if the driver does not tell. */
    private static @Nullable NativeObject childOf(NativeObject node) {
        long handle = Queries.ask((driver, answer) -> driver.cuGraphChildGraphNodeGetGraph(node.value(), answer), 0);
        return handle == 0 ? null : ObjectKind.GRAPH.create(handle, node);
    }

    private static long[] nodesOf(long graph) {
        long[] nodes = new long[(int) Queries.ask((driver, count) -> driver.cuGraphGetNodes(graph, 0, count), 0)];
        if (nodes.length > 0) {
            try (Frame frame = Frame.open()) {
                long list = frame.zeroed((long) nodes.length * Long.BYTES);
                Backend.DRIVER.get().cuGraphGetNodes(graph, list, frame.slot(nodes.length));
                Arrays.setAll(nodes, i -> memory().getLong(list + (long) i * Long.BYTES));
            }
        }
        return nodes;
    }
}

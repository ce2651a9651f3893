package jcuda.compat.cpu.internal.device;

import static jcuda.driver.CUgraphNodeType.CU_GRAPH_NODE_TYPE_GRAPH;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jcuda.compat.cpu.internal.dispatch.Status;
import jcuda.compat.cpu.internal.dispatch.StatusException;

/** A graph. No context owns it. As a command, it is the child graph that a node of another one owns. */
public final class CpuGraph implements Command {
    public static final HandleTable<CpuGraph> HANDLES = new HandleTable<>("graph", Status.INVALID_VALUE);

    /** An edge, along which the second node waits for the first. */
    public record Edge(GraphNode from, GraphNode to) {}

    private final Set<GraphNode> nodes = new LinkedHashSet<>();
    private final boolean owned;
    private final long handle;

    /** Takes whether a node owns it, so that the program cannot destroy it. */
    public CpuGraph(boolean owned) {
        this.owned = owned;
        this.handle = HANDLES.add(this);
    }

    public long handle() {
        return handle;
    }

    public boolean isOwned() {
        return owned;
    }

    @Override
    public int nodeType() {
        return CU_GRAPH_NODE_TYPE_GRAPH;
    }

    @Override
    public void enqueueOn(CpuStream stream) {
        inOrder().forEach(node -> node.command().enqueueOn(stream));
    }

    /** In the order in which they were added. */
    public synchronized List<GraphNode> nodes() {
        return List.copyOf(nodes);
    }

    public synchronized GraphNode add(Command command, Collection<GraphNode> dependencies) {
        dependencies.forEach(this::requireOwn);
        StatusException.require(Set.copyOf(dependencies).size() == dependencies.size(), "a dependency is given twice");
        GraphNode node = new GraphNode(this, command, 0);
        nodes.add(node);
        dependencies.forEach(node::follow);
        return node;
    }

    public synchronized void remove(GraphNode node) {
        requireNoMemory("lose a node");
        node.dependencies().forEach(node::stopFollowing);
        node.dependents().forEach(dependent -> dependent.stopFollowing(node));
        nodes.remove(node);
        discard(node);
    }

    /** Adds all of them or none. A cycle is not noticed until the graph is instantiated. */
    public synchronized void connect(List<Edge> edges) {
        requireEdges(edges, false);
        edges.forEach(edge -> edge.to().follow(edge.from()));
    }

    public synchronized void disconnect(List<Edge> edges) {
        requireNoMemory("lose an edge");
        requireEdges(edges, true);
        edges.forEach(edge -> edge.to().stopFollowing(edge.from()));
    }

    public synchronized CpuGraph copy(boolean forNode) {
        requireNoMemory("be copied");
        CpuGraph copy = new CpuGraph(forNode);
        Map<GraphNode, GraphNode> twins = new LinkedHashMap<>();
        for (GraphNode node : nodes) {
            Command command = node.command() instanceof CpuGraph child ? child.copy(true) : node.command();
            twins.put(node, new GraphNode(copy, command, node.handle()));
        }
        twins.forEach(
                (node, twin) -> node.dependencies().forEach(before -> twin.follow(twins.getOrDefault(before, before))));
        synchronized (copy) {
            copy.nodes.addAll(twins.values());
        }
        return copy;
    }

    /** Its nodes, each after those that it waits for. Graphs that were built alike give the same order. */
    public synchronized List<GraphNode> inOrder() {
        Map<GraphNode, Integer> waiting = new HashMap<>();
        List<GraphNode> order = new ArrayList<>();
        for (GraphNode node : nodes) {
            if (node.dependencies().isEmpty()) {
                order.add(node);
            }
        }
        for (int i = 0; i < order.size(); i++) {
            for (GraphNode next : order.get(i).dependents()) {
                if (waiting.compute(
                                next,
                                (node, left) ->
                                        (left == null ? node.dependencies().size() : left) - 1)
                        == 0) {
                    order.add(next);
                }
            }
        }
        StatusException.require(order.size() == nodes.size(), "the graph has a cycle");
        return order;
    }

    /** Whether it has nodes that allocate or free. */
    public synchronized boolean hasMemoryNodes() {
        return nodes.stream()
                .map(GraphNode::command)
                .anyMatch(command -> command instanceof GraphMemory || command instanceof GraphMemory.Freeing);
    }

    public synchronized void destroy() {
        HANDLES.remove(handle);
        nodes.forEach(CpuGraph::discard);
        nodes.clear();
    }

    private static void discard(GraphNode node) {
        GraphNode.HANDLES.remove(node.handle());
        if (node.command() instanceof CpuGraph child) {
            child.destroy();
        } else if (node.command() instanceof GraphMemory memory) {
            memory.releaseForGraph();
        }
    }

    private void requireEdges(List<Edge> edges, boolean present) {
        StatusException.require(Set.copyOf(edges).size() == edges.size(), "an edge is given twice");
        for (Edge edge : edges) {
            requireOwn(edge.from());
            requireOwn(edge.to());
            StatusException.require(edge.from() != edge.to(), "a node cannot wait for itself");
            StatusException.require(
                    edge.to().follows(edge.from()) == present,
                    present ? "the graph has no such edge" : "the graph has that edge already");
        }
    }

    private void requireOwn(GraphNode node) {
        StatusException.require(nodes.contains(node), "a node belongs to another graph");
    }

    private void requireNoMemory(String change) {
        if (hasMemoryNodes()) {
            throw Status.NOT_SUPPORTED.because("a graph that allocates or frees memory cannot " + change);
        }
    }
}

package jcuda.compat.cpu.internal.graph;

import static jcuda.compat.internal.link.Linkers.memory;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import jcuda.compat.cpu.internal.device.Command;
import jcuda.compat.cpu.internal.device.CpuGraph;
import jcuda.compat.cpu.internal.device.GraphNode;
import jcuda.compat.cpu.internal.dispatch.Implements;
import jcuda.compat.cpu.internal.dispatch.Status;
import jcuda.compat.cpu.internal.dispatch.StatusException;
import jcuda.compat.cpu.internal.memory.Host;
import jcuda.compat.internal.shape.Shape;

/** The life and the structure of graphs. */
public final class GraphFunctions {
    private GraphFunctions() {}

    /** The body of each function that adds a node. */
    public static void add(long node, long graph, long dependencies, long count, Command command) {
        Host.checked("the result", node, Long.BYTES);
        Host.putLong(
                node,
                CpuGraph.HANDLES
                        .get(graph)
                        .add(command, nodesAt(dependencies, count))
                        .handle());
    }

    @Implements("cuGraphCreate")
    static void create(long graph, int flags) {
        StatusException.requireFlags(flags, 0);
        Host.checked("the result", graph, Long.BYTES);
        Host.putLong(graph, new CpuGraph(false).handle());
    }

    @Implements("cuGraphClone")
    static void copy(long clone, long graph) {
        Host.putLong(clone, CpuGraph.HANDLES.get(graph).copy(false).handle());
    }

    @Implements("cuGraphDestroy")
    static void destroy(long handle) {
        CpuGraph graph = CpuGraph.HANDLES.get(handle);
        StatusException.require(!graph.isOwned(), "the graph belongs to a node, and ends with that");
        graph.destroy();
    }

    @Implements("cuGraphNodeFindInClone")
    static void findInClone(long found, long original, long clone) {
        GraphNode.HANDLES.get(original);
        GraphNode twin = CpuGraph.HANDLES.get(clone).nodes().stream()
                .filter(node -> node.original() == original)
                .findFirst()
                .orElseThrow(() -> Status.INVALID_VALUE.because("the graph has no clone of that node"));
        Host.putLong(found, twin.handle());
    }

    @Implements("cuGraphNodeGetType")
    static void type(long node, long type) {
        Host.putInt(type, GraphNode.HANDLES.get(node).command().nodeType());
    }

    @Implements("cuGraphDestroyNode")
    static void destroyNode(long handle) {
        GraphNode node = GraphNode.HANDLES.get(handle);
        node.graph().remove(node);
    }

    @Implements("cuGraphAddDependencies")
    static void connect(long graph, long from, long to, long count) {
        CpuGraph.HANDLES.get(graph).connect(edgesAt(from, to, count));
    }

    @Implements("cuGraphRemoveDependencies")
    static void disconnect(long graph, long from, long to, long count) {
        CpuGraph.HANDLES.get(graph).disconnect(edgesAt(from, to, count));
    }

    @Implements("cuGraphGetNodes")
    static void nodes(long graph, long list, long count) {
        put(CpuGraph.HANDLES.get(graph).nodes(), list, count);
    }

    @Implements("cuGraphGetRootNodes")
    static void roots(long graph, long list, long count) {
        List<GraphNode> nodes = CpuGraph.HANDLES.get(graph).nodes();
        put(nodes.stream().filter(node -> node.dependencies().isEmpty()).toList(), list, count);
    }

    @Implements("cuGraphGetEdges")
    static void edges(long graph, long from, long to, long count) {
        List<CpuGraph.Edge> edges = CpuGraph.HANDLES.get(graph).nodes().stream()
                .flatMap(node -> node.dependencies().stream().map(before -> new CpuGraph.Edge(before, node)))
                .toList();
        StatusException.require((from == 0) == (to == 0), "only one of the two lists is given");
        long room = memory().getLong(Host.checked("the count", count, Long.BYTES));
        put(edges.stream().map(CpuGraph.Edge::from).toList(), from, count);
        Host.putLong(count, room);
        put(edges.stream().map(CpuGraph.Edge::to).toList(), to, count);
    }

    @Implements("cuGraphNodeGetDependencies")
    static void dependencies(long node, long list, long count) {
        put(GraphNode.HANDLES.get(node).dependencies(), list, count);
    }

    @Implements("cuGraphNodeGetDependentNodes")
    static void dependents(long node, long list, long count) {
        put(GraphNode.HANDLES.get(node).dependents(), list, count);
    }

    /** The count comes in as the room of the list. Without a list it goes out as the number of all the nodes. */
    private static void put(List<GraphNode> nodes, long list, long count) {
        long room = memory().getLong(Host.checked("the count", count, Long.BYTES));
        for (long i = 0; list != 0 && i < room; i++) {
            Host.putLong(
                    list + i * Long.BYTES, i < nodes.size() ? nodes.get((int) i).handle() : 0);
        }
        Host.putLong(count, list == 0 ? nodes.size() : Math.min(room, nodes.size()));
    }

    private static List<GraphNode> nodesAt(long list, long count) {
        if (count != 0) {
            Host.checked("the list of nodes", list, Shape.times(count, Long.BYTES));
        }
        return LongStream.range(0, count)
                .mapToObj(i -> GraphNode.HANDLES.get(memory().getLong(list + i * Long.BYTES)))
                .toList();
    }

    private static List<CpuGraph.Edge> edgesAt(long from, long to, long count) {
        List<GraphNode> starts = nodesAt(from, count);
        List<GraphNode> ends = nodesAt(to, count);
        return IntStream.range(0, starts.size())
                .mapToObj(i -> new CpuGraph.Edge(starts.get(i), ends.get(i)))
                .toList();
    }
}

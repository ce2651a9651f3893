package jcuda.compat.cpu.internal.graph;

import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.driver.CUgraphNodeType.CU_GRAPH_NODE_TYPE_EMPTY;

import jcuda.compat.cpu.internal.device.Command;
import jcuda.compat.cpu.internal.device.CpuEvent;
import jcuda.compat.cpu.internal.device.CpuGraph;
import jcuda.compat.cpu.internal.device.CpuStream;
import jcuda.compat.cpu.internal.device.GraphNode;
import jcuda.compat.cpu.internal.device.HostFunction;
import jcuda.compat.cpu.internal.dispatch.Implements;
import jcuda.compat.cpu.internal.dispatch.StatusException;
import jcuda.compat.cpu.internal.memory.Host;
import jcuda.compat.internal.api.DriverLayouts.HostNode;

/** The nodes that do nothing, call the host, hold a graph, or record or wait for an event. */
public final class NodeFunctions {
    private record Nothing() implements Command {
        @Override
        public int nodeType() {
            return CU_GRAPH_NODE_TYPE_EMPTY;
        }

        @Override
        public void enqueueOn(CpuStream stream) {}
    }

    private NodeFunctions() {}

    @Implements("cuGraphAddEmptyNode")
    static void addEmpty(long node, long graph, long dependencies, long count) {
        GraphFunctions.add(node, graph, dependencies, count, new Nothing());
    }

    @Implements("cuGraphAddHostNode")
    static void addHost(long node, long graph, long dependencies, long count, long call) {
        GraphFunctions.add(node, graph, dependencies, count, callAt(call));
    }

    @Implements("cuGraphHostNodeGetParams")
    static void callOf(long node, long call) {
        HostFunction command = GraphNode.HANDLES.get(node).command(HostFunction.class);
        Host.putLong(call + HostNode.fn, command.function());
        Host.putLong(call + HostNode.userData, command.userData());
    }

    @Implements("cuGraphHostNodeSetParams")
    static void setCall(long node, long call) {
        GraphNode.HANDLES.get(node).setCommand(callAt(call));
    }

    @Implements("cuGraphExecHostNodeSetParams")
    static void setCall(long executable, long node, long call) {
        ExecutableFunctions.set(executable, node, callAt(call));
    }

    @Implements("cuGraphAddChildGraphNode")
    static void addChild(long node, long graph, long dependencies, long count, long child) {
        StatusException.require(child != graph, "a graph cannot be its own child");
        CpuGraph copy = CpuGraph.HANDLES.get(child).copy(true);
        try {
            GraphFunctions.add(node, graph, dependencies, count, copy);
        } catch (StatusException refused) {
            copy.destroy();
            throw refused;
        }
    }

    @Implements("cuGraphChildGraphNodeGetGraph")
    static void childOf(long node, long child) {
        Host.putLong(child, GraphNode.HANDLES.get(node).command(CpuGraph.class).handle());
    }

    @Implements("cuGraphExecChildGraphNodeSetParams")
    static void setChild(long executable, long node, long child) {
        CpuGraph graph = CpuGraph.HANDLES.get(child);
        StatusException.require(!graph.hasMemoryNodes(), "a graph that allocates or frees memory cannot be a child");
        ExecutableFunctions.set(executable, node, Schedule.of(graph));
    }

    @Implements("cuGraphAddEventRecordNode")
    static void addRecord(long node, long graph, long dependencies, long count, long event) {
        GraphFunctions.add(node, graph, dependencies, count, new CpuEvent.Recording(CpuEvent.HANDLES.get(event)));
    }

    @Implements("cuGraphEventRecordNodeGetEvent")
    static void recordedEvent(long node, long event) {
        Host.putLong(
                event,
                GraphNode.HANDLES
                        .get(node)
                        .command(CpuEvent.Recording.class)
                        .event()
                        .handle());
    }

    @Implements("cuGraphEventRecordNodeSetEvent")
    static void setRecordedEvent(long node, long event) {
        GraphNode.HANDLES.get(node).setCommand(new CpuEvent.Recording(CpuEvent.HANDLES.get(event)));
    }

    @Implements("cuGraphExecEventRecordNodeSetEvent")
    static void setRecordedEvent(long executable, long node, long event) {
        ExecutableFunctions.set(executable, node, new CpuEvent.Recording(CpuEvent.HANDLES.get(event)));
    }

    @Implements("cuGraphAddEventWaitNode")
    static void addWait(long node, long graph, long dependencies, long count, long event) {
        GraphFunctions.add(node, graph, dependencies, count, new CpuEvent.Awaiting(CpuEvent.HANDLES.get(event)));
    }

    @Implements("cuGraphEventWaitNodeGetEvent")
    static void awaitedEvent(long node, long event) {
        Host.putLong(
                event,
                GraphNode.HANDLES
                        .get(node)
                        .command(CpuEvent.Awaiting.class)
                        .event()
                        .handle());
    }

    @Implements("cuGraphEventWaitNodeSetEvent")
    static void setAwaitedEvent(long node, long event) {
        GraphNode.HANDLES.get(node).setCommand(new CpuEvent.Awaiting(CpuEvent.HANDLES.get(event)));
    }

    @Implements("cuGraphExecEventWaitNodeSetEvent")
    static void setAwaitedEvent(long executable, long node, long event) {
        ExecutableFunctions.set(executable, node, new CpuEvent.Awaiting(CpuEvent.HANDLES.get(event)));
    }

    private static HostFunction callAt(long call) {
        Host.checked("the parameters", call, HostNode.BYTES);
        return new HostFunction(memory().getLong(call + HostNode.fn), memory().getLong(call + HostNode.userData));
    }
}

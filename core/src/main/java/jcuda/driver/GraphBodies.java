package jcuda.driver;

import static jcuda.compat.internal.link.Linkers.memory;

import java.util.Objects;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.api.DriverLayouts;
import jcuda.compat.internal.api.DriverLayouts.CUgraphExecUpdateResultInfo;
import jcuda.compat.internal.arguments.ArrayArguments;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.kernel.KernelArguments;
import jcuda.compat.internal.kernel.PackedArguments;
import jcuda.compat.internal.lifetime.NativeObject;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.pointer.HandleLookup;
import jcuda.compat.internal.pointer.ObjectTracking;
import jcuda.compat.internal.pointer.PointerArguments;
import org.jspecify.annotations.Nullable;

/** The hand-written bodies of the functions that tell what is in a graph, or what became of one. */
final class GraphBodies {
    /** Calls a function with its lists, which are NULL to ask for the count alone, and with the count's address. */
    @FunctionalInterface
    private interface Lister {
        int list(long first, long second, long count);
    }

    private GraphBodies() {}

    static int cuGraphGetNodes(CUgraph graph, @Nullable CUgraphNode @Nullable [] nodes, long[] count) {
        Lister lister = (list, none, size) -> driver().cuGraphGetNodes(PointerArguments.handle(graph), list, size);
        return list("cuGraphGetNodes", "numNodes", nodes, null, count, lister, HandleLookup.objectOf(graph));
    }

    static int cuGraphGetRootNodes(CUgraph graph, @Nullable CUgraphNode @Nullable [] nodes, long[] count) {
        Lister lister = (list, none, size) -> driver().cuGraphGetRootNodes(PointerArguments.handle(graph), list, size);
        return list("cuGraphGetRootNodes", "numRootNodes", nodes, null, count, lister, HandleLookup.objectOf(graph));
    }

    static int cuGraphGetEdges(
            CUgraph graph,
            @Nullable CUgraphNode @Nullable [] from,
            @Nullable CUgraphNode @Nullable [] to,
            long[] count) {
        Lister lister =
                (starts, ends, size) -> driver().cuGraphGetEdges(PointerArguments.handle(graph), starts, ends, size);
        return list("cuGraphGetEdges", "numEdges", from, to, count, lister, HandleLookup.objectOf(graph));
    }

    static int cuGraphNodeGetDependencies(CUgraphNode node, @Nullable CUgraphNode @Nullable [] nodes, long[] count) {
        Lister lister =
                (list, none, size) -> driver().cuGraphNodeGetDependencies(PointerArguments.handle(node), list, size);
        return list("cuGraphNodeGetDependencies", "numDependencies", nodes, null, count, lister, graphOf(node));
    }

    static int cuGraphNodeGetDependentNodes(CUgraphNode node, @Nullable CUgraphNode @Nullable [] nodes, long[] count) {
        Lister lister =
                (list, none, size) -> driver().cuGraphNodeGetDependentNodes(PointerArguments.handle(node), list, size);
        return list("cuGraphNodeGetDependentNodes", "numDependentNodes", nodes, null, count, lister, graphOf(node));
    }

    static int cuGraphKernelNodeGetParams(CUgraphNode node, CUDA_KERNEL_NODE_PARAMS parameters) {
        GraphChangeBodies.requireWhole("cuGraphKernelNodeGetParams", "hNode", node);
        try (Frame frame = Frame.open()) {
            long struct = frame.zeroed(DriverLayouts.CUDA_KERNEL_NODE_PARAMS.BYTES);
            int status = driver().cuGraphKernelNodeGetParams_v2(PointerArguments.handle(node), struct);
            if (status == CUresult.CUDA_SUCCESS) {
                Structs.read(struct, parameters);
                parameters.kernelParams = KernelArguments.detached(parameters.func, parameters.kernelParams);
                parameters.extra = PackedArguments.detached(parameters.extra);
            }
            return status;
        }
    }

    static int cuGraphInstantiate(
            CUgraphExec executable, CUgraph graph, @Nullable CUgraphNode errorNode, byte @Nullable [] log, long size) {
        String function = "cuGraphInstantiate";
        GraphChangeBodies.requireWhole(function, "hGraph", graph);
        try (Frame frame = Frame.open()) {
            long made = frame.slot();
            long culprit = errorNode == null ? 0 : frame.slot();
            long capacity = ArrayArguments.capacity(log, size);
            long text = log == null ? 0 : ArrayArguments.in(frame, function, "logBuffer", log, capacity);
            int status = driver().cuGraphInstantiate_v2(made, PointerArguments.handle(graph), culprit, text, capacity);
            HandleLookup.found(executable, memory().getLong(made));
            if (errorNode != null) {
                HandleLookup.found(errorNode, memory().getLong(culprit));
            }
            if (log != null) {
                ArrayArguments.read(text, log, capacity);
            }
            return status;
        }
    }

    static int cuGraphExecUpdate(
            CUgraphExec executable, CUgraph graph, @Nullable CUgraphNode errorNode, int @Nullable [] result) {
        if (result != null) {
            ArrayArguments.requireLength("cuGraphExecUpdate", "updateResult_out", result.length, 1);
        }
        GraphChangeBodies.requireWhole("cuGraphExecUpdate", "hGraph", graph);
        try (Frame frame = Frame.open()) {
            long info = frame.zeroed(CUgraphExecUpdateResultInfo.BYTES);
            int status = driver().cuGraphExecUpdate_v2(
                            PointerArguments.handle(executable), PointerArguments.handle(graph), info);
            if (status == CUresult.CUDA_SUCCESS) {
                GraphChangeBodies.updated(executable, graph);
            }
            if (errorNode != null) {
                HandleLookup.found(errorNode, memory().getLong(info + CUgraphExecUpdateResultInfo.errorNode));
            }
            if (result != null) {
                result[0] = memory().getInt(info + CUgraphExecUpdateResultInfo.result);
            }
            return status;
        }
    }

    static int cuStreamGetCaptureInfo(@Nullable CUstream stream, int[] captureStatus, long @Nullable [] id) {
        String function = "cuStreamGetCaptureInfo";
        try (Frame frame = Frame.open()) {
            long state = ArrayArguments.slot(frame, function, "captureStatus", captureStatus.length);
            long number = id == null ? 0 : ArrayArguments.slot(frame, function, "id", id.length);
            int status = driver().cuStreamGetCaptureInfo_v2(PointerArguments.handle(stream), state, number, 0, 0, 0);
            if (status == CUresult.CUDA_SUCCESS) {
                captureStatus[0] = memory().getInt(state);
                if (id != null) {
                    id[0] = memory().getLong(number);
                }
            }
            return status;
        }
    }

    private static int list(
            String function,
            String countName,
            @Nullable CUgraphNode @Nullable [] first,
            @Nullable CUgraphNode @Nullable [] second,
            long[] count,
            Lister lister,
            @Nullable NativeObject graph) {
        ArrayArguments.requireLength(function, countName, count.length, 1);
        // Upstream ignores the count, so programs may have left it at 0.
        long capacity = capped(capped(count[0] <= 0 ? Long.MAX_VALUE : count[0], first), second);
        try (Frame frame = Frame.open()) {
            // CUDA refuses a list without room, which is what a program makes for a count of 0.
            long firstInC = first == null || capacity == 0 ? 0 : frame.zeroed(capacity * Long.BYTES);
            long secondInC = second == null || capacity == 0 ? 0 : frame.zeroed(capacity * Long.BYTES);
            long size = frame.slot(capacity);
            int status = lister.list(firstInC, secondInC, size);
            if (status == CUresult.CUDA_SUCCESS) {
                count[0] = memory().getLong(size);
                fill(first, firstInC, Math.min(count[0], capacity), graph);
                fill(second, secondInC, Math.min(count[0], capacity), graph);
            }
            return status;
        }
    }

    private static long capped(long count, @Nullable CUgraphNode @Nullable [] nodes) {
        return nodes == null ? count : Math.min(count, nodes.length);
    }

    private static void fill(
            @Nullable CUgraphNode @Nullable [] nodes, long address, long count, @Nullable NativeObject graph) {
        for (int i = 0; nodes != null && i < count; i++) {
            CUgraphNode node = Objects.requireNonNullElseGet(nodes[i], CUgraphNode::new);
            ObjectTracking.partOf(HandleLookup.found(node, memory().getLong(address + (long) i * Long.BYTES)), graph);
            nodes[i] = node;
        }
    }

    private static @Nullable NativeObject graphOf(CUgraphNode node) {
        NativeObject known = HandleLookup.objectOf(node);
        return known == null ? null : known.owner();
    }

    private static DriverApi driver() {
        return Backend.DRIVER.get();
    }
}

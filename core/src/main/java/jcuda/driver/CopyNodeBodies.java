package jcuda.driver;

import static jcuda.compat.internal.link.Linkers.memory;

import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.api.DriverLayouts;
import jcuda.compat.internal.arguments.ArrayArguments;
import jcuda.compat.internal.arguments.ArrayMirror;
import jcuda.compat.internal.arguments.HostArguments;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.backend.Queries;
import jcuda.compat.internal.graph.CopiedBuffer;
import jcuda.compat.internal.graph.GraphReferences;
import jcuda.compat.internal.graph.NodeParameters;
import jcuda.compat.internal.graph.NodeReferences;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.pointer.HandleLookup;
import jcuda.compat.internal.pointer.PointerArguments;
import org.jspecify.annotations.Nullable;

/**
 * The hand-written bodies for a graph's copies. CUDA is given an {@link ArrayMirror} in place of each Java array. A
 * copy into one is a child graph, in which a host node follows it and writes the array. The program sees one node.
 */
final class CopyNodeBodies {
    /** A copy in native memory, and the mirror of its target if that is an array. */
    private record Prepared(
            long struct,
            List<CopiedBuffer> buffers,
            @Nullable ArrayMirror target) {
        NodeReferences references() {
            return NodeParameters.ofCopy(struct).withBuffers(buffers);
        }
    }

    /** The user data of the host node. */
    private record Download(@Nullable ArrayMirror target) {
        CUDA_HOST_NODE_PARAMS hostCall() {
            CUDA_HOST_NODE_PARAMS call = new CUDA_HOST_NODE_PARAMS();
            call.fn = data -> Optional.ofNullable(target).ifPresent(ArrayMirror::writeArray);
            call.userData = this;
            return call;
        }
    }

    /** The inside of such a child graph. */
    private record Child(CUgraphNode copy, CUgraphNode host, Download download) {}

    /** Most programs have no such child graph, and need not have CUDA asked about their nodes. */
    private static volatile boolean anyChild;

    private CopyNodeBodies() {}

    static int cuGraphAddMemcpyNode(
            CUgraphNode node,
            CUgraph graph,
            CUgraphNode @Nullable [] dependencies,
            long count,
            CUDA_MEMCPY3D copy,
            @Nullable CUcontext context) {
        String function = "cuGraphAddMemcpyNode";
        try (Frame frame = Frame.open()) {
            long before = ArrayArguments.exactly(frame, function, "dependencies", dependencies, count);
            Prepared prepared = prepare(frame, function, copy);
            if (prepared.target() == null) {
                return add(node, graph, before, count, prepared, context);
            }
            anyChild = true;
            return withChild(
                    prepared,
                    context,
                    child -> JCudaDriver.cuGraphAddChildGraphNode(node, graph, dependencies, count, child));
        }
    }

    static int cuGraphNodeGetType(CUgraphNode node, int[] type) {
        try (Frame frame = Frame.open()) {
            long result = ArrayArguments.slot(frame, "cuGraphNodeGetType", "type", type.length);
            int status = driver().cuGraphNodeGetType(PointerArguments.handle(node), result);
            if (status == CUresult.CUDA_SUCCESS) {
                type[0] = childOf(node) == null ? memory().getInt(result) : CUgraphNodeType.CU_GRAPH_NODE_TYPE_MEMCPY;
            }
            return status;
        }
    }

    static int cuGraphMemcpyNodeGetParams(CUgraphNode node, CUDA_MEMCPY3D copy) {
        Child child = childOf(node);
        CUgraphNode actual = child == null ? node : child.copy();
        try (Frame frame = Frame.open()) {
            long struct = frame.zeroed(DriverLayouts.CUDA_MEMCPY3D.BYTES);
            int status = driver().cuGraphMemcpyNodeGetParams(PointerArguments.handle(actual), struct);
            if (status != CUresult.CUDA_SUCCESS) {
                return status;
            }
            Structs.read(struct, copy);
            long source = memory().getLong(struct + DriverLayouts.CUDA_MEMCPY3D.srcHost);
            for (CopiedBuffer copied : GraphReferences.buffersOf(HandleLookup.objectOf(actual))) {
                if (copied.refill() instanceof ArrayMirror mirror
                        && PointerArguments.address(mirror.pointer()) == source) {
                    copy.srcHost = mirror.original();
                }
            }
            if (child != null && child.download().target() != null) {
                copy.dstHost = child.download().target().original();
            }
            return status;
        }
    }

    static int cuGraphMemcpyNodeSetParams(CUgraphNode node, CUDA_MEMCPY3D copy) {
        String function = "cuGraphMemcpyNodeSetParams";
        try (Frame frame = Frame.open()) {
            Prepared prepared = prepare(frame, function, copy);
            Child child = childFor(function, node, prepared);
            CUgraphNode actual = child == null ? node : child.copy();
            int status = driver().cuGraphMemcpyNodeSetParams(PointerArguments.handle(actual), prepared.struct());
            if (status != CUresult.CUDA_SUCCESS) {
                return status;
            }
            GraphChangeBodies.changed(actual, prepared.references());
            return child == null
                    ? status
                    : HostFunctionBodies.cuGraphHostNodeSetParams(
                            child.host(), new Download(prepared.target()).hostCall());
        }
    }

    static int cuGraphExecMemcpyNodeSetParams(
            CUgraphExec executable, CUgraphNode node, CUDA_MEMCPY3D copy, @Nullable CUcontext context) {
        String function = "cuGraphExecMemcpyNodeSetParams";
        try (Frame frame = Frame.open()) {
            Prepared prepared = prepare(frame, function, copy);
            if (childFor(function, node, prepared) != null) {
                return withChild(
                        prepared,
                        context,
                        child -> JCudaDriver.cuGraphExecChildGraphNodeSetParams(executable, node, child));
            }
            int status = driver().cuGraphExecMemcpyNodeSetParams(
                            PointerArguments.handle(executable),
                            PointerArguments.handle(node),
                            prepared.struct(),
                            PointerArguments.handle(context));
            if (status == CUresult.CUDA_SUCCESS) {
                GraphChangeBodies.updated(executable, node, prepared.references());
            }
            return status;
        }
    }

    private static Prepared prepare(Frame frame, String function, CUDA_MEMCPY3D copy) {
        BoxCopyBodies.Box box = BoxCopyBodies.describe(frame, function, copy);
        ArrayMirror from = box.source().mirror(function);
        ArrayMirror to = box.target().mirror(function);
        BoxEnd source = box.source().through(from);
        BoxEnd target = box.target().through(to);
        target.setLastingAddress(function, true);
        source.setLastingAddress(function, false);
        List<CopiedBuffer> buffers = HostArguments.buffersOf(target.pointer(), source.pointer(), from);
        return new Prepared(box.struct(), buffers, to);
    }

    private static int add(
            CUgraphNode node, CUgraph graph, long before, long count, Prepared copy, @Nullable CUcontext context) {
        try (Frame frame = Frame.open()) {
            long added = frame.slot();
            int status = driver().cuGraphAddMemcpyNode(
                            added,
                            PointerArguments.handle(graph),
                            before,
                            count,
                            copy.struct(),
                            PointerArguments.handle(context));
            HandleLookup.found(node, memory().getLong(added));
            if (status == CUresult.CUDA_SUCCESS) {
                GraphChangeBodies.added(node, graph, copy.references());
            }
            return status;
        }
    }

    /** Builds the child graph for a copy, and has CUDA take a copy of that. */
    private static int withChild(Prepared copy, @Nullable CUcontext context, ToIntFunction<CUgraph> use) {
        CUgraph child = new CUgraph();
        int status = JCudaDriver.cuGraphCreate(child, 0);
        if (status != CUresult.CUDA_SUCCESS) {
            return status;
        }
        try {
            CUgraphNode[] first = {new CUgraphNode()};
            status = add(first[0], child, 0, 0, copy, context);
            if (status == CUresult.CUDA_SUCCESS) {
                CUDA_HOST_NODE_PARAMS call = new Download(copy.target()).hostCall();
                status = HostFunctionBodies.cuGraphAddHostNode(new CUgraphNode(), child, first, 1, call);
            }
            return status == CUresult.CUDA_SUCCESS ? use.applyAsInt(child) : status;
        } finally {
            JCudaDriver.cuGraphDestroy(child);
        }
    }

    /** A plain copy node cannot become a child graph, which a copy into an array needs. */
    private static @Nullable Child childFor(String function, CUgraphNode node, Prepared copy) {
        Child child = childOf(node);
        if (child == null && copy.target() != null) {
            throw new IllegalArgumentException(PointerArguments.describe(function, "dstHost")
                    + " points to an array, which only a node that was added with an array there can be given");
        }
        return child;
    }

    /** Returns null for any other node. It goes by what CUDA says, and so knows the nodes of clones too. */
    private static @Nullable Child childOf(CUgraphNode node) {
        if (!anyChild || typeOf(node) != CUgraphNodeType.CU_GRAPH_NODE_TYPE_GRAPH) {
            return null;
        }
        CUgraph child = new CUgraph();
        CUgraphNode[] from = {new CUgraphNode()};
        CUgraphNode[] to = {new CUgraphNode()};
        CUDA_HOST_NODE_PARAMS call = new CUDA_HOST_NODE_PARAMS();
        JCudaDriver.cuGraphChildGraphNodeGetGraph(node, child);
        GraphBodies.cuGraphGetEdges(child, from, to, new long[1]);
        if (typeOf(to[0]) == CUgraphNodeType.CU_GRAPH_NODE_TYPE_HOST) {
            HostFunctionBodies.cuGraphHostNodeGetParams(to[0], call);
        }
        return call.userData instanceof Download download ? new Child(from[0], to[0], download) : null;
    }

    private static long typeOf(CUgraphNode node) {
        long handle = PointerArguments.handle(node);
        return Queries.ask((driver, type) -> driver.cuGraphNodeGetType(handle, type), -1);
    }

    private static DriverApi driver() {
        return Backend.DRIVER.get();
    }
}

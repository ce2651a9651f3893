package jcuda.driver;

import static jcuda.compat.internal.link.Linkers.memory;

import java.util.function.IntConsumer;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.api.DriverLayouts.HostNode;
import jcuda.compat.internal.arguments.ArrayArguments;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.callback.Callbacks;
import jcuda.compat.internal.graph.CapturableHostFunctions;
import jcuda.compat.internal.graph.NodeParameters;
import jcuda.compat.internal.graph.NodeReferences;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.pointer.HandleLookup;
import jcuda.compat.internal.pointer.PointerArguments;
import org.jspecify.annotations.Nullable;

/** The hand-written bodies of the functions that have CUDA run Java code, in a stream or in a graph. */
final class HostFunctionBodies {
    private record HostCall(CUhostFn fn, @Nullable Object userData) implements IntConsumer {
        @Override
        public void accept(int status) {
            fn.call(userData);
        }
    }

    private HostFunctionBodies() {}

    static int cuStreamAddCallback(
            @Nullable CUstream stream, CUstreamCallback callback, @Nullable Object userData, int flags) {
        DriverApi driver = Backend.DRIVER.get();
        return Callbacks.enqueueCallback(
                status -> callback.call(stream, status, userData),
                key -> driver.cuStreamAddCallback(
                        PointerArguments.handle(stream), Callbacks.streamCallback(), key, flags));
    }

    static int cuLaunchHostFunc(@Nullable CUstream stream, CUhostFn fn, @Nullable Object userData) {
        DriverApi driver = Backend.DRIVER.get();
        long handle = PointerArguments.handle(stream);
        return CapturableHostFunctions.enqueue(
                handle,
                new HostCall(fn, userData),
                key -> driver.cuLaunchHostFunc(handle, Callbacks.hostFunction(), key));
    }

    static int cuGraphAddHostNode(
            CUgraphNode node,
            CUgraph graph,
            CUgraphNode @Nullable [] dependencies,
            long count,
            CUDA_HOST_NODE_PARAMS parameters) {
        String function = "cuGraphAddHostNode";
        DriverApi driver = Backend.DRIVER.get();
        long handle = PointerArguments.handle(graph);
        try (Frame frame = Frame.open()) {
            long before = ArrayArguments.exactly(frame, function, "dependencies", dependencies, count);
            long added = frame.slot();
            HostCall call = callOf(function, parameters);
            int status = driver.cuGraphAddHostNode(added, handle, before, count, struct(frame, call));
            HandleLookup.found(node, memory().getLong(added));
            if (status == CUresult.CUDA_SUCCESS) {
                GraphChangeBodies.added(node, graph, NodeReferences.toHostFunction(call));
            }
            return status;
        }
    }

    static int cuGraphHostNodeGetParams(CUgraphNode node, CUDA_HOST_NODE_PARAMS parameters) {
        try (Frame frame = Frame.open()) {
            long struct = frame.zeroed(HostNode.BYTES);
            int status = Backend.DRIVER.get().cuGraphHostNodeGetParams(PointerArguments.handle(node), struct);
            IntConsumer action = NodeParameters.actionIn(struct);
            if (action instanceof HostCall call) {
                parameters.fn = call.fn();
                parameters.userData = call.userData();
            } else if (status == CUresult.CUDA_SUCCESS) {
                // The node was captured from the runtime API, or it calls native code.
                parameters.fn = action == null ? null : ignored -> action.accept(CUresult.CUDA_SUCCESS);
                parameters.userData = null;
            }
            return status;
        }
    }

    static int cuGraphHostNodeSetParams(CUgraphNode node, CUDA_HOST_NODE_PARAMS parameters) {
        HostCall call = callOf("cuGraphHostNodeSetParams", parameters);
        try (Frame frame = Frame.open()) {
            int status =
                    Backend.DRIVER.get().cuGraphHostNodeSetParams(PointerArguments.handle(node), struct(frame, call));
            if (status == CUresult.CUDA_SUCCESS) {
                GraphChangeBodies.changed(node, NodeReferences.toHostFunction(call));
            }
            return status;
        }
    }

    static int cuGraphExecHostNodeSetParams(
            CUgraphExec executable, CUgraphNode node, CUDA_HOST_NODE_PARAMS parameters) {
        HostCall call = callOf("cuGraphExecHostNodeSetParams", parameters);
        try (Frame frame = Frame.open()) {
            int status = Backend.DRIVER
                    .get()
                    .cuGraphExecHostNodeSetParams(
                            PointerArguments.handle(executable), PointerArguments.handle(node), struct(frame, call));
            if (status == CUresult.CUDA_SUCCESS) {
                GraphChangeBodies.updated(executable, node, NodeReferences.toHostFunction(call));
            }
            return status;
        }
    }

    private static HostCall callOf(String function, CUDA_HOST_NODE_PARAMS parameters) {
        return new HostCall(PointerArguments.require(function, "nodeParams.fn", parameters.fn), parameters.userData);
    }

    private static long struct(Frame frame, HostCall call) {
        long struct = frame.allocate(HostNode.BYTES);
        memory().putLong(struct + HostNode.fn, Callbacks.hostFunction());
        memory().putLong(struct + HostNode.userData, Callbacks.keyForNode(call));
        return struct;
    }
}

package jcuda.driver;

import static jcuda.compat.internal.link.Linkers.memory;

import java.util.function.IntConsumer;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.api.DriverLayouts.HostNode;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.lifetime.Callbacks;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.marshal.Arguments;
import jcuda.compat.internal.marshal.ArrayArguments;
import org.jspecify.annotations.Nullable;

/** The hand-written bodies of the functions that have CUDA run Java code, in a stream or in a graph. */
final class HostFunctions {
    private record HostCall(CUhostFn fn, @Nullable Object userData) implements IntConsumer {
        @Override
        public void accept(int status) {
            fn.call(userData);
        }
    }

    private HostFunctions() {}

    static int cuStreamAddCallback(
            @Nullable CUstream stream, CUstreamCallback callback, @Nullable Object userData, int flags) {
        DriverApi driver = Backend.DRIVER.get();
        return Callbacks.enqueueCallback(
                status -> callback.call(stream, status, userData),
                key -> driver.cuStreamAddCallback(Arguments.handle(stream), Callbacks.streamCallback(), key, flags));
    }

    static int cuLaunchHostFunc(@Nullable CUstream stream, CUhostFn fn, @Nullable Object userData) {
        DriverApi driver = Backend.DRIVER.get();
        long handle = Arguments.handle(stream);
        return Callbacks.enqueueHostFunction(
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
        long handle = Arguments.handle(graph);
        try (Frame frame = Frame.open()) {
            long before = ArrayArguments.exactly(frame, function, "dependencies", dependencies, count);
            long added = frame.slot();
            HostCall call = callOf(function, parameters);
            int status = driver.cuGraphAddHostNode(added, handle, before, count, struct(frame, call));
            GraphChanges.storeNode(status, node, added, graph, call);
            return status;
        }
    }

    static int cuGraphHostNodeGetParams(CUgraphNode node, CUDA_HOST_NODE_PARAMS parameters) {
        try (Frame frame = Frame.open()) {
            long struct = frame.zeroed(HostNode.BYTES);
            int status = Backend.DRIVER.get().cuGraphHostNodeGetParams(Arguments.handle(node), struct);
            IntConsumer action = Callbacks.actionOf(keyIn(struct));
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
            int status = Backend.DRIVER.get().cuGraphHostNodeSetParams(Arguments.handle(node), struct(frame, call));
            return GraphChanges.holdForNode(status, node, call);
        }
    }

    static int cuGraphExecHostNodeSetParams(
            CUgraphExec executable, CUgraphNode node, CUDA_HOST_NODE_PARAMS parameters) {
        HostCall call = callOf("cuGraphExecHostNodeSetParams", parameters);
        try (Frame frame = Frame.open()) {
            int status = Backend.DRIVER
                    .get()
                    .cuGraphExecHostNodeSetParams(
                            Arguments.handle(executable), Arguments.handle(node), struct(frame, call));
            return GraphChanges.holdForExecutable(status, executable, node, call);
        }
    }

    private static HostCall callOf(String function, CUDA_HOST_NODE_PARAMS parameters) {
        return new HostCall(Arguments.require(function, "nodeParams.fn", parameters.fn), parameters.userData);
    }

    private static long struct(Frame frame, HostCall call) {
        long struct = frame.allocate(HostNode.BYTES);
        memory().putLong(struct + HostNode.fn, Callbacks.hostFunction());
        memory().putLong(struct + HostNode.userData, Callbacks.keyForNode(call));
        return struct;
    }

    /** Gives 0, which is no action's key, for a function that is not ours. */
    private static long keyIn(long struct) {
        return memory().getLong(struct + HostNode.fn) == Callbacks.hostFunction()
                ? memory().getLong(struct + HostNode.userData)
                : 0;
    }
}

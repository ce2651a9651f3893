package jcuda.driver;

import static jcuda.compat.internal.link.Linkers.memory;

import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.lifetime.GraphHoldings;
import jcuda.compat.internal.marshal.Arguments;
import jcuda.compat.internal.marshal.Handles;
import jcuda.compat.internal.marshal.Lifecycle;
import org.jspecify.annotations.Nullable;

/** The hand-written bodies and steps that change which Java objects a graph or a launch of it needs. */
final class GraphChanges {
    private GraphChanges() {}

    static int cuGraphLaunch(CUgraphExec executable, @Nullable CUstream stream) {
        long queue = Arguments.handle(stream);
        int status = Backend.DRIVER.get().cuGraphLaunch(Arguments.handle(executable), queue);
        if (status == CUresult.CUDA_SUCCESS) {
            GraphHoldings.holdForLaunch(Handles.referentOf(executable), queue);
        }
        return status;
    }

    static int cuGraphDestroyNode(CUgraphNode node) {
        return holdForNode(Backend.DRIVER.get().cuGraphDestroyNode(Arguments.handle(node)), node, null);
    }

    static int cuGraphDestroy(CUgraph graph) {
        int status = Backend.DRIVER.get().cuGraphDestroy(Arguments.handleToDestroy(graph));
        GraphHoldings.review();
        return status;
    }

    static int cuGraphExecDestroy(CUgraphExec executable) {
        int status = Backend.DRIVER.get().cuGraphExecDestroy(Arguments.handle(executable));
        GraphHoldings.review();
        return status;
    }

    /** Takes the address at which C has left the node that it added. */
    static void storeNode(int status, CUgraphNode node, long added, CUgraph graph, @Nullable Object held) {
        Handles.store(status, node, memory().getLong(added));
        if (status == CUresult.CUDA_SUCCESS) {
            Lifecycle.partOf(node, graph);
        }
        holdForNode(status, node, held);
    }

    /** Returns the status of the call that changed the node. */
    static int holdForNode(int status, CUgraphNode node, @Nullable Object held) {
        if (status == CUresult.CUDA_SUCCESS) {
            GraphHoldings.holdForNode(Handles.referentOf(node), held);
        }
        return status;
    }

    /** Returns the status of the call that changed the executable. */
    static int holdForExecutable(int status, CUgraphExec executable, CUgraphNode node, @Nullable Object held) {
        if (status == CUresult.CUDA_SUCCESS) {
            GraphHoldings.holdForExecutable(Handles.referentOf(executable), Arguments.handle(node), held);
        }
        return status;
    }
}

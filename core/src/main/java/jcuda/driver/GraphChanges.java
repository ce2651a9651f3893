package jcuda.driver;

import static jcuda.compat.internal.link.Linkers.memory;

import java.util.List;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.backend.Streams;
import jcuda.compat.internal.lifetime.ExecutableHoldings;
import jcuda.compat.internal.lifetime.GraphHoldings;
import jcuda.compat.internal.lifetime.LastLaunch;
import jcuda.compat.internal.lifetime.Referent;
import jcuda.compat.internal.lifetime.Referents;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.marshal.Arguments;
import jcuda.compat.internal.marshal.Handles;
import jcuda.compat.internal.marshal.Lifecycle;
import org.jspecify.annotations.Nullable;

/** The hand-written bodies and steps that change which Java objects a graph or a launch of it needs. */
final class GraphChanges {
    private GraphChanges() {}

    /** The stream notes its graph, which CUDA no longer names once the capture has failed. */
    static void captureBegun(@Nullable CUstream stream) {
        note(stream, GraphHoldings.beginCapture(Arguments.handle(stream)));
    }

    static int cuStreamEndCapture(@Nullable CUstream stream, CUgraph graph) {
        try (Frame frame = Frame.open()) {
            long queue = Arguments.handle(stream);
            long captured = frame.slot();
            int status = Backend.DRIVER.get().cuStreamEndCapture(queue, captured);
            Handles.found(graph, memory().getLong(captured));
            if (status == CUresult.CUDA_SUCCESS) {
                if (Handles.referentOf(graph) == null) {
                    Lifecycle.created(graph);
                }
                note(stream, null);
            } else if (!Streams.isCapturing(queue) && note(stream, null) instanceof Referent discarded) {
                Referents.destroy(discarded);
            }
            return status;
        }
    }

    static void cloned(CUgraph clone, CUgraph original) {
        List<Object> held = usedBy(original);
        Lifecycle.created(clone);
        GraphHoldings.hold(Handles.referentOf(clone), held);
    }

    static void childAdded(CUgraphNode node, CUgraph graph, CUgraph child) {
        Lifecycle.partOf(node, graph);
        GraphHoldings.hold(Handles.referentOf(node), usedBy(child));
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
            GraphHoldings.release(Handles.referentOf(node));
            GraphHoldings.hold(Handles.referentOf(node), listOf(held));
        }
        return status;
    }

    static void destroyed(CUgraphNode node) {
        GraphHoldings.release(Handles.referentOf(node));
        Lifecycle.destroyed(node);
    }

    static int cuGraphDestroy(CUgraph graph) {
        int status = Backend.DRIVER.get().cuGraphDestroy(Arguments.handleToDestroy(graph));
        LastLaunch.review();
        return status;
    }

    static void instantiated(CUgraphExec executable, CUgraph graph) {
        Lifecycle.created(executable);
        updated(executable, graph);
    }

    static void updated(CUgraphExec executable, CUgraph graph) {
        ExecutableHoldings.hold(Handles.referentOf(executable), usedBy(graph));
    }

    static void childUpdated(CUgraphExec executable, CUgraphNode node, CUgraph child) {
        ExecutableHoldings.holdForNode(Handles.referentOf(executable), Arguments.handle(node), usedBy(child));
    }

    /** Returns the status of the call that changed the executable. */
    static int holdForExecutable(int status, CUgraphExec executable, CUgraphNode node, @Nullable Object held) {
        if (status == CUresult.CUDA_SUCCESS) {
            ExecutableHoldings.holdForNode(Handles.referentOf(executable), Arguments.handle(node), listOf(held));
        }
        return status;
    }

    static int cuGraphLaunch(CUgraphExec executable, @Nullable CUstream stream) {
        long queue = Arguments.handle(stream);
        int status = Backend.DRIVER.get().cuGraphLaunch(Arguments.handle(executable), queue);
        if (status == CUresult.CUDA_SUCCESS) {
            ExecutableHoldings.launched(Handles.referentOf(executable), queue);
        }
        return status;
    }

    static void destroyed(CUgraphExec executable) {
        ExecutableHoldings.hold(Handles.referentOf(executable), List.of());
        Lifecycle.destroyed(executable);
        LastLaunch.review();
    }

    private static List<Object> usedBy(CUgraph graph) {
        return GraphHoldings.usedBy(Handles.referentOf(graph));
    }

    private static List<Object> listOf(@Nullable Object held) {
        return held == null ? List.of() : List.of(held);
    }

    /** Returns the previous note. */
    private static @Nullable Object note(@Nullable CUstream stream, @Nullable Referent graph) {
        Referent referent = Handles.referentOf(stream);
        if (referent == null) {
            return null;
        }
        Object previous = referent.note();
        referent.note(graph);
        return previous;
    }
}

package jcuda.driver;

import static jcuda.compat.internal.link.Linkers.memory;

import java.util.Optional;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.errors.RejectedArgument;
import jcuda.compat.internal.graph.ExecutableReferences;
import jcuda.compat.internal.graph.GraphReferences;
import jcuda.compat.internal.graph.LastLaunch;
import jcuda.compat.internal.graph.NodeReferences;
import jcuda.compat.internal.lifetime.Attachment;
import jcuda.compat.internal.lifetime.NativeObject;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.pointer.HandleLookup;
import jcuda.compat.internal.pointer.ObjectTracking;
import jcuda.compat.internal.pointer.PointerArguments;
import jcuda.compat.internal.stream.StreamQueries;
import org.jspecify.annotations.Nullable;

/** The hand-written bodies and steps that change what a graph or an executable refers to, and those that check it. */
final class GraphChangeBodies {
    /** The graph that a stream is recording, which CUDA no longer names once the capture has failed. */
    private static final Attachment<NativeObject> CAPTURE = new Attachment<>(NativeObject.class);

    private GraphChangeBodies() {}

    static void captureBegun(@Nullable CUstream stream) {
        swapCapture(stream, GraphReferences.beginCapture(PointerArguments.handle(stream)));
    }

    static int cuStreamEndCapture(@Nullable CUstream stream, CUgraph graph) {
        try (Frame frame = Frame.open()) {
            long queue = PointerArguments.handle(stream);
            long captured = frame.slot();
            int status = Backend.DRIVER.get().cuStreamEndCapture(queue, captured);
            HandleLookup.found(graph, memory().getLong(captured));
            if (status == CUresult.CUDA_SUCCESS) {
                if (HandleLookup.objectOf(graph) == null) {
                    ObjectTracking.createdUnowned(graph);
                }
                swapCapture(stream, null);
                Optional.ofNullable(HandleLookup.objectOf(graph)).ifPresent(GraphReferences::endCapture);
            } else if (!StreamQueries.isCapturing(queue)) {
                Optional.ofNullable(swapCapture(stream, null)).ifPresent(NativeObject::destroy);
            }
            return status;
        }
    }

    static void cloned(CUgraph clone, CUgraph original) {
        ObjectTracking.createdUnowned(clone);
        NativeObject copy = HandleLookup.objectOf(clone);
        if (copy != null) {
            GraphReferences.copied(copy, HandleLookup.objectOf(original));
        }
    }

    static void added(CUgraphNode node, CUgraph graph, NodeReferences references) {
        ObjectTracking.partOf(node, graph);
        changed(node, references);
    }

    static void childAdded(CUgraphNode node, CUgraph graph, CUgraph child) {
        ObjectTracking.partOf(node, graph);
        GraphReferences.childAdded(HandleLookup.objectOf(node), HandleLookup.objectOf(child));
    }

    static void changed(CUgraphNode node, NodeReferences references) {
        GraphReferences.set(HandleLookup.objectOf(node), references);
    }

    static void destroyed(CUgraphNode node) {
        Optional.ofNullable(HandleLookup.objectOf(node)).ifPresent(GraphReferences::remove);
        ObjectTracking.destroyed(node);
    }

    static void destroyed(CUgraph graph) {
        ObjectTracking.destroyed(graph);
        LastLaunch.review();
    }

    static void instantiated(CUgraphExec executable, CUgraph graph) {
        NativeObject made =
                ExecutableReferences.instantiated(PointerArguments.handle(executable), HandleLookup.objectOf(graph));
        HandleLookup.standingFor(executable, made);
    }

    static void updated(CUgraphExec executable, CUgraph graph) {
        ExecutableReferences.updated(HandleLookup.objectOf(executable), HandleLookup.objectOf(graph));
    }

    static void updated(CUgraphExec executable, CUgraphNode node, NodeReferences references) {
        ExecutableReferences.nodeUpdated(HandleLookup.objectOf(executable), PointerArguments.handle(node), references);
    }

    static void childUpdated(CUgraphExec executable, CUgraphNode node, CUgraph child) {
        updated(executable, node, GraphReferences.all(HandleLookup.objectOf(child)));
    }

    static int cuGraphLaunch(CUgraphExec executable, @Nullable CUstream stream) {
        long handle = PointerArguments.handle(executable);
        long queue = PointerArguments.handle(stream);
        NativeObject known = HandleLookup.objectOf(executable);
        refuse("The executable graph", ExecutableReferences.whatHasEnded(known));
        DriverApi driver = Backend.DRIVER.get();
        return ExecutableReferences.launch(known, queue, () -> driver.cuGraphLaunch(handle, queue));
    }

    static int cuGraphExecDestroy(CUgraphExec executable) {
        long handle = PointerArguments.handle(executable);
        NativeObject known = HandleLookup.objectOf(executable);
        if (ExecutableReferences.hasLostAContext(known)) {
            String ended = ExecutableReferences.whatHasEnded(known);
            destroyed(executable, known);
            refuse("The executable graph", ended);
        }
        int status = Backend.DRIVER.get().cuGraphExecDestroy(handle);
        if (status == CUresult.CUDA_SUCCESS) {
            destroyed(executable, known);
        }
        return status;
    }

    /** Rejects a graph that CUDA is about to copy, if any of its nodes refers to something that has ended. */
    static void requireWhole(String function, String parameter, CUgraph graph) {
        refuse(
                PointerArguments.describe(function, parameter),
                GraphReferences.all(HandleLookup.objectOf(graph)).whatHasEnded());
    }

    static void requireWhole(String function, String parameter, CUgraphNode node) {
        refuse(
                PointerArguments.describe(function, parameter),
                GraphReferences.ofNode(HandleLookup.objectOf(node)).whatHasEnded());
    }

    static void requireWhole(String function, String parameter, CUgraphExec executable) {
        refuse(
                PointerArguments.describe(function, parameter),
                ExecutableReferences.whatHasEnded(HandleLookup.objectOf(executable)));
    }

    private static void destroyed(CUgraphExec executable, @Nullable NativeObject known) {
        ExecutableReferences.updated(known, null);
        ObjectTracking.destroyed(executable);
        LastLaunch.review();
    }

    private static void refuse(String subject, @Nullable String ended) {
        if (ended != null) {
            throw RejectedArgument.ofHandle(subject + " uses " + ended);
        }
    }

    private static @Nullable NativeObject swapCapture(@Nullable CUstream stream, @Nullable NativeObject graph) {
        NativeObject known = HandleLookup.objectOf(stream);
        if (known == null) {
            return null;
        }
        NativeObject previous = known.get(CAPTURE);
        known.set(CAPTURE, graph);
        return previous;
    }
}

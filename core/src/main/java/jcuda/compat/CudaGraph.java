package jcuda.compat;

import static jcuda.compat.internal.link.Linkers.memory;

import java.util.List;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.facade.Capture;
import jcuda.compat.internal.facade.DeviceContext;
import jcuda.compat.internal.facade.Resource;
import jcuda.compat.internal.facade.Statuses;
import jcuda.compat.internal.facade.StreamHandle;
import jcuda.compat.internal.facade.Submission;
import jcuda.compat.internal.graph.ExecutableReferences;
import jcuda.compat.internal.graph.GraphReferences;
import jcuda.compat.internal.graph.LastLaunch;
import jcuda.compat.internal.lifetime.NativeObject;
import jcuda.compat.internal.lifetime.ObjectKind;
import jcuda.compat.internal.link.Frame;
import jcuda.driver.CUstreamCaptureMode;
import org.jspecify.annotations.Nullable;

/**
 * Work that {@link CudaStream#capture} has recorded, and that one call can launch again and again. It has the numbers
 * and the addresses of the capture, and reads what the memory holds when it runs.
 */
public final class CudaGraph implements AutoCloseable {
    private final DeviceContext context;
    private final Resource resource;
    private final List<Resource> dependencies;

    private CudaGraph(DeviceContext context, Resource resource, Capture capture) {
        this.context = context;
        this.resource = resource;
        this.dependencies = capture.dependencies();
        resource.setTemporaries(capture.temporaries());
    }

    static CudaGraph capture(DeviceContext context, long stream, Resource ofStream, Runnable work) {
        if (stream == 0) {
            throw new IllegalStateException("The default stream cannot be captured. Make one with createStream.");
        }
        if (Capture.current() != null) {
            throw new IllegalStateException("This thread is capturing already");
        }
        Capture capture = new Capture();
        // The frame keeps the stream from being destroyed in mid-capture, which would leave no way to end that.
        try (Frame frame = Frame.open()) {
            ofStream.use(frame);
            context.resource().use(frame);
            NativeObject graph = record(context, stream, capture, work);
            try {
                Resource resource = context.own("graph", same -> instantiate(same, graph), CudaGraph::destroy);
                return new CudaGraph(context, resource, capture);
            } finally {
                discard(graph);
            }
        } catch (RuntimeException | Error failure) {
            Resource.closeAfter(failure, () -> Resource.freeAll(capture.temporaries()));
            throw failure;
        }
    }

    /** Enqueues its work on the default stream. */
    public void launch() {
        context.submit(StreamHandle.DEFAULT, resource, this::enqueue);
    }

    /**
     * Enqueues its work.
     *
     * @throws IllegalStateException if memory, a kernel or a handle that it uses has been closed since the capture
     */
    public void launch(CudaStream stream) {
        context.submit(stream.handle(), resource, this::enqueue);
    }

    /** Destroys it, and frees what was closed during its capture. Its launches still run. */
    @Override
    public void close() {
        resource.close();
    }

    private void enqueue(Submission work) {
        work.requireNotCaptured("The launch of a graph");
        dependencies.forEach(work::use);
        NativeObject executable = resource.nativeObject();
        String ended = ExecutableReferences.whatHasEnded(executable);
        if (ended != null) {
            throw new IllegalStateException("The graph uses " + ended);
        }
        DriverApi driver = Backend.DRIVER.get();
        Statuses.driver(
                "cuGraphLaunch",
                ExecutableReferences.launch(
                        executable, work.stream(), () -> driver.cuGraphLaunch(resource.value(), work.stream())));
    }

    /** The relaxed mode lets the work allocate and compile, and lets a virtual thread end it on another carrier. */
    private static NativeObject record(DeviceContext context, long stream, Capture capture, Runnable work) {
        DriverApi driver = Backend.DRIVER.get();
        int mode = CUstreamCaptureMode.CU_STREAM_CAPTURE_MODE_RELAXED;
        context.run(frame -> Statuses.driver("cuStreamBeginCapture", driver.cuStreamBeginCapture_v2(stream, mode)));
        NativeObject begun = GraphReferences.beginCapture(stream);
        try {
            capture.run(work);
        } catch (RuntimeException | Error failure) {
            try {
                discard(end(stream, begun));
            } catch (CudaCallException invalidated) {
                // The first failure is the cause of this one.
            }
            throw failure;
        }
        return end(stream, begun);
    }

    /** This needs no current context, and so works even if the device has been closed meanwhile. */
    private static NativeObject end(long stream, @Nullable NativeObject begun) {
        try (Frame frame = Frame.open()) {
            long captured = frame.slot();
            int status = Backend.DRIVER.get().cuStreamEndCapture(stream, captured);
            if (status != 0 && begun != null) {
                begun.destroy();
            }
            Statuses.driver("cuStreamEndCapture", status);
            return begun != null ? begun : ObjectKind.GRAPH.create(memory().getLong(captured), null);
        }
    }

    /** Legacy calls may be part of the graph, so it gets the record that a legacy graph has. */
    private static NativeObject instantiate(Frame frame, NativeObject graph) {
        GraphReferences.endCapture(graph);
        String ended = GraphReferences.all(graph).whatHasEnded();
        if (ended != null) {
            throw new IllegalStateException("The graph uses " + ended);
        }
        long made = frame.slot();
        Statuses.driver("cuGraphInstantiate", Backend.DRIVER.get().cuGraphInstantiate(made, graph.value(), 0));
        return ExecutableReferences.instantiated(memory().getLong(made), graph);
    }

    private static void discard(NativeObject graph) {
        graph.destroy();
        Backend.DRIVER.get().cuGraphDestroy(graph.value());
    }

    private static void destroy(NativeObject executable) {
        Statuses.driver("cuGraphExecDestroy", Backend.DRIVER.get().cuGraphExecDestroy(executable.value()));
        ExecutableReferences.updated(executable, null);
        LastLaunch.review();
    }
}

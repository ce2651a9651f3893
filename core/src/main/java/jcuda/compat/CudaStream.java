package jcuda.compat;

import java.util.EnumSet;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.callback.Callbacks;
import jcuda.compat.internal.facade.Background;
import jcuda.compat.internal.facade.DeviceContext;
import jcuda.compat.internal.facade.Resource;
import jcuda.compat.internal.facade.Statuses;
import jcuda.compat.internal.facade.StreamHandle;
import jcuda.compat.internal.pointer.HandleLookup;
import jcuda.compat.internal.stream.StreamLock;
import jcuda.driver.CUresult;
import jcuda.driver.CUstream;
import jcuda.runtime.cudaStream_t;
import org.jspecify.annotations.Nullable;

/** A queue of work that runs in order, while the calling thread goes on. {@link Device} makes them. */
public final class CudaStream implements AutoCloseable {
    private final DeviceContext context;
    private final long handle;
    private final Resource resource;
    private final StreamHandle forWork;

    CudaStream(DeviceContext context, long handle, Resource resource) {
        this.context = context;
        this.handle = handle;
        this.resource = resource;
        this.forWork = new StreamHandle(handle, resource);
    }

    static CudaStream create(DeviceContext context, Set<StreamFlag> flags) {
        int mask = StreamFlag.toMask(flags);
        Resource resource = context.own(
                "stream",
                cudaStream_t.class,
                frame -> Statuses.runtimeResult(
                        frame,
                        "cudaStreamCreateWithFlags",
                        (runtime, created) -> runtime.cudaStreamCreateWithFlags(created, mask)),
                stream -> Statuses.runtime(
                        "cudaStreamDestroy", Backend.RUNTIME.get().cudaStreamDestroy(stream)));
        return new CudaStream(context, resource.value(), resource);
    }

    /** Returns the flags that it was made with. */
    public EnumSet<StreamFlag> flags() {
        return StreamFlag.fromMask((int) context.runtimeResult(
                "cudaStreamGetFlags", (runtime, flags) -> runtime.cudaStreamGetFlags(handle, flags), resource));
    }

    /** Has the event mark the present end of this stream's work. */
    public void record(CudaEvent event) {
        context.run(
                frame -> Statuses.runtime(
                        "cudaEventRecord", Backend.RUNTIME.get().cudaEventRecord(event.use(frame), handle)),
                resource);
        event.markRecorded();
    }

    /** Makes its later work wait for the work that the event marks. The calling thread does not wait. */
    public void waitFor(CudaEvent event) {
        context.run(
                frame -> Statuses.runtime(
                        "cudaStreamWaitEvent",
                        StreamLock.enqueue(
                                handle, () -> Backend.RUNTIME.get().cudaStreamWaitEvent(handle, event.use(frame), 0))),
                resource);
    }

    /** Returns whether it has no work left. */
    public boolean isDone() {
        return context.call(
                frame ->
                        Statuses.isDone("cudaStreamQuery", Backend.RUNTIME.get().cudaStreamQuery(handle)),
                resource);
    }

    /** Waits for its work. */
    public void synchronize() {
        context.runtime("cudaStreamSynchronize", runtime -> runtime.cudaStreamSynchronize(handle), resource);
    }

    /**
     * Returns a future of the work that it has now. That fails with a {@link CudaCallException} if a kernel faults.
     * What depends on it runs on a thread that may call CUDA. Cancelling it stops no work.
     */
    public CompletableFuture<@Nullable Void> whenDone() {
        CompletableFuture<@Nullable Void> done = new CompletableFuture<>();
        IntConsumer callback = status -> Background.COMPLETING.execute(() -> complete(done, status));
        context.submit(handle(), resource, work -> {
            work.requireNotCaptured("A future");
            int status = Callbacks.enqueueCallback(
                    callback,
                    key -> Backend.DRIVER.get().cuStreamAddCallback(handle, Callbacks.streamCallback(), key, 0));
            if (status != CUresult.CUDA_SUCCESS) {
                complete(done, status);
            }
        });
        return done;
    }

    /**
     * Records the work that the code enqueues on this stream, without running it. The code must not wait for the
     * stream. What it closes is freed only with the graph, so it may use temporary memory.
     *
     * @throws IllegalStateException if the code enqueues work that would not be part of the graph
     */
    public CudaGraph capture(Runnable work) {
        return CudaGraph.capture(context, handle, resource, Objects.requireNonNull(work, "work"));
    }

    /** Returns its handle in C, which is valid while this is open. */
    public long address() {
        resource.requireOpen();
        return handle;
    }

    /** Returns the same stream for the runtime API, which must not destroy it. */
    public cudaStream_t toLegacy() {
        return HandleLookup.found(new cudaStream_t(), address());
    }

    /** Returns the same stream for the driver API, which must not destroy it. */
    public CUstream toDriver() {
        return HandleLookup.found(new CUstream(), address());
    }

    /** Destroys it, unless it is borrowed. The work that it has still runs. */
    @Override
    public void close() {
        resource.close();
    }

    StreamHandle handle() {
        return forWork;
    }

    private static void complete(CompletableFuture<@Nullable Void> future, int status) {
        try {
            Statuses.driver("cuStreamAddCallback", status);
            future.complete(null);
        } catch (CudaCallException failure) {
            future.completeExceptionally(failure);
        }
    }
}

package jcuda.compat;

import java.util.EnumSet;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.backend.StreamLock;
import jcuda.compat.internal.facade.Background;
import jcuda.compat.internal.facade.Calls;
import jcuda.compat.internal.facade.Context;
import jcuda.compat.internal.facade.Lifetime;
import jcuda.compat.internal.facade.StreamHandle;
import jcuda.compat.internal.lifetime.Callbacks;
import jcuda.compat.internal.marshal.Handles;
import jcuda.driver.CUresult;
import jcuda.driver.CUstream;
import jcuda.runtime.cudaStream_t;
import org.jspecify.annotations.Nullable;

/** A queue of work that runs in order, while the calling thread goes on. {@link Device} makes them. */
public final class CudaStream implements AutoCloseable {
    private final Context context;
    private final long handle;
    private final Lifetime lifetime;
    private final StreamHandle forWork;

    CudaStream(Context context, long handle, Lifetime lifetime) {
        this.context = context;
        this.handle = handle;
        this.lifetime = lifetime;
        this.forWork = new StreamHandle(handle, lifetime);
    }

    static CudaStream create(Context context, Set<StreamFlag> flags) {
        int mask = StreamFlag.toMask(flags);
        Lifetime lifetime = context.own(
                "stream",
                cudaStream_t.class,
                frame -> Calls.runtimeResult(
                        frame,
                        "cudaStreamCreateWithFlags",
                        (runtime, created) -> runtime.cudaStreamCreateWithFlags(created, mask)),
                stream ->
                        Calls.runtime("cudaStreamDestroy", Backend.RUNTIME.get().cudaStreamDestroy(stream)));
        return new CudaStream(context, lifetime.value(), lifetime);
    }

    /** Returns the flags that it was made with. */
    public EnumSet<StreamFlag> flags() {
        return StreamFlag.fromMask((int) context.runtimeResult(
                "cudaStreamGetFlags", (runtime, flags) -> runtime.cudaStreamGetFlags(handle, flags), lifetime));
    }

    /** Has the event mark the present end of this stream's work. */
    public void record(CudaEvent event) {
        context.run(
                frame -> Calls.runtime(
                        "cudaEventRecord", Backend.RUNTIME.get().cudaEventRecord(event.use(frame), handle)),
                lifetime);
        event.markRecorded();
    }

    /** Makes its later work wait for the work that the event marks. The calling thread does not wait. */
    public void waitFor(CudaEvent event) {
        context.run(
                frame -> Calls.runtime(
                        "cudaStreamWaitEvent",
                        StreamLock.enqueue(
                                handle, () -> Backend.RUNTIME.get().cudaStreamWaitEvent(handle, event.use(frame), 0))),
                lifetime);
    }

    /** Returns whether it has no work left. */
    public boolean isDone() {
        return context.call(
                frame -> Calls.isDone("cudaStreamQuery", Backend.RUNTIME.get().cudaStreamQuery(handle)), lifetime);
    }

    /** Waits for its work. */
    public void synchronize() {
        context.runtime("cudaStreamSynchronize", runtime -> runtime.cudaStreamSynchronize(handle), lifetime);
    }

    /**
     * Returns a future of the work that it has now. That fails with a {@link CudaCallException} if a kernel faults.
     * What depends on it runs on a thread that may call CUDA. Cancelling it stops no work.
     */
    public CompletableFuture<@Nullable Void> whenDone() {
        CompletableFuture<@Nullable Void> done = new CompletableFuture<>();
        IntConsumer callback = status -> Background.COMPLETING.execute(() -> complete(done, status));
        context.submit(handle(), lifetime, work -> {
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
        return CudaGraph.capture(context, handle, lifetime, Objects.requireNonNull(work, "work"));
    }

    /** Returns its handle in C, which is valid while this is open. */
    public long address() {
        lifetime.requireOpen();
        return handle;
    }

    /** Returns the same stream for the runtime API, which must not destroy it. */
    public cudaStream_t toLegacy() {
        return Handles.found(new cudaStream_t(), address());
    }

    /** Returns the same stream for the driver API, which must not destroy it. */
    public CUstream toDriver() {
        return Handles.found(new CUstream(), address());
    }

    /** Destroys it, unless it is borrowed. The work that it has still runs. */
    @Override
    public void close() {
        lifetime.close();
    }

    StreamHandle handle() {
        return forWork;
    }

    private static void complete(CompletableFuture<@Nullable Void> future, int status) {
        try {
            Calls.driver("cuStreamAddCallback", status);
            future.complete(null);
        } catch (CudaCallException failure) {
            future.completeExceptionally(failure);
        }
    }
}

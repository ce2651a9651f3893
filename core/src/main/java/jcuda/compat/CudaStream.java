package jcuda.compat;

import java.util.EnumSet;
import java.util.Set;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.backend.StreamLock;
import jcuda.compat.internal.facade.Calls;
import jcuda.compat.internal.facade.Context;
import jcuda.compat.internal.facade.Lifetime;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.marshal.Handles;
import jcuda.runtime.cudaStream_t;

/** A queue of work that runs in order, while the calling thread goes on. {@link Device} makes them. */
public final class CudaStream implements AutoCloseable {
    private final Context context;
    private final long handle;
    private final Lifetime lifetime;

    CudaStream(Context context, long handle, Lifetime lifetime) {
        this.context = context;
        this.handle = handle;
        this.lifetime = lifetime;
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

    /** Returns its handle in C, which is valid while this is open. */
    public long address() {
        lifetime.requireOpen();
        return handle;
    }

    /** Returns the same stream for legacy code, which must not destroy it. */
    public cudaStream_t toLegacy() {
        return Handles.found(new cudaStream_t(), address());
    }

    /** Destroys it, unless it is borrowed. The work that it has still runs. */
    @Override
    public void close() {
        lifetime.close();
    }

    Lifetime lifetime() {
        return lifetime;
    }

    /** Keeps it from being destroyed until the frame closes, and returns its handle. */
    long use(Frame frame) {
        lifetime.use(frame);
        return handle;
    }
}

package jcuda.compat;

import java.util.EnumSet;
import java.util.Set;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.facade.Calls;
import jcuda.compat.internal.facade.Context;
import jcuda.compat.internal.facade.Lifetime;
import jcuda.compat.internal.marshal.PointerFields;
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
        long handle = context.runtimeResult(
                "cudaStreamCreateWithFlags", (runtime, created) -> runtime.cudaStreamCreateWithFlags(created, mask));
        return new CudaStream(
                context,
                handle,
                context.own(
                        "stream",
                        frame -> Calls.runtime(
                                "cudaStreamDestroy", Backend.RUNTIME.get().cudaStreamDestroy(handle))));
    }

    /** Returns the flags that it was made with. */
    public EnumSet<StreamFlag> flags() {
        long stream = address();
        return StreamFlag.fromMask((int) context.runtimeResult(
                "cudaStreamGetFlags", (runtime, flags) -> runtime.cudaStreamGetFlags(stream, flags)));
    }

    /** Has the event mark the present end of this stream's work. */
    public void record(CudaEvent event) {
        long stream = address();
        event.recordBy(
                marker -> context.runtime("cudaEventRecord", runtime -> runtime.cudaEventRecord(marker, stream)));
    }

    /** Makes its later work wait for the work that the event marks. The calling thread does not wait. */
    public void waitFor(CudaEvent event) {
        long stream = address();
        long marker = event.handle();
        context.runtime("cudaStreamWaitEvent", runtime -> runtime.cudaStreamWaitEvent(stream, marker, 0));
    }

    /** Returns whether it has no work left. */
    public boolean isDone() {
        long stream = address();
        return context.call(
                frame -> Calls.isDone("cudaStreamQuery", Backend.RUNTIME.get().cudaStreamQuery(stream)));
    }

    /** Waits for its work. */
    public void synchronize() {
        long stream = address();
        context.runtime("cudaStreamSynchronize", runtime -> runtime.cudaStreamSynchronize(stream));
    }

    /** Returns its handle in C, which is valid while this is open. */
    public long address() {
        lifetime.requireOpen();
        return handle;
    }

    /** Returns the same stream for legacy code, which must not destroy it. */
    public cudaStream_t toLegacy() {
        return PointerFields.withHandle(new cudaStream_t(), address());
    }

    /** Destroys it, unless it is borrowed. The work that it has still runs. */
    @Override
    public void close() {
        lifetime.close();
    }
}

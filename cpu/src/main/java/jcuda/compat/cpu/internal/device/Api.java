package jcuda.compat.cpu.internal.device;

import java.util.Deque;
import jcuda.compat.cpu.internal.dispatch.Status;

/** The API through which a call came. The two differ in how they come by a context. */
public enum Api {
    /** Makes the primary context current on a thread that has none. */
    RUNTIME,
    /** Leaves that to the program. */
    DRIVER;

    /** The context that the call works in. */
    public CpuContext context() {
        return current().requireSound();
    }

    /** A stream that was created needs no current context, as it has its own. */
    public CpuStream stream(long handle) {
        CpuStream stream = CpuStream.isDefault(handle) ? current().stream(handle) : CpuStream.HANDLES.get(handle);
        stream.context().requireSound();
        return stream;
    }

    /** The same, even if it has had a fault. */
    public CpuContext current() {
        Deque<CpuContext> stack = ThreadState.current().contexts();
        CpuContext current = stack.peek();
        if (this == RUNTIME && (current == null || current == CpuContext.PRIMARY)) {
            PrimaryContext.useInRuntime();
            if (current == null) {
                stack.push(CpuContext.PRIMARY);
            }
            return CpuContext.PRIMARY;
        }
        if (current == null) {
            throw Status.INVALID_CONTEXT.because("this thread has no context: cuCtxSetCurrent gives it one");
        }
        if (!current.isActive()) {
            Status status = this == DRIVER ? Status.CONTEXT_DESTROYED : Status.INVALID_CONTEXT;
            throw status.because("the context that is current on this thread has been destroyed");
        }
        return current;
    }
}

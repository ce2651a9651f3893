package jcuda.compat.cpu.internal.device;

import java.util.Deque;
import jcuda.compat.cpu.internal.call.Fault;

/** The API through which a call came. The two differ in how they come by a context. */
public enum Api {
    /** Makes the primary context current on a thread that has none. */
    RUNTIME,
    /** Leaves that to the program. */
    DRIVER;

    /** The context that the call works in. */
    public Context context() {
        Deque<Context> stack = Caller.current().contexts();
        Context current = stack.peek();
        if (this == RUNTIME && (current == null || current == Context.PRIMARY)) {
            PrimaryContext.useInRuntime();
            if (current == null) {
                stack.push(Context.PRIMARY);
            }
            return Context.PRIMARY;
        }
        if (current == null) {
            throw Fault.INVALID_CONTEXT.because("this thread has no context: cuCtxSetCurrent gives it one");
        }
        if (!current.isActive()) {
            Fault fault = this == DRIVER ? Fault.CONTEXT_DESTROYED : Fault.INVALID_CONTEXT;
            throw fault.because("the context that is current on this thread has been destroyed");
        }
        return current;
    }

    /** A stream that was created needs no current context, as it has its own. */
    public WorkStream stream(long handle) {
        return WorkStream.isDefault(handle) ? context().stream(handle) : WorkStream.HANDLES.get(handle);
    }
}

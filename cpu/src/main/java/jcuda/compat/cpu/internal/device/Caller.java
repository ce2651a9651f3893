package jcuda.compat.cpu.internal.device;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import jcuda.compat.cpu.internal.call.Fault;

/** What CUDA keeps for each thread. */
public final class Caller {
    private static final ThreadLocal<Caller> CURRENT = ThreadLocal.withInitial(Caller::new);

    private final Deque<Context> contexts = new ArrayDeque<>();
    private final Map<Context, WorkStream> ownStreams = new HashMap<>();
    private int lastError;
    private int captureMode;
    private boolean inHostFunction;

    private Caller() {}

    public static Caller current() {
        return CURRENT.get();
    }

    /** The thread's stack of contexts, with the current one on top. */
    public Deque<Context> contexts() {
        return contexts;
    }

    public int lastError() {
        return lastError;
    }

    public void setLastError(int status) {
        lastError = status;
    }

    public int exchangeCaptureMode(int mode) {
        int previous = captureMode;
        captureMode = mode;
        return previous;
    }

    /** On a GPU such a call fails or hangs. */
    public void refuseInHostFunction() {
        if (inHostFunction) {
            throw Fault.NOT_PERMITTED.because("a callback or host function must not call CUDA");
        }
    }

    public void runHostFunction(Runnable function) {
        inHostFunction = true;
        try {
            function.run();
        } finally {
            inHostFunction = false;
        }
    }

    WorkStream ownStream(Context context) {
        ownStreams.keySet().removeIf(other -> !other.isActive());
        return ownStreams.computeIfAbsent(context, absent -> new WorkStream(context, 0, 0));
    }
}

package jcuda.compat.internal.runtime;

/** What the runtime keeps for each thread. The current context is the driver's to keep. */
public final class RuntimeThread {
    private static final ThreadLocal<RuntimeThread> CURRENT = ThreadLocal.withInitial(RuntimeThread::new);

    int lastError;

    /** The devices to try, in order, while the thread has no context. None stands for all. */
    int[] devices = {};

    /** Whether the runtime has seen to the thread's context since the program last changed it. */
    boolean hasEntered;

    private RuntimeThread() {}

    static RuntimeThread current() {
        return CURRENT.get();
    }

    /** To be called by code that has made a context current, and that keeps it running until it changes it again. */
    public static void inRunningContext() {
        CURRENT.get().hasEntered = true;
    }

    /** To be called where a function of the driver changes the calling thread's context. */
    public static void changingContext() {
        CURRENT.get().hasEntered = false;
    }
}

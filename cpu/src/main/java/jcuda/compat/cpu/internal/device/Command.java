package jcuda.compat.cpu.internal.device;

/** What a node of a graph does. It never changes, so graphs and their executables can share it. */
public interface Command {
    /** A {@code CUgraphNodeType}. */
    int nodeType();

    /**
     * Enqueues it once, on a stream that is not being captured, and does not wait for earlier work. It takes hold of
     * its memory anew each time, and is refused if that has been freed.
     */
    void enqueueOn(CpuStream stream);

    /** Whether an executable graph may be given another command of the same class in its place. */
    default boolean canBecome(Command other) {
        return true;
    }
}

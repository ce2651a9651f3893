package jcuda.compat.cpu.internal.device;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import jcuda.compat.cpu.internal.dispatch.Status;
import jcuda.compat.cpu.internal.memory.Allocation;

/**
 * The node that allocates. Each launch hands out the same address, and captured work knows the storage behind it, so
 * the storage lasts as long as the graph or its executable, whatever frees it in between.
 */
public final class GraphMemory implements Command {
    /** JCuda has no names for these two types. */
    private static final int ALLOCATION_NODE = 10;

    private static final int FREE_NODE = 11;
    private static final Map<Allocation, GraphMemory> ALL = new ConcurrentHashMap<>();

    /** The node that frees it again, in the same graph or in another. */
    public record Freeing(GraphMemory memory) implements Command {
        @Override
        public int nodeType() {
            return FREE_NODE;
        }

        @Override
        public void enqueueOn(CpuStream stream) {
            try (Work work = new Work(stream)) {
                memory.allocation.markForFreeing();
                work.submit(false, memory.context.freeLater(memory.allocation));
            }
        }
    }

    private final CpuContext context;
    private final Allocation allocation;
    private boolean inGraph = true;
    private int executables;
    private boolean launched;

    private GraphMemory(CpuContext context, Allocation allocation) {
        this.context = context;
        this.allocation = allocation;
    }

    /** Gives a new allocation to the graph that the stream is recording, if there is one. */
    public static void capture(CpuStream stream, Allocation allocation) {
        if (StreamCapture.of(stream) != null) {
            GraphMemory memory = new GraphMemory(stream.context(), allocation);
            allocation.hold("the new memory");
            ALL.put(allocation, memory);
            stream.submit(memory);
        }
    }

    /** The node that frees an allocation. */
    public static Command freeing(Allocation allocation) {
        GraphMemory memory = ALL.get(allocation);
        if (memory == null) {
            throw Status.INVALID_VALUE.because("a capture can free only memory that a capture has allocated");
        }
        return new Freeing(memory);
    }

    @Override
    public int nodeType() {
        return ALLOCATION_NODE;
    }

    @Override
    public synchronized void enqueueOn(CpuStream stream) {
        launched = true;
        allocation.revive();
        context.own(allocation);
    }

    /** Whether a launch has handed it out, and nothing has been told to free it since. */
    public synchronized boolean isInUse() {
        return launched && !allocation.isMarkedForFreeing();
    }

    public synchronized boolean hasExecutable() {
        return executables > 0;
    }

    /** Notes an executable that has this node. */
    public synchronized void retain() {
        executables++;
    }

    public synchronized void releaseForExecutable() {
        executables--;
        endIfUnused();
    }

    synchronized void releaseForGraph() {
        inGraph = false;
        endIfUnused();
    }

    /** What a launch has handed out stays the program's. */
    private void endIfUnused() {
        if (!inGraph && executables == 0) {
            ALL.remove(allocation);
            if (!launched) {
                context.free(allocation);
            }
            allocation.release();
        }
    }
}

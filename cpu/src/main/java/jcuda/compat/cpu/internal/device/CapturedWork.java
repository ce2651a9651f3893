package jcuda.compat.cpu.internal.device;

import static jcuda.driver.CUgraphNodeType.CU_GRAPH_NODE_TYPE_KERNEL;

import java.util.List;
import jcuda.compat.cpu.internal.memory.OwnedMemory;

/** The node for work without a command of its own, such as a routine of a library. On a GPU that is a kernel. */
final class CapturedWork implements Command {
    private final WorkKind kind;
    private final Runnable action;
    private final List<Work.Hold> operands;

    /** Takes over the temporaries. Any number of graphs and launches may come to share them. */
    CapturedWork(WorkKind kind, Runnable action, List<Work.Hold> operands, List<Long> temporaries) {
        this.kind = kind;
        this.action = action;
        this.operands = operands;
        OwnedMemory.freeWith(this, temporaries);
    }

    @Override
    public int nodeType() {
        return CU_GRAPH_NODE_TYPE_KERNEL;
    }

    @Override
    public void enqueueOn(CpuStream stream) {
        try (Work work = new Work(stream)) {
            for (Work.Hold operand : operands) {
                work.hold(
                        operand.name(),
                        operand.allocation(),
                        operand.allocation().address());
            }
            work.submit(kind, this::run);
        }
    }

    /** The lock gives one run at a time the temporaries, and keeps the cleaner from them. */
    private synchronized void run() {
        action.run();
    }
}

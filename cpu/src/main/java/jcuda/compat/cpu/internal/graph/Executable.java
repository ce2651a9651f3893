package jcuda.compat.cpu.internal.graph;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import jcuda.compat.cpu.internal.device.Command;
import jcuda.compat.cpu.internal.device.CpuStream;
import jcuda.compat.cpu.internal.device.GraphMemory;
import jcuda.compat.cpu.internal.device.HandleTable;
import jcuda.compat.cpu.internal.device.StreamCapture;
import jcuda.compat.cpu.internal.dispatch.Status;
import jcuda.compat.cpu.internal.dispatch.StatusException;

/** An executable graph. A change affects only its later launches. */
final class Executable {
    static final HandleTable<Executable> HANDLES = new HandleTable<>("executable graph", Status.INVALID_VALUE);

    private final boolean freesOnLaunch;
    private Schedule schedule;
    private CompletableFuture<Void> lastLaunch = CompletableFuture.completedFuture(null);

    Executable(Schedule schedule, boolean freesOnLaunch) {
        if (schedule.allocations().anyMatch(GraphMemory::hasExecutable)) {
            throw Status.NOT_SUPPORTED.because("a graph that allocates memory can have only one executable at a time");
        }
        schedule.allocations().forEach(GraphMemory::retain);
        this.schedule = schedule;
        this.freesOnLaunch = freesOnLaunch;
    }

    /** Each launch follows the one before it, on whichever stream that was. */
    synchronized void launch(CpuStream stream) {
        StreamCapture.refuse(stream, "the launch of a graph cannot be captured");
        StatusException.require(
                freesOnLaunch || schedule.allocations().noneMatch(GraphMemory::isInUse),
                "memory that the graph's last launch allocated has not been freed");
        lastLaunch = stream.enqueueTogether(schedule, lastLaunch);
    }

    synchronized void set(long node, Command replacement) {
        Command present = schedule.commandOf(node)
                .orElseThrow(
                        () -> Status.INVALID_VALUE.because("the node is not one of the graph that was instantiated"));
        StatusException.require(
                present.getClass() == replacement.getClass(), "this function does not take a node of that kind");
        StatusException.require(present.canBecome(replacement), "an executable graph's node cannot change so much");
        schedule = schedule.with(node, replacement);
    }

    /** Returns why not, if it could not take the other's commands. */
    synchronized Optional<Schedule.Mismatch> update(Schedule other) {
        Optional<Schedule.Mismatch> mismatch = schedule.mismatchWith(other);
        if (mismatch.isEmpty()) {
            other.allocations().forEach(GraphMemory::retain);
            schedule.allocations().forEach(GraphMemory::releaseForExecutable);
            schedule = schedule.withCommandsOf(other);
        }
        return mismatch;
    }

    /** Its launches go on. */
    synchronized void destroy() {
        schedule.allocations().forEach(GraphMemory::releaseForExecutable);
    }
}

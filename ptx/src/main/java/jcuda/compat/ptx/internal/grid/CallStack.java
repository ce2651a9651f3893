package jcuda.compat.ptx.internal.grid;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import jcuda.compat.ptx.internal.device.KernelFault;
import jcuda.compat.ptx.internal.ir.Slot;
import jcuda.compat.ptx.internal.ir.Stop;
import jcuda.compat.ptx.internal.link.Builtin;
import jcuda.compat.ptx.internal.syntax.Routine;
import jcuda.compat.ptx.internal.syntax.Variable;
import org.jspecify.annotations.Nullable;

/** Takes a block's threads into functions and out of them. A callee may stop like any other code. */
final class CallStack {
    /** A GPU's frames are smaller than these, so only the depth is held against the stack's limit. */
    private static final int LEAST_FRAME_BYTES = 8;

    private static final int LEAST_MAX_DEPTH = 256;
    private static final int MAX_LOCAL_BYTES = 4 << 20;

    private record FrameKey(Subprogram function, int depth, int localStart) {}

    private final Block block;
    private final Program program;
    private final Builtins builtins;
    private final Map<FrameKey, Frame> frames = new HashMap<>();

    /** The call that was served last, since the next thread most likely makes the same. */
    private @Nullable Transfer last;

    /** What a call copies between two frames: for each value, its first word in each of them, and a count. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Transfer(Group call, Routine routine, Frame callee, int[] arguments, int[] results) {}

    CallStack(Block block) {
        this.block = block;
        this.program = block.grid.program;
        this.builtins = new Builtins(block);
    }

    /** Serves the threads of these warps that wait at a call or a return. */
    void serve(Group group, int warps) {
        block.frame = group.frame;
        if (group.entry.stop instanceof Stop.Call call) {
            group.waiting.drain(warps, thread -> enter(group, call, thread));
        } else {
            group.waiting.drain(warps, thread -> leave(group.frame, thread));
        }
    }

    private void enter(Group group, Stop.Call call, int thread) {
        Routine routine = call.callee() != null ? call.callee() : program.routineAt(block.slot(Slot.VALUE)[thread]);
        if (routine == null
                || routine.header().parameters().size() != call.arguments().size()
                || routine.header().results().size() < call.results().size()) {
            String problem =
                    routine == null ? "no function's address" : "that of " + routine.name() + ", which does not fit";
            throw block.fault(
                    KernelFault.Reason.INVALID_PC, thread, call.location(), "the pointer of a call is " + problem);
        } else if (!routine.isDefined() && program.functionOf(routine) == null) {
            builtins.call(Objects.requireNonNull(Builtin.of(routine)), call, thread);
            group.ready.addThread(thread);
            return;
        }
        Transfer transfer = transferOf(group, routine, thread);
        Frame callee = transfer.callee();
        int words = Words.countFor(callee.localEnd());
        if (block.locals[thread].length < words) {
            block.locals[thread] = Arrays.copyOf(block.locals[thread], words);
        }
        copy(block.locals[thread], transfer.arguments(), 0, 1);
        callee.callers[thread] = group;
        block.list(callee.start()).ready.addThread(thread);
    }

    private void leave(Frame callee, int thread) {
        Group call = callee.callers[thread];
        copy(
                block.locals[thread],
                transferOf(call, callee.function.code().routine(), thread).results(),
                1,
                0);
        block.list(call).ready.addThread(thread);
    }

    private static void copy(int[] local, int[] values, int from, int to) {
        for (int i = 0; i < values.length; i += 3) {
            for (int word = 0; word < values[i + 2]; word++) {
                local[values[i + to] + word] = local[values[i + from] + word];
            }
        }
    }

    private Transfer transferOf(Group group, Routine routine, int thread) {
        if (last != null && last.call() == group && last.routine() == routine) {
            return last;
        }
        Stop.Call call = (Stop.Call) Objects.requireNonNull(group.entry.stop);
        Subprogram function = Objects.requireNonNull(program.functionOf(routine));
        Frame caller = group.frame;
        long maxDepth = Math.max(LEAST_MAX_DEPTH, block.grid.launch.stackBytes() / LEAST_FRAME_BYTES);
        if (caller.depth >= maxDepth || caller.localEnd() > MAX_LOCAL_BYTES) {
            String problem = "the stack overflows at a depth of " + caller.depth + " calls";
            throw block.fault(KernelFault.Reason.ILLEGAL_ADDRESS, thread, call.location(), problem);
        }
        Frame callee = frames.computeIfAbsent(
                new FrameKey(function, caller.depth + 1, caller.localEnd()),
                key -> new Frame(function, key.depth(), key.localStart(), block.threads));
        last = new Transfer(
                group,
                routine,
                callee,
                places(caller, call.arguments(), callee, function.code().parameters()),
                places(caller, call.results(), callee, function.code().results()));
        return last;
    }

    private static int[] places(Frame caller, List<Variable> actual, Frame callee, List<Variable> formal) {
        int[] places = new int[3 * actual.size()];
        for (int i = 0; i < actual.size(); i++) {
            places[3 * i] = caller.addressOf(actual.get(i)) / Integer.BYTES;
            places[3 * i + 1] = callee.addressOf(formal.get(i)) / Integer.BYTES;
            places[3 * i + 2] = Words.countFor(
                    (int) Math.min(actual.get(i).bytes(), formal.get(i).bytes()));
        }
        return places;
    }
}

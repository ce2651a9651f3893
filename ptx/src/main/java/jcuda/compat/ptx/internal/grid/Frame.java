package jcuda.compat.ptx.internal.grid;

import jcuda.compat.ptx.internal.syntax.Variable;
import org.jspecify.annotations.Nullable;

/** The registers of one function at one depth of calls, for all of a block's threads. */
final class Frame {
    final Subprogram function;
    final int depth;
    final int localStart;
    final long[] registers;

    /** By thread, the call that it is to return to. */
    final Group[] callers;

    private final @Nullable Group[] groups;
    private final int warps;
    private final int uniformCount;

    Frame(Subprogram function, int depth, int localStart, int threads) {
        this.function = function;
        this.depth = depth;
        this.localStart = localStart;
        this.uniformCount = function.flow().uniformCount();
        this.registers = new long
                [2 * uniformCount + Math.multiplyExact(threads, function.flow().slotCount())];
        this.callers = new Group[depth == 0 ? 0 : threads];
        this.groups = new Group[function.entries().size()];
        this.warps = Warps.countFor(threads);
    }

    /** Makes the values that all threads have brought to a barrier the ones that they go on with. */
    void passBarrier() {
        for (int slot = 0; slot < uniformCount; slot++) {
            registers[slot] = registers[uniformCount + slot];
        }
    }

    int localEnd() {
        return localStart + function.code().frameBytes();
    }

    int addressOf(Variable variable) {
        return localStart + function.code().offsetOf(variable);
    }

    Group groupAt(Entry entry) {
        Group group = groups[entry.block.entry()];
        if (group == null) {
            group = new Group(this, entry, warps);
            groups[entry.block.entry()] = group;
        }
        return group;
    }

    Group start() {
        return groupAt(function.entries().get(0));
    }
}

package jcuda.compat.ptx.internal.grid;

import java.util.Arrays;
import java.util.List;
import jcuda.compat.ptx.internal.check.BlockChecker;
import jcuda.compat.ptx.internal.device.KernelFault;
import jcuda.compat.ptx.internal.ir.Stop;
import org.jspecify.annotations.Nullable;

/**
 * Decides which of a block's threads run next: those that are furthest behind, so that a warp keeps together as old
 * code expects. A loop that may be waiting for another thread ends its turn each time round, so that all make progress
 * as on a current GPU.
 */
final class Scheduler {
    /** The rounds for which lanes that have left a loop wait for the rest of their warp, which may be waiting too. */
    private static final int PATIENCE = 8;

    /** The rounds after which other blocks may get a turn. */
    private static final int ROUNDS_IN_A_TURN = 64;

    final Block block;

    private final Variant variant;
    private final Barriers barriers;
    private final Collectives collectives;
    private final CallStack calls;
    private final Warps selected;

    /** The selected threads as ranges: a start, an end, and so on. */
    private final int[] ranges;

    private final int[] roundsWaited;
    private int rangeCount;
    private int liveThreads;
    private int rounds;
    private boolean begun;

    /** The warps with lanes that the last search held back. */
    private int heldBack;

    Scheduler(Block block) {
        this.block = block;
        this.variant = Variant.of(block.grid.launch);
        int warps = Warps.countFor(block.threads);
        barriers = new Barriers(block);
        collectives = new Collectives(block);
        calls = new CallStack(block);
        selected = new Warps(warps);
        ranges = new int[block.threads + 1];
        roundsWaited = new int[warps];
    }

    void begin(long number) {
        block.begin(number);
        barriers.reset();
        liveThreads = block.threads;
        begun = false;
    }

    /** Returns whether the block has ended. If not, it has gone round its loops for a while, and can go on later. */
    boolean takeTurn() {
        if (block.checker != null) {
            block.checker.resume();
        }
        rounds = 0;
        if (!begun) {
            begun = true;
            ranges[0] = 0;
            ranges[1] = block.threads;
            rangeCount = 2;
            run(block.kernel, block.kernel.function.entries().get(0), true);
        }
        while (liveThreads > 0 && rounds < ROUNDS_IN_A_TURN) {
            Group next = select();
            if (next != null) {
                run(next.frame, next.entry, findRanges() == (block.checker == null ? liveThreads : block.threads));
            } else if (!startRound() && !collectives.force()) {
                throw barriers.deadlock();
            }
        }
        return liveThreads == 0;
    }

    /** Moves the threads that are to run into {@link #selected}, and returns where they stand. */
    private @Nullable Group select() {
        List<Group> groups = block.groups;
        int held = 0;
        heldBack = 0;
        for (int i = 0; i < groups.size(); i++) {
            Group group = groups.get(i);
            Stop stop = group.entry.stop;
            int waiting = group.waiting.occupied() & ~held;
            if (group.isEmpty()) {
                groups.remove(i--).listed = false;
                continue;
            } else if (waiting != 0 && (stop instanceof Stop.Call || stop == Stop.Plain.RETURN)) {
                calls.serve(group, waiting);
                held = 0;
                i = -1;
                continue;
            } else if (waiting != 0 && stop instanceof Stop.Collective) {
                collectives.serve(group, waiting);
            }
            if ((group.ready.occupied() & ~held) != 0) {
                group.ready.moveTo(selected, ~held);
                return group;
            }
            heldBack |= held & (group.ready.occupied() | (stop instanceof Stop.Barrier ? 0 : group.waiting.occupied()));
            held |= stop == Stop.Plain.YIELD ? patient(waiting) : 0;
        }
        return null;
    }

    private int patient(int warps) {
        int patient = 0;
        for (int left = warps; left != 0; left &= left - 1) {
            patient |= roundsWaited[Warps.first(left)] < PATIENCE ? left & -left : 0;
        }
        return patient;
    }

    /** Lets all threads at the end of a loop go round again. Returns false if there are none. */
    private boolean startRound() {
        boolean any = false;
        for (Group group : block.groups) {
            if (group.entry.stop == Stop.Plain.YIELD) {
                any |= !group.isEmpty();
                group.waiting.moveTo(group.ready, -1);
            }
        }
        for (int warp = 0; warp < roundsWaited.length; warp++) {
            roundsWaited[warp] = (heldBack >>> warp & 1) == 0 ? 0 : roundsWaited[warp] + 1;
        }
        rounds++;
        return any;
    }

    /** Runs the threads of the ranges. If they are all that there are, it goes on for as long as they stay together. */
    private void run(Frame frame, Entry start, boolean all) {
        BlockChecker checker = block.checker;
        block.frame = frame;
        for (Entry entry = start; ; ) {
            if (checker != null && entry.stop == Stop.Plain.LOCKSTEP) {
                checker.synchronizeWarps(all ? -1 : selected.occupied());
            }
            Entry.Compiled segment = entry.compiled(variant);
            int taken = 0;
            for (int i = 0; i < rangeCount; i += 2) {
                taken |= segment.code().run(block, frame.registers, frame.localStart, ranges[i], ranges[i + 1]);
            }
            if (Integer.bitCount(taken) > 1 || taken < 0) {
                scatter(frame, segment.exits());
                break;
            } else if (taken > 1) {
                clearExits();
            }
            entry = segment.exits().get(Warps.first(taken));
            if (all && entry.stop == Stop.Plain.EXIT) {
                liveThreads = 0;
                selected.clear();
                return;
            } else if (!all
                    || !(entry.isOpenToAll || (entry.stop == Stop.Plain.YIELD && ++rounds < ROUNDS_IN_A_TURN))) {
                for (int left = selection().occupied(); left != 0; left &= left - 1) {
                    arrive(frame, entry, Warps.first(left), selected.lanesOf(Warps.first(left)));
                }
                break;
            } else if (entry.stop instanceof Stop.Barrier) {
                block.passBarrier();
            }
        }
        barriers.serve();
    }

    /** Most blocks end without ever parting, so their sets of threads are filled only when they do. */
    private Warps selection() {
        if (selected.occupied() == 0) {
            selected.fill(block.threads);
            block.live.fill(block.threads);
        }
        return selected;
    }

    private void clearExits() {
        Arrays.fill(block.exits, ranges[0], ranges[rangeCount - 1], (short) 0);
    }

    /** Returns the number of selected threads. */
    private int findRanges() {
        int count = 0;
        rangeCount = 0;
        for (int left = selected.occupied(); left != 0; left &= left - 1) {
            int first = Warps.first(left) * Warps.SIZE;
            long lanes = Integer.toUnsignedLong(selected.lanesOf(Warps.first(left)));
            count += Long.bitCount(lanes);
            // The set bits of this are where a range starts or ends.
            for (long edges = lanes ^ lanes << 1; edges != 0; edges &= edges - 1) {
                int thread = first + Long.numberOfTrailingZeros(edges);
                if (rangeCount > 0 && ranges[rangeCount - 1] == thread) {
                    rangeCount--;
                } else {
                    ranges[rangeCount++] = thread;
                }
            }
        }
        return count;
    }

    private void scatter(Frame frame, List<Entry> exits) {
        for (Warps left = selection(); left.occupied() != 0; ) {
            int warp = Warps.first(selected.occupied());
            int first = warp * Warps.SIZE;
            int exit = block.exits[selected.firstThreadOf(warp)];
            int alike = 0;
            for (int lane = 0; lane < Math.min(Warps.SIZE, block.threads - first); lane++) {
                alike |= (block.exits[first + lane] == exit ? 1 : 0) << lane;
            }
            arrive(frame, exits.get(exit), warp, alike & selected.lanesOf(warp));
        }
        clearExits();
    }

    private void arrive(Frame frame, Entry entry, int warp, int lanes) {
        selected.remove(warp, lanes);
        Stop stop = entry.stop;
        if (stop == Stop.Plain.EXIT) {
            block.live.remove(warp, lanes);
            liveThreads -= Integer.bitCount(lanes);
        } else if (stop instanceof Stop.Trap trap) {
            int thread = warp * Warps.SIZE + Warps.first(lanes);
            throw block.fault(KernelFault.Reason.TRAP, thread, trap.location(), "the thread has reached a trap");
        } else {
            Group group = block.list(frame.groupAt(entry));
            (stop == null || stop == Stop.Plain.LOCKSTEP ? group.ready : group.waiting).add(warp, lanes);
            if (stop instanceof Stop.Barrier) {
                barriers.arrive(warp, lanes);
            }
        }
    }
}

package jcuda.compat.ptx.internal.grid;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import jcuda.compat.ptx.internal.check.BlockChecker;
import jcuda.compat.ptx.internal.device.KernelFault;
import jcuda.compat.ptx.internal.ir.Slot;
import jcuda.compat.ptx.internal.ir.Stop.Barrier;
import jcuda.compat.ptx.internal.source.Location;

/** A block's sixteen barriers. As on a GPU, they count warps, and do not wait for threads that have exited. */
final class Barriers {
    private static final int COUNT = 16;

    private final Block block;

    /** The lanes that stand at a barrier, until their whole warp does. */
    private final Warps arriving;

    /** By barrier: the arrivals so far, and the number that it needs or 0 for all warps. */
    private final int[] arrivals = new int[COUNT];

    private final int[] needed = new int[COUNT];

    /** By barrier, the warps that wait there. */
    private final int[] waiting = new int[COUNT];

    /** A bit for each barrier that has arrivals. */
    private int inUse;

    Barriers(Block block) {
        this.block = block;
        this.arriving = new Warps(Warps.countFor(block.threads));
    }

    /** A block may end with arrivals that nobody waited for. */
    void reset() {
        for (; inUse != 0; inUse &= inUse - 1) {
            arrivals[Warps.first(inUse)] = 0;
        }
    }

    void arrive(int warp, int lanes) {
        arriving.add(warp, lanes);
    }

    /** Opens what can be opened, after threads have arrived or exited. */
    void serve() {
        for (int left = arriving.occupied(); left != 0; left &= left - 1) {
            int warp = Warps.first(left);
            if (arriving.lanesOf(warp) == block.live.lanesOf(warp)) {
                count(warp);
            }
        }
        for (int left = inUse; left != 0; left &= left - 1) {
            openIfComplete(Warps.first(left));
        }
    }

    KernelFault deadlock() {
        List<Group> stuck = groupsOf(-1);
        Group first = stuck.get(0);
        block.frame = first.frame;
        String others = stuck.stream()
                .skip(1)
                .map(group -> ", and thread " + block.coordinatesOf(firstThreadOf(group, -1)) + " waits at "
                        + barrierOf(group).location())
                .collect(Collectors.joining());
        return block.fault(
                KernelFault.Reason.DEADLOCK,
                firstThreadOf(first, -1),
                barrierOf(first).location(),
                "deadlock: the thread waits at a barrier for threads that will never come" + others);
    }

    private void count(int warp) {
        arriving.remove(warp, -1);
        Group group = groupsOf(1 << warp).get(0);
        Barrier barrier = barrierOf(group);
        int thread = group.waiting.firstThreadOf(warp);
        int number = barrier.numbered() ? (int) block.slot(Slot.SELECTOR)[thread] & (COUNT - 1) : 0;
        needed[number] = barrier.numbered() ? Warps.countFor((int) block.slot(Slot.LIMIT)[thread]) : 0;
        arrivals[number]++;
        inUse |= 1 << number;
        if (barrier.mode() == Barrier.Mode.ARRIVE) {
            groupsOf(1 << warp).forEach(each -> each.release(warp, -1));
        } else {
            waiting[number] |= 1 << warp;
        }
        openIfComplete(number);
    }

    private void openIfComplete(int number) {
        int live = Integer.bitCount(block.live.occupied());
        boolean complete = needed[number] == 0
                ? arrivals[number] >= live
                : arrivals[number] >= needed[number]
                        || (live > 0
                                && waiting[number] == block.live.occupied()
                                && arrivals[number] + Warps.countFor(block.threads) - live >= needed[number]);
        if (!complete) {
            return;
        }
        int warps = waiting[number];
        List<Group> groups = groupsOf(warps);
        if (block.checker != null) {
            checkDivergence(block.checker, groups, warps);
        }
        block.passBarrier();
        if (!groups.isEmpty() && barrierOf(groups.get(0)).mode() != Barrier.Mode.SYNC) {
            reduce(barrierOf(groups.get(0)).mode(), warps);
        }
        groups.forEach(group -> group.waiting.moveTo(group.ready, warps));
        arrivals[number] = 0;
        waiting[number] = 0;
        inUse &= ~(1 << number);
    }

    private void reduce(Barrier.Mode mode, int warps) {
        long[] values = block.slot(Slot.VALUE);
        int[] threads = IntStream.range(0, block.threads)
                .filter(thread -> (warps >>> (thread / Warps.SIZE) & 1) != 0 && block.live.contains(thread))
                .toArray();
        long count = IntStream.of(threads).filter(thread -> values[thread] != 0).count();
        boolean holds = mode == Barrier.Mode.AND ? count == threads.length : count > 0;
        for (int thread : threads) {
            values[thread] = mode == Barrier.Mode.POPC ? count : holds ? 1 : 0;
        }
    }

    /** A thread that returns early is no fault. One that goes round the barrier and works on behind it is. */
    private void checkDivergence(BlockChecker checker, List<Group> groups, int warps) {
        if (groups.isEmpty() || barrierOf(groups.get(0)).numbered()) {
            return;
        }
        Group first = groups.get(0);
        int thread = firstThreadOf(first, warps);
        Location location = barrierOf(first).location();
        for (Group other : groups.subList(1, groups.size())) {
            checker.reportDivergence(
                    thread,
                    location,
                    firstThreadOf(other, warps),
                    "waits at another",
                    barrierOf(other).location());
        }
        Subprogram function = first.frame.function;
        BitSet after = null;
        for (int other = 0; other < block.threads; other++) {
            int site = checker.lastSiteOf(other) - function.firstSite();
            if (site >= 0 && !block.live.contains(other)) {
                after = after == null ? function.flow().sitesAfter(first.entry.block) : after;
                if (after.get(site)) {
                    checker.reportDivergence(
                            thread,
                            location,
                            other,
                            "has skipped it, and gone on",
                            function.code().sites().get(site).location());
                }
            }
        }
    }

    /** The groups in which lanes of these warps wait at a barrier. */
    private List<Group> groupsOf(int warps) {
        List<Group> groups = new ArrayList<>(1);
        for (Group group : block.groups) {
            if (group.entry.stop instanceof Barrier && (group.waiting.occupied() & warps) != 0) {
                groups.add(group);
            }
        }
        return groups;
    }

    private static int firstThreadOf(Group group, int warps) {
        return group.waiting.firstThreadOf(Warps.first(group.waiting.occupied() & warps));
    }

    private static Barrier barrierOf(Group group) {
        return (Barrier) Objects.requireNonNull(group.entry.stop);
    }
}

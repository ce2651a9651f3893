package jcuda.compat.ptx.internal.grid;

import java.util.Objects;
import jcuda.compat.ptx.internal.ir.Site;
import jcuda.compat.ptx.internal.ir.Slot;
import jcuda.compat.ptx.internal.ir.Stop.Collective;
import jcuda.compat.ptx.internal.math.Atomics;

/** Shuffles, votes and the other operations of a warp's lanes. */
final class Collectives {
    private static final int LANE_BITS = Warps.SIZE - 1;

    private final Block block;
    private final long[] values;
    private final long[] selectors;
    private final long[] limits;
    private final long[] masks;
    private final long[] offered = new long[Warps.SIZE];

    Collectives(Block block) {
        this.block = block;
        values = block.slot(Slot.VALUE);
        selectors = block.slot(Slot.SELECTOR);
        limits = block.slot(Slot.LIMIT);
        masks = block.slot(Slot.MASK);
    }

    /** Serves the lanes of these warps whose partners have all come, to this instruction or to one like it. */
    void serve(Group group, int warps) {
        Collective collective = (Collective) Objects.requireNonNull(group.entry.stop);
        for (int left = warps; left != 0; left &= left - 1) {
            int warp = Warps.first(left);
            if (collective.masked()) {
                serveMasked(group, collective, warp);
            } else {
                compute(collective, warp, group.waiting.lanesOf(warp));
                group.release(warp, -1);
            }
        }
    }

    /**
     * Serves lanes whose masks name others that will never come. PTX leaves that undefined, and such programs often run
     * on a GPU. Returns false if there are none.
     */
    boolean force() {
        for (Group group : block.groups) {
            if (group.entry.stop instanceof Collective collective && group.waiting.occupied() != 0) {
                int warp = Warps.first(group.waiting.occupied());
                if (block.checker != null) {
                    block.checker.reportMask(group.waiting.firstThreadOf(warp), collective.location());
                }
                compute(collective, warp, group.waiting.lanesOf(warp));
                group.release(warp, -1);
                return true;
            }
        }
        return false;
    }

    private void serveMasked(Group group, Collective collective, int warp) {
        int first = warp * Warps.SIZE;
        int live = block.live.lanesOf(warp);
        int here = group.waiting.lanesOf(warp);
        if (here == live && allName(first, live)) {
            compute(collective, warp, live);
            group.release(warp, live);
            return;
        }
        int present = 0;
        for (int i = 0; i < block.groups.size(); i++) {
            Group other = block.groups.get(i);
            present |= isLike(other, collective) ? other.waiting.lanesOf(warp) : 0;
        }
        for (int left = here; left != 0; ) {
            int needed = (int) masks[first + Warps.first(left)] & live;
            int agreeing = 0;
            for (int lanes = present; lanes != 0; lanes &= lanes - 1) {
                agreeing |= ((int) masks[first + Warps.first(lanes)] & live) == needed ? lanes & -lanes : 0;
            }
            if ((needed & ~agreeing) == 0) {
                compute(collective, warp, agreeing);
                for (int i = 0; i < block.groups.size(); i++) {
                    if (isLike(block.groups.get(i), collective)) {
                        block.groups.get(i).release(warp, agreeing);
                    }
                }
            }
            left &= ~agreeing;
        }
    }

    private boolean allName(int first, int lanes) {
        long common = -1;
        for (int thread = first; thread < Math.min(first + Warps.SIZE, masks.length); thread++) {
            common &= masks[thread];
        }
        return (lanes & ~(int) common) == 0;
    }

    private static boolean isLike(Group group, Collective collective) {
        return group.entry.stop instanceof Collective other && other.masked() && other.mode() == collective.mode();
    }

    private void compute(Collective collective, int warp, int lanes) {
        int first = warp * Warps.SIZE;
        System.arraycopy(values, first, offered, 0, Math.min(Warps.SIZE, block.threads - first));
        switch (collective.mode()) {
            case SYNC -> {}
            case SHUFFLE_UP, SHUFFLE_DOWN, SHUFFLE_BFLY, SHUFFLE_IDX -> shuffle(collective.mode(), first, lanes);
            case MATCH_ANY -> {
                for (int left = lanes; left != 0; left &= left - 1) {
                    values[first + Warps.first(left)] = lanesWith(offered[Warps.first(left)], lanes);
                }
            }
            default -> {
                long result = commonResult(collective, lanes);
                for (int left = lanes; left != 0; left &= left - 1) {
                    values[first + Warps.first(left)] = result;
                    boolean holds = collective.mode() == Collective.Mode.ELECT ? left == lanes : result != 0;
                    selectors[first + Warps.first(left)] = holds ? 1 : 0;
                }
            }
        }
        if (block.checker != null) {
            block.checker.synchronizeWarps(1 << warp);
        }
    }

    private long commonResult(Collective collective, int lanes) {
        int ayes = lanesWith(1, lanes);
        return switch (collective.mode()) {
            case VOTE_BALLOT -> ayes;
            case VOTE_ALL -> ayes == lanes ? 1 : 0;
            case VOTE_ANY -> ayes != 0 ? 1 : 0;
            case VOTE_UNI -> ayes == 0 || ayes == lanes ? 1 : 0;
            case MATCH_ALL -> lanesWith(offered[Warps.first(lanes)], lanes) == lanes ? lanes : 0;
            case ELECT -> Warps.first(lanes);
            default -> {
                Site.Atomic reduction = Objects.requireNonNull(collective.reduction());
                long result = offered[Warps.first(lanes)];
                for (int left = lanes & (lanes - 1); left != 0; left &= left - 1) {
                    result = Atomics.apply(reduction, result, offered[Warps.first(left)], 0, false);
                }
                yield result;
            }
        };
    }

    private int lanesWith(long value, int lanes) {
        int found = 0;
        for (int lane = 0; lane < Warps.SIZE; lane++) {
            found |= (offered[lane] == value ? 1 : 0) << lane;
        }
        return found & lanes;
    }

    /** What a lane that takes no part gives is undefined. Sums over a partial warp count on 0. */
    private void shuffle(Collective.Mode mode, int first, int lanes) {
        for (int left = lanes; left != 0; left &= left - 1) {
            int lane = Warps.first(left);
            int selector = (int) selectors[first + lane] & LANE_BITS;
            int limit = (int) limits[first + lane];
            int fixed = limit >>> Byte.SIZE & LANE_BITS;
            int bound = (lane & fixed) | (limit & LANE_BITS & ~fixed);
            int source = switch (mode) {
                case SHUFFLE_UP -> lane - selector;
                case SHUFFLE_DOWN -> lane + selector;
                case SHUFFLE_BFLY -> lane ^ selector;
                default -> (lane & fixed) | (selector & ~fixed);
            };
            boolean inside = mode == Collective.Mode.SHUFFLE_UP ? source >= bound : source <= bound;
            source = inside ? source : lane;
            values[first + lane] = (lanes >>> source & 1) != 0 ? offered[source] : 0;
            selectors[first + lane] = inside ? 1 : 0;
        }
    }
}

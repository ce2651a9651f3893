package jcuda.compat.ptx.internal.grid;

import java.util.function.IntConsumer;

/** A set of threads, as a mask of lanes for each warp. */
final class Warps {
    static final int SIZE = 32;

    private final int[] lanes;
    private int occupied;

    Warps(int count) {
        lanes = new int[count];
    }

    static int countFor(int threads) {
        return (threads + SIZE - 1) / SIZE;
    }

    /** The lowest set bit's number. Loops take it, and then clear it with {@code mask &= mask - 1}. */
    static int first(int mask) {
        return Integer.numberOfTrailingZeros(mask);
    }

    /** A bit for each warp that has a lane in the set. */
    int occupied() {
        return occupied;
    }

    int lanesOf(int warp) {
        return lanes[warp];
    }

    int firstThreadOf(int warp) {
        return warp * SIZE + first(lanes[warp]);
    }

    void add(int warp, int added) {
        lanes[warp] |= added;
        occupied |= added == 0 ? 0 : 1 << warp;
    }

    /** Adds all of a block's threads. */
    void fill(int threads) {
        for (int warp = 0; warp < lanes.length; warp++) {
            add(warp, -1 >>> Math.max((warp + 1) * SIZE - threads, 0));
        }
    }

    void clear() {
        for (; occupied != 0; occupied &= occupied - 1) {
            lanes[first(occupied)] = 0;
        }
    }

    void addThread(int thread) {
        add(thread / SIZE, 1 << thread);
    }

    boolean contains(int thread) {
        return (lanes[thread / SIZE] >>> thread & 1) != 0;
    }

    void remove(int warp, int removed) {
        lanes[warp] &= ~removed;
        occupied &= lanes[warp] == 0 ? ~(1 << warp) : -1;
    }

    /** Moves the lanes of some warps to another set. */
    void moveTo(Warps other, int warps) {
        for (int left = occupied & warps; left != 0; left &= left - 1) {
            int warp = first(left);
            other.lanes[warp] |= lanes[warp];
            lanes[warp] = 0;
        }
        other.occupied |= occupied & warps;
        occupied &= ~warps;
    }

    /** Takes the threads of some warps out of the set, one by one. */
    void drain(int warps, IntConsumer action) {
        for (int left = occupied & warps; left != 0; left &= left - 1) {
            int warp = first(left);
            int taken = lanes[warp];
            remove(warp, taken);
            for (; taken != 0; taken &= taken - 1) {
                action.accept(warp * SIZE + first(taken));
            }
        }
    }
}

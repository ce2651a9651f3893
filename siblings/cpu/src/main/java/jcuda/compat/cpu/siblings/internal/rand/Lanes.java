package jcuda.compat.cpu.siblings.internal.rand;

import java.util.function.IntToDoubleFunction;

/**
 * A sequence that a GPU draws from many streams, one for each of its threads. They take turns: each gives one number,
 * or one pair of normal ones.
 */
abstract class Lanes implements Sequence {
    private final int count;
    private int next;
    private boolean hasSecond;
    private double second;

    Lanes(int count, long offset) {
        this.count = count;
        this.next = (int) Long.remainderUnsigned(offset, count);
    }

    abstract int bitsOf(int lane);

    abstract float floatOf(int lane);

    abstract double doubleOf(int lane);

    @Override
    public final long bits() {
        return bitsOf(turn());
    }

    @Override
    public final float uniformFloat() {
        return floatOf(turn());
    }

    @Override
    public final double uniformDouble() {
        return doubleOf(turn());
    }

    @Override
    public final double normalFloat() {
        return normal(this::floatOf);
    }

    @Override
    public final double normalDouble() {
        return normal(this::doubleOf);
    }

    private double normal(IntToDoubleFunction uniform) {
        hasSecond = !hasSecond;
        if (!hasSecond) {
            return second;
        }
        int lane = turn();
        double radial = uniform.applyAsDouble(lane);
        double angular = uniform.applyAsDouble(lane);
        second = Sequence.normal(radial, angular, true);
        return Sequence.normal(radial, angular, false);
    }

    private int turn() {
        int lane = next;
        next = (next + 1) % count;
        return lane;
    }
}

package jcuda.compat.cpu.siblings.internal.rand;

import java.util.Arrays;

/**
 * Philox4x32-10, by Salmon and others (2011), which encrypts a counter. On a GPU, each thread in turn gives four
 * numbers: of one block of four words, or of two if they are doubles.
 */
final class Philox implements Sequence {
    private static final int LANES = 65_536;
    private static final int GROUP = 4;
    private static final int ROUNDS = 10;

    private final long seed;
    private final long[] counters = new long[LANES];
    private final int[] words = new int[2 * GROUP];
    private int lane;
    private int position;
    private int blocksAtHand;

    Philox(long seed, long offset) {
        this.seed = seed;
        this.position = (int) (offset & (GROUP - 1));
        long groups = Long.divideUnsigned(offset, GROUP);
        this.lane = (int) (groups % LANES);
        Arrays.setAll(counters, each -> groups / LANES + (each < lane ? 1 : 0));
    }

    @Override
    public long bits() {
        return words[next(1)];
    }

    @Override
    public float uniformFloat() {
        return Sequence.toFloat(words[next(1)]);
    }

    @Override
    public double uniformDouble() {
        return doubleAt(next(2));
    }

    @Override
    public double normalFloat() {
        int place = next(1);
        return Sequence.normal(Sequence.toFloat(words[place & ~1]), Sequence.toFloat(words[place | 1]), place % 2 == 1);
    }

    @Override
    public double normalDouble() {
        int place = next(2);
        return Sequence.normal(doubleAt(place & ~1), doubleAt(place | 1), place % 2 == 1);
    }

    private double doubleAt(int place) {
        return Sequence.toDouble(words[2 * place], words[2 * place + 1]);
    }

    /** Has the words of the next number's group at hand, and returns its place in that group. */
    private int next(int blocks) {
        for (; blocksAtHand < blocks; blocksAtHand++) {
            encrypt(counters[lane] + blocksAtHand, blocksAtHand * GROUP);
        }
        int place = position++;
        if (position == GROUP) {
            counters[lane] += blocks;
            lane = (lane + 1) % LANES;
            position = 0;
            blocksAtHand = 0;
        }
        return place;
    }

    private void encrypt(long counter, int first) {
        int a = (int) counter;
        int b = (int) (counter >>> Integer.SIZE);
        int c = lane;
        int d = 0;
        for (int round = 0; round < ROUNDS; round++) {
            long left = 0xd2511f53L * Integer.toUnsignedLong(a);
            long right = 0xcd9e8d57L * Integer.toUnsignedLong(c);
            a = (int) (right >>> Integer.SIZE) ^ b ^ ((int) seed + round * 0x9e3779b9);
            c = (int) (left >>> Integer.SIZE) ^ d ^ ((int) (seed >>> Integer.SIZE) + round * 0xbb67ae85);
            b = (int) right;
            d = (int) left;
        }
        words[first] = a;
        words[first + 1] = b;
        words[first + 2] = c;
        words[first + 3] = d;
    }
}

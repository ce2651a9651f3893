package jcuda.compat.cpu.siblings.internal.rand;

import java.math.BigInteger;
import java.util.stream.Stream;

/** Marsaglia's generator of 2003: five words that are shifted and mixed, and a counter. */
final class Xorwow extends Lanes {
    private static final int LANES = 4096;
    private static final int WORDS = 5;
    private static final int BITS = WORDS * Integer.SIZE;
    private static final int INCREMENT = 362_437;

    /** The lanes start 2^67 steps apart. */
    private static final int[][] TO_NEXT_LANE = jump(BigInteger.ONE.shiftLeft(67));

    private final int[][] words = new int[LANES][];
    private final int[] counters = new int[LANES];

    Xorwow(long seed, long offset) {
        super(LANES, offset);
        // The constants that spread the seed over Marsaglia's own start are cuRAND's.
        int low = 1_099_087_573 * ((int) seed ^ 0xaad26b49);
        int high = (int) 2_591_861_531L * ((int) (seed >>> Integer.SIZE) ^ 0xf7dcefdd);
        long steps = Long.divideUnsigned(offset, LANES);
        int[] start = {123_456_789 + low, 362_436_069 ^ low, 521_288_629 + high, 88_675_123 ^ high, 5_783_321 + low};
        start = apply(jump(BigInteger.valueOf(steps)), start);
        for (int lane = 0; lane < LANES; lane++) {
            words[lane] = start;
            counters[lane] = 6_615_241 + low + high + (int) steps * INCREMENT;
            start = apply(TO_NEXT_LANE, start);
            if (lane < Long.remainderUnsigned(offset, LANES)) {
                bitsOf(lane);
            }
        }
    }

    @Override
    int bitsOf(int lane) {
        counters[lane] += INCREMENT;
        return step(words[lane])[WORDS - 1] + counters[lane];
    }

    @Override
    float floatOf(int lane) {
        return Sequence.toFloat(bitsOf(lane));
    }

    @Override
    double doubleOf(int lane) {
        return Sequence.toDouble(bitsOf(lane), bitsOf(lane));
    }

    private static int[] step(int[] state) {
        int oldest = state[0] ^ (state[0] >>> 2);
        int newest = state[WORDS - 1];
        System.arraycopy(state, 1, state, 0, WORDS - 1);
        state[WORDS - 1] = newest ^ (newest << 4) ^ oldest ^ (oldest << 1);
        return state;
    }

    /** A step is linear in the bits, so many steps are a power of its matrix. A row is what becomes of one bit. */
    private static int[][] jump(BigInteger steps) {
        int[][] result = identity();
        int[][] square = Stream.of(identity()).map(Xorwow::step).toArray(int[][]::new);
        for (int bit = 0; bit < steps.bitLength(); bit++) {
            result = steps.testBit(bit) ? times(result, square) : result;
            square = times(square, square);
        }
        return result;
    }

    private static int[][] identity() {
        int[][] rows = new int[BITS][WORDS];
        for (int bit = 0; bit < BITS; bit++) {
            rows[bit][bit / Integer.SIZE] = 1 << (bit % Integer.SIZE);
        }
        return rows;
    }

    private static int[][] times(int[][] first, int[][] then) {
        return Stream.of(first).map(row -> apply(then, row)).toArray(int[][]::new);
    }

    private static int[] apply(int[][] matrix, int[] state) {
        int[] result = new int[WORDS];
        for (int bit = 0; bit < BITS; bit++) {
            int mask = -((state[bit / Integer.SIZE] >>> (bit % Integer.SIZE)) & 1);
            for (int word = 0; word < WORDS; word++) {
                result[word] ^= matrix[bit][word] & mask;
            }
        }
        return result;
    }
}

package jcuda.compat.cpu.siblings.internal.rand;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.stream.Stream;

/** L'Ecuyer's generator of 1999: the difference of two linear recurrences of order 3. */
final class Mrg32k3a extends Lanes {
    static final int LANES = 81_920;
    static final int LEGACY_LANES = 4096;

    private static final long FIRST_MODULUS = 4_294_967_087L;
    private static final long SECOND_MODULUS = 4_294_944_443L;
    private static final long START = 12_345;

    /** What cuRAND multiplies a result by, for a uniform number and for 32 bits. */
    private static final double TO_UNIFORM = 2.328306549837829e-10;

    private static final double TO_BITS = 1.000000048662;

    /** One of the two recurrences, with its last three values in each lane. */
    private static final class Recurrence {
        private final long modulus;
        private final long[] factors;
        private final long[][] states;

        Recurrence(long modulus, long[] factors, long[] seeds, int lanes, long steps) {
            this.modulus = modulus;
            this.factors = Arrays.stream(factors)
                    .map(factor -> Math.floorMod(factor, modulus))
                    .toArray();
            this.states = new long[lanes][];
            // The lanes start 2^76 steps apart.
            long[][] toNextLane = jump(BigInteger.ONE.shiftLeft(76));
            states[0] = apply(
                    jump(BigInteger.valueOf(steps)),
                    Arrays.stream(seeds).map(seed -> seed * START % modulus).toArray());
            for (int lane = 1; lane < lanes; lane++) {
                states[lane] = apply(toNextLane, states[lane - 1]);
            }
        }

        long step(int lane) {
            long[] state = states[lane];
            long next = dot(factors, state);
            state[0] = state[1];
            state[1] = state[2];
            state[2] = next;
            return next;
        }

        private long[][] jump(BigInteger steps) {
            long[][] result = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
            long[][] square = {{0, 1, 0}, {0, 0, 1}, factors};
            for (int bit = 0; bit < steps.bitLength(); bit++) {
                result = steps.testBit(bit) ? times(result, square) : result;
                square = times(square, square);
            }
            return result;
        }

        private long[][] times(long[][] left, long[][] right) {
            long[][] columns = new long[3][];
            Arrays.setAll(columns, j -> new long[] {right[0][j], right[1][j], right[2][j]});
            return Stream.of(left).map(row -> apply(columns, row)).toArray(long[][]::new);
        }

        private long[] apply(long[][] matrix, long[] vector) {
            return new long[] {dot(matrix[0], vector), dot(matrix[1], vector), dot(matrix[2], vector)};
        }

        private long dot(long[] a, long[] b) {
            long sum = 0;
            for (int i = 0; i < a.length; i++) {
                sum += Long.remainderUnsigned(a[i] * b[i], modulus);
            }
            return sum % modulus;
        }
    }

    private final Recurrence first;
    private final Recurrence second;

    Mrg32k3a(long seed, long offset, int lanes) {
        super(lanes, offset);
        long low = seed == 0 ? 1 : (seed ^ 0x55555555L) & 0xffffffffL;
        long high = seed == 0 ? 1 : (seed >>> Integer.SIZE) ^ 0xaaaaaaaaL;
        long steps = Long.divideUnsigned(offset, lanes);
        first = new Recurrence(
                FIRST_MODULUS, new long[] {-810_728, 1_403_580, 0}, new long[] {low, high, low}, lanes, steps);
        second = new Recurrence(
                SECOND_MODULUS, new long[] {-1_370_589, 0, 527_612}, new long[] {high, low, high}, lanes, steps);
        for (int lane = 0; lane < Long.remainderUnsigned(offset, lanes); lane++) {
            step(lane);
        }
    }

    @Override
    int bitsOf(int lane) {
        return (int) Math.min((long) (step(lane) * TO_BITS), 0xffffffffL);
    }

    @Override
    float floatOf(int lane) {
        return (float) doubleOf(lane);
    }

    @Override
    double doubleOf(int lane) {
        return step(lane) * TO_UNIFORM;
    }

    private long step(int lane) {
        long difference = first.step(lane) - second.step(lane);
        return difference > 0 ? difference : difference + FIRST_MODULUS;
    }
}

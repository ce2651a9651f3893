package jcuda.compat.cpu.siblings.internal.rand;

import java.util.SplittableRandom;
import org.apache.commons.math3.random.SobolSequenceGenerator;
import org.apache.commons.math3.special.Erf;

/** Sobol's sequence with the direction numbers of Joe and Kuo. A call gives all values of one dimension together. */
final class Sobol implements Sequence {
    /** Commons Math has the numbers for this many. */
    static final int MAX_DIMENSIONS = 1000;

    private static final int MAX_BITS = 31;

    private final long[][] directions;
    private final long[] shifts;
    private final boolean wide;
    private long firstPoint;
    private long points;
    private long given;

    /** A scrambled one has the digits of each dimension shifted by a constant, which is not NVIDIA's scrambling. */
    Sobol(int dimensions, long offset, boolean wide, boolean scrambled) {
        this.wide = wide;
        this.firstPoint = offset;
        this.directions = new long[dimensions][MAX_BITS];
        this.shifts = scrambled ? new SplittableRandom(0).longs(dimensions).toArray() : new long[dimensions];
        SobolSequenceGenerator source = new SobolSequenceGenerator(dimensions);
        for (int bit = 0; bit < MAX_BITS; bit++) {
            // This point's Gray code has just that bit.
            double[] point = source.skipTo((int) ((2L << bit) - 1));
            for (int dimension = 0; dimension < dimensions; dimension++) {
                directions[dimension][bit] = (long) (point[dimension] * 0x1p32) << Integer.SIZE;
            }
        }
    }

    /** Whether the points up to this one can be given. */
    static boolean reaches(long point) {
        return point >= 0 && point <= 1L << MAX_BITS;
    }

    @Override
    public void begin(long count) {
        firstPoint += points;
        points = count / directions.length;
        given = 0;
    }

    @Override
    public long bits() {
        return wide ? next() : next() >>> Integer.SIZE;
    }

    @Override
    public float uniformFloat() {
        return Sequence.toFloat((int) (next() >>> Integer.SIZE));
    }

    @Override
    public double uniformDouble() {
        return wide ? (next() >>> 11) * 0x1p-53 + 0x1p-54 : ((next() >>> Integer.SIZE) + 1) * 0x1p-32;
    }

    @Override
    public double normalFloat() {
        return quantile(Integer.SIZE);
    }

    @Override
    public double normalDouble() {
        return quantile(wide ? 53 : Integer.SIZE);
    }

    private double quantile(int bits) {
        long centred = (next() >>> (Long.SIZE - bits)) * 2 + 1 - (1L << bits);
        return Math.sqrt(2) * Erf.erfInv(Math.scalb((double) centred, -bits));
    }

    private long next() {
        int dimension = (int) (given / points);
        long point = firstPoint + given++ % points;
        long value = shifts[dimension];
        for (long gray = point ^ (point >>> 1); gray != 0; gray &= gray - 1) {
            value ^= directions[dimension][Long.numberOfTrailingZeros(gray)];
        }
        return value;
    }
}

package jcuda.compat.ptx.internal.math;

/** The cases of {@code cvt} that Java's casts do not cover. An unsigned flag is 1 for a {@code .u64}. */
public final class Conversions {
    private static final int TF32_DROPPED_BITS = 13;

    private Conversions() {}

    /** Clamps an integer to the range of a type. */
    public static long clamp(long value, int unsigned, int bits, int toSigned) {
        long max = bits == Long.SIZE ? Long.MAX_VALUE : (1L << (bits - toSigned)) - 1;
        if (unsigned != 0 && value < 0) {
            return bits == Long.SIZE && toSigned == 0 ? value : max;
        }
        return Math.max(toSigned == 0 ? 0 : -max - 1, Math.min(value, max));
    }

    /** Cuts off the fraction, and clamps. */
    public static long toInteger(double value, int bits, int signed, long ifNaN) {
        if (Double.isNaN(value)) {
            return ifNaN;
        } else if (bits == Long.SIZE && signed == 0 && value >= 0x1p63) {
            return (long) (value - 0x1p63) | Long.MIN_VALUE;
        }
        return clamp((long) value, 0, bits, signed);
    }

    public static double toDouble(long value, int unsigned, int mode) {
        return Directed.add(
                upperPart(value, unsigned), (double) Integer.toUnsignedLong((int) value), value == 0 ? 0 : mode);
    }

    /** For a later rounding to a narrower type. */
    public static double toOdd(long value, int unsigned) {
        return Directed.sumToOdd(
                upperPart(value, unsigned), (double) Integer.toUnsignedLong((int) value), Rounding.NEAREST);
    }

    /** {@code away} is 1 for {@code .rna}, which takes the place of the mode, and only cuts a NaN short. */
    public static int toTf32(float value, int mode, int away, int finite) {
        int dropped = (1 << TF32_DROPPED_BITS) - 1;
        if (Float.isNaN(value) && away == 0) {
            return Integer.MAX_VALUE & ~dropped;
        }
        int bits = Float.floatToRawIntBits(value);
        int tie = away != 0 ? 1 : bits >>> TF32_DROPPED_BITS & 1;
        int rounded = (bits + (mode == Rounding.ZERO || Float.isNaN(value) ? 0 : dropped / 2 + tie)) & ~dropped;
        return finite != 0 && Float.isInfinite(Float.intBitsToFloat(rounded)) ? rounded - dropped - 1 : rounded;
    }

    private static double upperPart(long value, int unsigned) {
        return (unsigned != 0 ? value >>> Integer.SIZE : value >> Integer.SIZE) * 0x1p32;
    }
}

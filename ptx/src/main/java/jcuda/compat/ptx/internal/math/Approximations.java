package jcuda.compat.ptx.internal.math;

/** The {@code .approx} instructions. These results are within PTX's bounds, but are not a GPU's to the last bit. */
public final class Approximations {
    private static final double LN_2 = Math.log(2);
    private static final long UPPER_HALF = -1L << Integer.SIZE;

    private Approximations() {}

    /** A GPU multiplies by the reciprocal, which for the largest divisors is flushed to zero. */
    public static float div(float a, float b) {
        return Math.abs(b) > 0x1p126f ? a * Math.copySign(0f, b) : a / b;
    }

    public static float rsqrt(float value) {
        return (float) (1 / Math.sqrt(value));
    }

    public static double rsqrt(double value) {
        return 1 / Math.sqrt(value);
    }

    public static float sin(float value) {
        return (float) Math.sin(value);
    }

    public static float cos(float value) {
        return (float) Math.cos(value);
    }

    public static float tanh(float value) {
        return (float) Math.tanh(value);
    }

    public static float lg2(float value) {
        return (float) (Math.log(value) / LN_2);
    }

    public static float ex2(float value) {
        return (float) Math.exp(value * LN_2);
    }

    /** The seeds for a double's reciprocal and root read and write only its upper word. */
    public static double upperHalf(double value) {
        return Reals.flush(Double.longBitsToDouble(Double.doubleToRawLongBits(value) & UPPER_HALF));
    }
}

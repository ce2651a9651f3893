package jcuda.compat.ptx.internal.math;

/**
 * Results under {@code .ftz}. A GPU rounds as if the exponent had no limit, and then flushes. So a value just below the
 * least normal one gives zero, where rounding to a subnormal's digits would have carried it up. The caller still
 * flushes a float that is subnormal.
 */
public final class Flushed {
    private Flushed() {}

    public static float mul(float a, float b, int mode) {
        float product = mode == Rounding.NEAREST ? a * b : Directed.mul(a, b, mode);
        return Math.abs(product) == Float.MIN_NORMAL ? toFloat((double) a * b, mode) : product;
    }

    public static float div(float a, float b, int mode) {
        float quotient = mode == Rounding.NEAREST ? a / b : Directed.div(a, b, mode);
        return Math.abs(quotient) == Float.MIN_NORMAL ? toFloat((double) a / b, mode) : quotient;
    }

    public static float fma(float a, float b, float c, int mode) {
        float sum = mode == Rounding.NEAREST ? Math.fma(a, b, c) : Directed.fma(a, b, c, mode);
        return Math.abs(sum) == Float.MIN_NORMAL ? toFloat(Directed.sumToOdd((double) a * b, c, mode), mode) : sum;
    }

    public static float narrow(double value, int mode) {
        float rounded = Rounding.toFloat(value, mode);
        return Math.abs(rounded) == Float.MIN_NORMAL ? toFloat(value, mode) : rounded;
    }

    /** Takes an exact value, or one that was rounded to odd, and rounds it to the nearest. */
    public static int toHalf(double value, int fractionBits) {
        int doubled = Halves.fromDouble(2 * value, fractionBits, Rounding.NEAREST);
        boolean tiny = (doubled & Short.MAX_VALUE) < 2 << fractionBits;
        return Halves.fromDouble(tiny ? 0 * value : value, fractionBits, Rounding.NEAREST);
    }

    /** Twice the value is normal, and so has all its digits. */
    private static float toFloat(double value, int mode) {
        float doubled = Rounding.toFloat(2 * value, mode);
        return Math.abs(doubled) < 2 * Float.MIN_NORMAL ? 0 * doubled : doubled / 2;
    }
}

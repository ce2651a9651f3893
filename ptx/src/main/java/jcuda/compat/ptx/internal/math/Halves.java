package jcuda.compat.ptx.internal.math;

import jcuda.compat.ptx.internal.syntax.Type;

/** The two floats of 16 bits, which are told apart by the bits of their fraction: 10 for f16, and 7 for bf16. */
public final class Halves {
    private static final int SIGN = 0x8000;
    private static final int MAGNITUDE = 0x7FFF;

    private Halves() {}

    public static int fractionBitsOf(Type type) {
        return type.element() == Type.F16 ? 10 : 7;
    }

    public static float toFloat(int bits, int fractionBits) {
        int magnitude = bits & MAGNITUDE;
        int infinity = infinity(fractionBits);
        // In a float's place, the bits give the value times a power of two. That holds for subnormals too.
        float value = magnitude >= infinity
                ? (magnitude == infinity ? Float.POSITIVE_INFINITY : Float.NaN)
                : Float.intBitsToFloat(magnitude << (23 - fractionBits))
                        * Float.intBitsToFloat((2 * Float.MAX_EXPONENT - bias(fractionBits)) << 23);
        return Float.intBitsToFloat(Float.floatToRawIntBits(value) | (bits & SIGN) << Short.SIZE);
    }

    /** Takes an exact value, or one that was rounded to odd. */
    public static int fromDouble(double value, int fractionBits, int mode) {
        if (Double.isNaN(value)) {
            return MAGNITUDE;
        }
        int sign = Double.doubleToRawLongBits(value) < 0 ? SIGN : 0;
        int least = 1 - bias(fractionBits);
        int exponent = Math.max(Math.getExponent(value), least);
        int infinity = infinity(fractionBits);
        if (exponent > bias(fractionBits)) {
            boolean away = mode == Rounding.NEAREST || mode == (sign == 0 ? Rounding.UP : Rounding.DOWN);
            return sign | (away || Double.isInfinite(value) ? infinity : infinity - 1);
        }
        double digits = Math.abs(Rounding.toIntegral(Math.scalb(value, fractionBits - exponent), mode));
        return sign | (((exponent - least) << fractionBits) + (int) digits);
    }

    /** {@code .ftz} */
    public static int flush(int bits, int fractionBits) {
        return (bits & infinity(fractionBits)) == 0 ? bits & SIGN : bits;
    }

    public static double largest(int fractionBits) {
        return toFloat(infinity(fractionBits) - 1, fractionBits);
    }

    private static int infinity(int fractionBits) {
        return MAGNITUDE >> fractionBits << fractionBits;
    }

    private static int bias(int fractionBits) {
        return MAGNITUDE >> (fractionBits + 1);
    }
}

package jcuda.compat.ptx.internal.grid;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/**
 * Writes a finite number without its sign as C does, which rounds the exact value. Java's formatter starts from the
 * shortest decimal that reads back the same, and so differs.
 *
 * @param alternate whether the flag # asks for a point and for trailing zeros that would be left out
 */
record FloatDigits(double magnitude, boolean alternate) {
    private static final int FRACTION_BITS = 52;
    private static final int FRACTION_DIGITS = FRACTION_BITS / 4;

    String fixed(int decimals) {
        String digits = new BigDecimal(magnitude)
                .setScale(decimals, RoundingMode.HALF_EVEN)
                .toPlainString();
        return decimals == 0 && alternate ? digits + "." : digits;
    }

    String scientific(int decimals) {
        return scientific(rounded(decimals + 1), decimals);
    }

    String general(int precision) {
        int significant = Math.max(1, precision);
        BigDecimal rounded = rounded(significant);
        int exponent = exponentOf(rounded);
        int shown = alternate ? significant : rounded.stripTrailingZeros().precision();
        return exponent < -4 || exponent >= significant
                ? scientific(rounded.stripTrailingZeros(), shown - 1)
                : fixed(Math.max(0, shown - 1 - exponent));
    }

    /** With as many digits as it takes to be exact. */
    String hexadecimal() {
        return hexadecimal(FRACTION_DIGITS - Math.min(Long.numberOfTrailingZeros(significand()) / 4, FRACTION_DIGITS));
    }

    String hexadecimal(int places) {
        int kept = Math.min(places, FRACTION_DIGITS);
        // Exact, since a significand fits a double.
        long rounded = (long) Math.rint(Math.scalb((double) significand(), 4 * (kept - FRACTION_DIGITS)));
        String digits = Long.toHexString(rounded);
        int exponent = magnitude == 0 ? 0 : Math.max(Math.getExponent(magnitude), Double.MIN_EXPONENT);
        return withPoint("0".repeat(kept + 1 - digits.length()) + digits, places)
                + (exponent < 0 ? "p" : "p+")
                + exponent;
    }

    private long significand() {
        long fraction = Double.doubleToRawLongBits(magnitude) & ((1L << FRACTION_BITS) - 1);
        return magnitude < Double.MIN_NORMAL ? fraction : fraction | (1L << FRACTION_BITS);
    }

    private String scientific(BigDecimal rounded, int decimals) {
        int exponent = exponentOf(rounded);
        return withPoint(rounded.unscaledValue().toString(), decimals)
                + (exponent < 0 ? "e-" : "e+")
                + (Math.abs(exponent) < 10 ? "0" : "")
                + Math.abs(exponent);
    }

    /** Puts the point after the first digit, and fills up with zeros. */
    private String withPoint(String digits, int places) {
        return digits.charAt(0)
                + (places > 0 || alternate ? "." : "")
                + digits.substring(1)
                + "0".repeat(places + 1 - digits.length());
    }

    private BigDecimal rounded(int significant) {
        return new BigDecimal(magnitude).round(new MathContext(significant, RoundingMode.HALF_EVEN));
    }

    private static int exponentOf(BigDecimal value) {
        return value.precision() - value.scale() - 1;
    }
}

package jcuda.compat.ptx.internal.math;

import java.math.BigDecimal;

/** Arithmetic in any {@link Rounding} mode. */
public final class Directed {
    /** Above this, the error of a product or a quotient does not underflow. */
    private static final double SAFE = 0x1p-900;

    private Directed() {}

    public static float add(float a, float b, int mode) {
        return Rounding.toFloat(sumToOdd(a, b, mode), mode);
    }

    public static float mul(float a, float b, int mode) {
        return Rounding.toFloat((double) a * b, mode);
    }

    public static float fma(float a, float b, float c, int mode) {
        return Rounding.toFloat(sumToOdd((double) a * b, c, mode), mode);
    }

    /** A double has so many more digits that an inexact quotient or root never lands on a float. */
    public static float div(float a, float b, int mode) {
        return Rounding.toFloat((double) a / b, mode);
    }

    public static float sqrt(float a, int mode) {
        return Rounding.toFloat(Math.sqrt(a), mode);
    }

    /** For operands that stem from narrower types, whose sum cannot overflow. */
    public static double sumToOdd(double a, double b, int mode) {
        double sum = a + b;
        return sum == 0 ? zeroSum(a, b, mode) : Rounding.toOdd(sum, errorOfSum(a, b, sum));
    }

    public static double add(double a, double b, int mode) {
        double sum = a + b;
        if (sum == 0) {
            return zeroSum(a, b, mode);
        }
        boolean overflows = Double.isInfinite(sum) && Double.isFinite(a) && Double.isFinite(b);
        return Rounding.step(sum, overflows ? -sum : errorOfSum(a, b, sum), mode);
    }

    public static double mul(double a, double b, int mode) {
        double product = a * b;
        if (!isOrdinary(a) || !isOrdinary(b)) {
            return product;
        }
        return Rounding.step(product, Double.isInfinite(product) ? -product : excess(a, b, product), mode);
    }

    public static double fma(double a, double b, double c, int mode) {
        if (!isOrdinary(a) || !isOrdinary(b)) {
            return add(a * b, c, mode);
        }
        double nearest = Math.fma(a, b, c);
        if (!Double.isFinite(nearest)) {
            return Double.isFinite(c) ? Rounding.step(nearest, -nearest, mode) : nearest;
        }
        BigDecimal exact = new BigDecimal(a).multiply(new BigDecimal(b)).add(new BigDecimal(c));
        return exact.signum() == 0
                ? zeroSum(1, -1, mode)
                : Rounding.step(nearest, exact.compareTo(new BigDecimal(nearest)), mode);
    }

    public static double div(double a, double b, int mode) {
        double quotient = a / b;
        if (!isOrdinary(a) || !isOrdinary(b)) {
            return quotient;
        }
        double error = Double.isInfinite(quotient) ? -quotient : -excess(quotient, b, a) * Math.signum(b);
        return Rounding.step(quotient, error, mode);
    }

    public static double sqrt(double a, int mode) {
        double root = Math.sqrt(a);
        return isOrdinary(root) ? Rounding.step(root, -excess(root, root, a), mode) : root;
    }

    /** Has the sign of {@code a * b - near}, for a value near that product. */
    private static double excess(double a, double b, double near) {
        return Math.abs(near) > SAFE
                ? Math.fma(a, b, -near)
                : new BigDecimal(a).multiply(new BigDecimal(b)).compareTo(new BigDecimal(near));
    }

    /** It is NaN if the sum is not finite. */
    private static double errorOfSum(double a, double b, double sum) {
        return Math.abs(a) >= Math.abs(b) ? b - (sum - a) : a - (sum - b);
    }

    /** Values that cancel give a negative zero only when rounding down. */
    private static double zeroSum(double a, double b, int mode) {
        return mode == Rounding.DOWN ? -(-a - b) : a + b;
    }

    private static boolean isOrdinary(double value) {
        return value != 0 && Double.isFinite(value);
    }
}

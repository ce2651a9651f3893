package jcuda.compat.ptx.internal.math;

/** PTX's rounding modes. The JVM rounds only to the nearest, so the others step from there by the error's sign. */
public final class Rounding {
    public static final int NEAREST = 0;
    public static final int ZERO = 1;
    public static final int DOWN = 2;
    public static final int UP = 3;

    private Rounding() {}

    public static double toIntegral(double value, int mode) {
        if (mode == NEAREST) {
            return Math.rint(value);
        }
        return goesUp(value, mode) ? Math.ceil(value) : Math.floor(value);
    }

    /** Takes an exact value, or one that was {@linkplain #toOdd rounded to odd}. */
    public static float toFloat(double value, int mode) {
        float nearest = (float) value;
        if (mode == NEAREST) {
            return nearest;
        } else if (goesUp(nearest, mode)) {
            return value > nearest ? Math.nextUp(nearest) : nearest;
        }
        return value < nearest ? Math.nextDown(nearest) : nearest;
    }

    /** The error is the exact value less the nearest. Only its sign counts. */
    static double step(double nearest, double error, int mode) {
        if (mode == NEAREST) {
            return nearest;
        } else if (goesUp(nearest, mode)) {
            return error > 0 ? Math.nextUp(nearest) : nearest;
        }
        return error < 0 ? Math.nextDown(nearest) : nearest;
    }

    /** Of the two doubles around an inexact value, gives the odd one. Rounding that again is as good as once. */
    static double toOdd(double nearest, double error) {
        if ((Double.doubleToRawLongBits(nearest) & 1) != 0) {
            return nearest;
        }
        return error > 0 ? Math.nextUp(nearest) : error < 0 ? Math.nextDown(nearest) : nearest;
    }

    private static boolean goesUp(double value, int mode) {
        return mode == UP || (mode == ZERO && Double.doubleToRawLongBits(value) < 0);
    }
}

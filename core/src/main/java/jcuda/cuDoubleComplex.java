package jcuda;

/** A complex number in double precision. */
public class cuDoubleComplex {
    /** The real part. */
    public double x;

    /** The imaginary part. */
    public double y;

    // The natives of sibling libraries call this constructor.
    private cuDoubleComplex() {}

    /** Returns {@code r + i * sqrt(-1)}. */
    public static cuDoubleComplex cuCmplx(double r, double i) {
        cuDoubleComplex z = new cuDoubleComplex();
        z.x = r;
        z.y = i;
        return z;
    }

    /** Returns the real part. */
    public static double cuCreal(cuDoubleComplex z) {
        return z.x;
    }

    /** Returns the imaginary part. */
    public static double cuCimag(cuDoubleComplex z) {
        return z.y;
    }

    /** Returns the conjugate. */
    public static cuDoubleComplex cuConj(cuDoubleComplex z) {
        return cuCmplx(z.x, -z.y);
    }

    /** Returns the sum. */
    public static cuDoubleComplex cuCadd(cuDoubleComplex a, cuDoubleComplex b) {
        return cuCmplx(a.x + b.x, a.y + b.y);
    }

    /** Returns the product. */
    public static cuDoubleComplex cuCmul(cuDoubleComplex a, cuDoubleComplex b) {
        return cuCmplx(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
    }

    /** Returns the quotient. */
    public static cuDoubleComplex cuCdiv(cuDoubleComplex a, cuDoubleComplex b) {
        // Both numbers are scaled first, so that the square of the divisor cannot overflow.
        double scale = 1 / (Math.abs(b.x) + Math.abs(b.y));
        cuDoubleComplex divisor = b.times(scale);
        return cuCmul(a.times(scale), cuConj(divisor)).times(1 / cuCmul(divisor, cuConj(divisor)).x);
    }

    /** Returns the modulus. */
    public static double cuCabs(cuDoubleComplex z) {
        return Math.hypot(z.x, z.y);
    }

    @Override
    public String toString() {
        return "(" + x + "," + y + ")";
    }

    private cuDoubleComplex times(double factor) {
        return cuCmplx(x * factor, y * factor);
    }
}

package jcuda;

/** A complex number in single precision. */
public class cuComplex {
    /** The real part. */
    public float x;

    /** The imaginary part. */
    public float y;

    // The natives of sibling libraries call this constructor.
    private cuComplex() {}

    /** Returns {@code r + i * sqrt(-1)}. */
    public static cuComplex cuCmplx(float r, float i) {
        cuComplex z = new cuComplex();
        z.x = r;
        z.y = i;
        return z;
    }

    /** Returns the real part. */
    public static float cuCreal(cuComplex z) {
        return z.x;
    }

    /** Returns the imaginary part. */
    public static float cuCimag(cuComplex z) {
        return z.y;
    }

    /** Returns the conjugate. */
    public static cuComplex cuConj(cuComplex z) {
        return cuCmplx(z.x, -z.y);
    }

    /** Returns the sum. */
    public static cuComplex cuCadd(cuComplex a, cuComplex b) {
        return cuCmplx(a.x + b.x, a.y + b.y);
    }

    /** Returns the product. */
    public static cuComplex cuCmul(cuComplex a, cuComplex b) {
        return cuCmplx(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
    }

    /** Returns the quotient. */
    public static cuComplex cuCdiv(cuComplex a, cuComplex b) {
        // Both numbers are scaled first, so that the square of the divisor cannot overflow.
        float scale = 1 / (Math.abs(b.x) + Math.abs(b.y));
        cuComplex divisor = b.times(scale);
        return cuCmul(a.times(scale), cuConj(divisor)).times(1 / cuCmul(divisor, cuConj(divisor)).x);
    }

    /** Returns the modulus. */
    public static float cuCabs(cuComplex z) {
        return (float) Math.hypot(z.x, z.y);
    }

    @Override
    public String toString() {
        return "(" + x + "," + y + ")";
    }

    private cuComplex times(float factor) {
        return cuCmplx(x * factor, y * factor);
    }
}

package jcuda.compat.cpu.siblings.internal.call;

/** Real or complex numbers in double precision. Real ones have no imaginary part that an infinity could spoil. */
public final class Values {
    private final double[] re;
    private final double[] im;
    private final boolean complex;

    public Values(int count, boolean complex) {
        this.re = new double[count];
        this.im = new double[complex ? count : 0];
        this.complex = complex;
    }

    public static Values of(double real) {
        Values one = new Values(1, false);
        one.re[0] = real;
        return one;
    }

    public int size() {
        return re.length;
    }

    public boolean isComplex() {
        return complex;
    }

    public double re(int i) {
        return re[i];
    }

    public double im(int i) {
        return complex ? im[i] : 0;
    }

    public double abs(int i) {
        return complex ? Math.hypot(re[i], im[i]) : Math.abs(re[i]);
    }

    public boolean isZero(int i) {
        return re(i) == 0 && im(i) == 0;
    }

    public void set(int i, double real, double imaginary) {
        re[i] = real;
        if (complex) {
            im[i] = imaginary;
        }
    }

    public void set(int i, Values from, int j) {
        set(i, from.re(j), from.im(j));
    }

    /** Adds {@code a[j] * b[k]} to element i. */
    public void addProduct(int i, Values a, int j, Values b, int k) {
        if (complex) {
            set(i, re[i] + a.re(j) * b.re(k) - a.im(j) * b.im(k), im[i] + a.re(j) * b.im(k) + a.im(j) * b.re(k));
        } else {
            re[i] += a.re[j] * b.re[k];
        }
    }

    /** Divides element i by {@code divisors[j]}. */
    public void divide(int i, Values divisors, int j) {
        double c = divisors.re(j);
        double d = divisors.im(j);
        if (d == 0) {
            set(i, re(i) / c, im(i) / c);
        } else {
            set(i, (re(i) * c + im(i) * d) / (c * c + d * d), (im(i) * c - re(i) * d) / (c * c + d * d));
        }
    }

    /** The elements at these positions, and zero for a negative one. */
    public Values at(int[] positions) {
        Values chosen = new Values(positions.length, complex);
        for (int i = 0; i < positions.length; i++) {
            if (positions[i] >= 0) {
                chosen.set(i, this, positions[i]);
            }
        }
        return chosen;
    }

    public Values conjugate() {
        Values result = new Values(size(), complex);
        for (int i = 0; i < size(); i++) {
            result.set(i, re(i), -im(i));
        }
        return result;
    }

    public Values times(Values scalar) {
        return plus(scalar, of(0), this);
    }

    /** {@code alpha * this + beta * other}. If beta is zero, the other may hold anything. */
    public Values plus(Values alpha, Values beta, Values other) {
        Values result = new Values(size(), complex || alpha.complex);
        for (int i = 0; i < size(); i++) {
            result.addProduct(i, alpha, 0, this, i);
            if (!beta.isZero(0)) {
                result.addProduct(i, beta, 0, other, i);
            }
        }
        return result;
    }
}

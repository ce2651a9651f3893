package io.github.jcudacompat.cublas.conformance;

/** The numbers of the reference arithmetic. The real precisions use those with no imaginary part. */
record Complex(double re, double im) {
    static final Complex ZERO = real(0);
    static final Complex ONE = real(1);

    static Complex real(double value) {
        return new Complex(value, 0);
    }

    Complex plus(Complex other) {
        return new Complex(re + other.re, im + other.im);
    }

    Complex times(Complex other) {
        return new Complex(re * other.re - im * other.im, re * other.im + im * other.re);
    }

    Complex conjugate() {
        return new Complex(re, -im);
    }

    /** What BLAS takes as the magnitude of a number. */
    double taxicab() {
        return Math.abs(re) + Math.abs(im);
    }
}

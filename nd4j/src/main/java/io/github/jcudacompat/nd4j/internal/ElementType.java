package io.github.jcudacompat.nd4j.internal;

import java.nio.ByteBuffer;
import jcuda.Pointer;
import org.nd4j.linalg.api.buffer.DataBuffer;
import org.nd4j.linalg.api.complex.IComplexNumber;

/** The type of an array's elements. */
enum ElementType {
    FLOAT(Float.BYTES, 1),
    DOUBLE(Double.BYTES, 1),
    COMPLEX_FLOAT(Float.BYTES, 2),
    COMPLEX_DOUBLE(Double.BYTES, 2);

    /** The size of one real number. nd4j counts offsets and strides in those. */
    final int precision;

    /** How many real numbers an element has. */
    final int parts;

    ElementType(int precision, int parts) {
        this.precision = precision;
        this.parts = parts;
    }

    static ElementType of(DataBuffer data, boolean complex) {
        return switch (data.dataType()) {
            case FLOAT -> complex ? COMPLEX_FLOAT : FLOAT;
            case DOUBLE -> complex ? COMPLEX_DOUBLE : DOUBLE;
            default -> throw new IllegalArgumentException("BLAS and FFT take no array of " + data.dataType());
        };
    }

    int bytes() {
        return precision * parts;
    }

    /** Picks this type's variant of a routine. */
    <T> T choose(T forFloat, T forDouble, T forComplexFloat, T forComplexDouble) {
        return switch (this) {
            case FLOAT -> forFloat;
            case DOUBLE -> forDouble;
            case COMPLEX_FLOAT -> forComplexFloat;
            case COMPLEX_DOUBLE -> forComplexDouble;
        };
    }

    /** Reads the real number with this index. */
    double get(ByteBuffer numbers, int index) {
        return precision == Float.BYTES ? numbers.getFloat(index * precision) : numbers.getDouble(index * precision);
    }

    void put(ByteBuffer numbers, int index, double value) {
        if (precision == Float.BYTES) {
            numbers.putFloat(index * precision, (float) value);
        } else {
            numbers.putDouble(index * precision, value);
        }
    }

    /** A factor such as {@code alpha}. */
    record Scalar(double real, double imaginary) {
        static Scalar of(double real) {
            return new Scalar(real, 0);
        }

        static Scalar of(IComplexNumber number) {
            return new Scalar(
                    number.realComponent().doubleValue(),
                    number.imaginaryComponent().doubleValue());
        }

        boolean isZero() {
            return real == 0 && imaginary == 0;
        }

        Pointer as(ElementType type) {
            return type.precision == Float.BYTES
                    ? Pointer.to(new float[] {(float) real, (float) imaginary})
                    : Pointer.to(new double[] {real, imaginary});
        }
    }
}

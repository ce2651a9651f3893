package jcuda.compat.blas;

import static jcuda.compat.internal.link.Linkers.memory;

import jcuda.compat.Memory;

/** An element type that BLAS has, and how its scalars lie in memory. */
enum Precision {
    SINGLE,
    DOUBLE;

    /** Generics can be defeated, so each operand is checked. */
    static Precision of(Memory<?> operand, Memory<?> first) {
        Class<?> type = operand.arrayType();
        if (type != first.arrayType() || (type != float[].class && type != double[].class)) {
            throw new IllegalArgumentException("BLAS takes operands that are all float or all double, not the " + first
                    + (type == first.arrayType() ? "" : " and the " + operand));
        }
        return type == float[].class ? SINGLE : DOUBLE;
    }

    int bytes() {
        return this == SINGLE ? Float.BYTES : Double.BYTES;
    }

    long bitsOf(double value) {
        return this == SINGLE ? Float.floatToRawIntBits((float) value) : Double.doubleToRawLongBits(value);
    }

    double read(long address) {
        return this == SINGLE ? memory().getFloat(address) : memory().getDouble(address);
    }
}

package io.github.jcudacompat.conformance;

import java.util.Map;

/**
 * A type of PTX, as a register holds it.
 *
 * @param bits the width of one lane
 * @param fraction the bits after the binary point, or 0 unless it is a floating-point type
 */
record ValueType(String name, int bits, int lanes, int fraction) {
    private static final Map<String, Integer> FRACTIONS =
            Map.of("f16", 10, "bf16", 7, "f32", 23, "tf32", 23, "f64", 52);

    static final String NAMES = "pred|(?:[busf]|bf|tf)(?:8|16|32|64)(?:x2)?";

    static ValueType of(String name) {
        if (name.equals("pred")) {
            return new ValueType(name, 1, 1, 0);
        }
        String lane = name.replace("x2", "");
        int bits = Integer.parseInt(lane.replaceAll("\\D", ""));
        return new ValueType(name, bits, lane.equals(name) ? 1 : 2, FRACTIONS.getOrDefault(lane, 0));
    }

    boolean isPredicate() {
        return bits == 1;
    }

    boolean isFloat() {
        return fraction > 0;
    }

    /** The register's size. A byte lies in a register of 16 bits, as in compiled code. */
    int bytes() {
        return isPredicate() ? 1 : Math.max(2, bits * lanes / Byte.SIZE);
    }

    String registerType() {
        return isPredicate() || name.equals("f32") || name.equals("f64") ? name : "b" + bytes() * Byte.SIZE;
    }

    long mask() {
        return -1L >>> -bits;
    }

    long sign() {
        return 1L << bits - 1;
    }

    int bias() {
        return (1 << bits - fraction - 2) - 1;
    }

    long infinity() {
        return 2L * bias() + 1 << fraction;
    }

    long lane(long value, int index) {
        return value >>> index * bits & mask();
    }

    /** The distance from a floating-point lane to its neighbour away from zero. */
    double ulp(long lane) {
        int exponent = (int) ((lane & ~sign()) >>> fraction);
        return Math.scalb(1.0, Math.max(exponent, 1) - bias() - fraction);
    }

    double toDouble(long lane) {
        long magnitude = lane & ~sign();
        if (magnitude > infinity()) {
            return Double.NaN;
        }
        long one = 1L << fraction;
        long significand = magnitude < one ? magnitude : magnitude % one + one;
        double value = magnitude == infinity() ? Double.POSITIVE_INFINITY : significand * ulp(lane);
        return lane == magnitude ? value : -value;
    }

    String show(long value) {
        String hex = "0x" + Long.toHexString(value);
        return isFloat() && lanes == 1 ? hex + " (" + toDouble(value) + ")" : hex;
    }
}

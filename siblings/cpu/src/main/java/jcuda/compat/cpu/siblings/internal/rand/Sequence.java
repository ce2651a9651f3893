package jcuda.compat.cpu.siblings.internal.rand;

/** The numbers of one generator, from some offset on. Each method gives the next number in another form. */
interface Sequence {
    /** 32 random bits, or the 64 of a generator that has as many. */
    long bits();

    float uniformFloat();

    double uniformDouble();

    double normalFloat();

    double normalDouble();

    /** Prepares a call that wants that many numbers. */
    default void begin(long count) {}

    static float toFloat(int bits) {
        return Integer.toUnsignedLong(bits) * 0x1p-32f + 0x1p-33f;
    }

    static double toDouble(int low, int high) {
        return (Integer.toUnsignedLong(low) ^ (Integer.toUnsignedLong(high) << 21)) * 0x1p-53 + 0x1p-54;
    }

    /** One of the two normal numbers that Box and Muller make of two uniform ones. */
    static double normal(double radial, double angular, boolean second) {
        double angle = 2 * Math.PI * angular;
        return Math.sqrt(-2 * Math.log(radial)) * (second ? Math.cos(angle) : Math.sin(angle));
    }
}

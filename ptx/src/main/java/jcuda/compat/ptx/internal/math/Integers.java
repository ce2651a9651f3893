package jcuda.compat.ptx.internal.math;

/** Integer arithmetic. A flag is 0 or 1. PTX leaves a division by zero open, and these give a GPU's all ones. */
public final class Integers {
    private Integers() {}

    public static int div(int a, int b, int signed) {
        return b == 0 ? -1 : signed != 0 ? a / b : (int) (Integer.toUnsignedLong(a) / Integer.toUnsignedLong(b));
    }

    public static long div(long a, long b, int signed) {
        return b == 0 ? -1 : signed != 0 ? a / b : Long.divideUnsigned(a, b);
    }

    public static int rem(int a, int b, int signed) {
        return b == 0 ? -1 : signed != 0 ? a % b : (int) (Integer.toUnsignedLong(a) % Integer.toUnsignedLong(b));
    }

    public static long rem(long a, long b, int signed) {
        return b == 0 ? -1 : signed != 0 ? a % b : Long.remainderUnsigned(a, b);
    }

    public static long multiplyHigh(long a, long b, int signed) {
        long high = Math.multiplyHigh(a, b);
        return signed != 0 ? high : high + (a >> 63 & b) + (b >> 63 & a);
    }

    /** Whether the addition that gave this sum, with or without a carry coming in, had one going out. */
    public static int carry(int a, int b, int sum) {
        return ((a & b) | ((a | b) & ~sum)) >>> 31;
    }

    public static int carry(long a, long b, long sum) {
        return (int) (((a & b) | ((a | b) & ~sum)) >>> 63);
    }

    public static int saturate(long value) {
        return (int) Math.max(Integer.MIN_VALUE, Math.min(value, Integer.MAX_VALUE));
    }

    /** {@code dp4a} and {@code dp2a}, without the addend. The second operand has bytes. */
    public static int dot(int a, int signedA, int b, int signedB, int count) {
        int sum = 0;
        for (int i = 0; i < count; i++) {
            sum += element(a, i, Integer.SIZE / count, signedA) * element(b, i, Byte.SIZE, signedB);
        }
        return sum;
    }

    /** {@code vabsdiff2} and {@code vabsdiff4}: the differences side by side, or their sum. */
    public static int differences(int a, int signedA, int b, int signedB, int bits, int summed) {
        int result = 0;
        for (int i = 0; i < Integer.SIZE / bits; i++) {
            int difference = Math.abs(element(a, i, bits, signedA) - element(b, i, bits, signedB));
            result += summed != 0 ? difference : (difference & ((1 << bits) - 1)) << (i * bits);
        }
        return result;
    }

    private static int element(int packed, int index, int bits, int signed) {
        int top = packed << (Integer.SIZE - (index + 1) * bits);
        return signed != 0 ? top >> (Integer.SIZE - bits) : top >>> (Integer.SIZE - bits);
    }
}

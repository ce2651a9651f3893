package jcuda.compat.cpu.siblings.internal.call;

import static jcuda.compat.internal.link.Linkers.memory;

import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.function.ObjIntConsumer;
import jcuda.compat.internal.arguments.ArrayArguments;

/** The ways in which memory holds a real number, or one part of a complex one. */
enum Encoding {
    DOUBLE,
    FLOAT,
    HALF,
    BFLOAT16,
    INT,
    BYTE;

    private static final int SIGN_BIT = 0x8000;

    double[] read(long storage, int count) {
        IntToDoubleFunction number = switch (this) {
            case DOUBLE -> {
                double[] doubles = ArrayArguments.refill(storage, null, new double[count]);
                yield i -> doubles[i];
            }
            case FLOAT -> {
                float[] floats = ArrayArguments.refill(storage, null, new float[count]);
                yield i -> floats[i];
            }
            case HALF, BFLOAT16 -> {
                short[] shorts = ArrayArguments.refill(storage, null, new short[count]);
                yield i -> widened(shorts[i]);
            }
            case INT -> i -> memory().getInt(storage + (long) i * Integer.BYTES);
            case BYTE -> i -> memory().getByte(storage + i);
        };
        double[] numbers = new double[count];
        Arrays.setAll(numbers, number);
        return numbers;
    }

    /** Rounds to the nearest number, and lets integers wrap around. */
    void write(long storage, double[] numbers) {
        Object encoded = switch (this) {
            case DOUBLE -> numbers;
            case FLOAT -> filled(new float[numbers.length], (floats, i) -> floats[i] = (float) numbers[i]);
            case HALF, BFLOAT16 -> filled(new short[numbers.length], (shorts, i) -> shorts[i] = narrowed(numbers[i]));
            case INT -> filled(new int[numbers.length], (ints, i) -> ints[i] = (int) (long) numbers[i]);
            case BYTE -> filled(new byte[numbers.length], (bytes, i) -> bytes[i] = (byte) (long) numbers[i]);
        };
        ArrayArguments.write("the CPU back end", "values", encoded, numbers.length, storage);
    }

    private static <A> A filled(A array, ObjIntConsumer<A> element) {
        for (int i = 0, length = Array.getLength(array); i < length; i++) {
            element.accept(array, i);
        }
        return array;
    }

    private double widened(short bits) {
        int magnitude = bits & (SIGN_BIT - 1);
        int steps = Math.max((magnitude >> fractionBits()) - 1, 0);
        double finite =
                Math.scalb((double) (magnitude - (steps << fractionBits())), leastExponent() + steps - fractionBits());
        double value =
                magnitude < infinity() ? finite : magnitude == infinity() ? Double.POSITIVE_INFINITY : Double.NaN;
        return bits < 0 ? -value : value;
    }

    /** A fraction that rounds up to the next power of two carries into the exponent, and at last into infinity. */
    private short narrowed(double value) {
        if (Double.isNaN(value)) {
            return SIGN_BIT - 1;
        }
        int exponent = Math.max(Math.getExponent(value), leastExponent());
        double significand = Math.rint(Math.scalb(Math.abs(value), fractionBits() - exponent));
        int magnitude = (int) Math.min(((exponent - leastExponent()) << fractionBits()) + significand, infinity());
        return (short) (Math.copySign(1, value) < 0 ? SIGN_BIT | magnitude : magnitude);
    }

    private int fractionBits() {
        return this == HALF ? 10 : 7;
    }

    /** That of the smallest normal number. */
    private int leastExponent() {
        return this == HALF ? -14 : Float.MIN_EXPONENT;
    }

    private int infinity() {
        return SIGN_BIT - (1 << fractionBits());
    }
}

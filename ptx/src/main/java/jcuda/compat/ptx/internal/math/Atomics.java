package jcuda.compat.ptx.internal.math;

import jcuda.compat.ptx.internal.ir.Site;
import jcuda.compat.ptx.internal.syntax.Type;

/** What an atomic operation or a warp's reduction makes of two values, which are bits extended with zeros. */
public final class Atomics {
    private Atomics() {}

    /**
     * Returns the new value, with any bits above its size.
     *
     * @param flushes whether a float's subnormals count as zero, as they do in global memory
     */
    public static long apply(Site.Atomic atomic, long old, long operand, long replacement, boolean flushes) {
        Type type = atomic.type();
        return switch (atomic.operation()) {
            case ADD -> type.isFloat() ? addReals(type, old, operand, flushes) : old + operand;
            case MIN -> isLess(type, operand, old) ? operand : old;
            case MAX -> isLess(type, old, operand) ? operand : old;
            case INC -> old >= operand ? 0 : old + 1;
            case DEC -> old == 0 || old > operand ? operand : old - 1;
            case AND -> old & operand;
            case OR -> old | operand;
            case XOR -> old ^ operand;
            case EXCH -> operand;
            case CAS -> old == operand ? replacement : old;
        };
    }

    private static boolean isLess(Type type, long a, long b) {
        int unused = Long.SIZE - type.bits();
        return type.isSigned() ? a << unused < b << unused : Long.compareUnsigned(a, b) < 0;
    }

    private static long addReals(Type type, long a, long b, boolean flushes) {
        if (type == Type.F64) {
            return Double.doubleToRawLongBits(Double.longBitsToDouble(a) + Double.longBitsToDouble(b));
        } else if (type == Type.F32) {
            float x = Float.intBitsToFloat((int) a);
            float y = Float.intBitsToFloat((int) b);
            return Float.floatToRawIntBits(flushes ? Reals.flush(Reals.flush(x) + Reals.flush(y)) : x + y);
        } else if (type.isPair()) {
            return addReals(type.element(), a >>> Short.SIZE, b >>> Short.SIZE, false) << Short.SIZE
                    | addReals(type.element(), a, b, false);
        }
        int fraction = Halves.fractionBitsOf(type);
        double sum = Directed.sumToOdd(
                Halves.toFloat((int) a, fraction), Halves.toFloat((int) b, fraction), Rounding.NEAREST);
        return Halves.fromDouble(sum, fraction, Rounding.NEAREST);
    }
}

package jcuda.compat.ptx.internal.syntax;

import java.util.List;

/** An operand as it was written. */
public sealed interface Operand {
    /** A register, a variable, a function or a label. Only an address may have an offset. */
    record Name(String text, long offset) implements Operand {}

    /**
     * A number.
     *
     * @param type {@code S64}, {@code F32} or {@code F64}
     */
    record Literal(long bits, Type type) implements Operand {
        public double value() {
            return switch (type) {
                case F32 -> Float.intBitsToFloat((int) bits);
                case F64 -> Double.longBitsToDouble(bits);
                default -> (double) bits;
            };
        }

        /** Its bits as an operand of that type. */
        public long bitsAs(Type wanted) {
            if (type == wanted || (type == Type.S64 && !wanted.isFloat())) {
                return bits;
            }
            return wanted.bits() == Double.SIZE
                    ? Double.doubleToRawLongBits(value())
                    : type == Type.F32 ? bits : Float.floatToRawIntBits((float) value());
        }
    }

    /** {@code !p} */
    record Negated(Name predicate) implements Operand {}

    /** {@code p|q} */
    record Pair(Operand first, Operand second) implements Operand {}

    /** What stands in braces, or for a call in parentheses. */
    record Tuple(List<Operand> elements) implements Operand {}

    /** What stands in brackets. Only the instructions of textures have more than one part. */
    record Memory(List<Operand> parts) implements Operand {}
}

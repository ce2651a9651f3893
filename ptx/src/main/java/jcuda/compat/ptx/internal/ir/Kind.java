package jcuda.compat.ptx.internal.ir;

import jcuda.compat.ptx.internal.syntax.Type;

/** A type of the JVM. A predicate is an int that is 0 or 1. */
public enum Kind {
    INT,
    LONG,
    FLOAT,
    DOUBLE,
    VOID;

    /** A half travels as its bits. */
    public static Kind of(Type type) {
        return switch (type) {
            case F32 -> FLOAT;
            case F64 -> DOUBLE;
            default -> ofBits(type.bits());
        };
    }

    public static Kind ofBits(int bits) {
        return bits > Integer.SIZE ? LONG : INT;
    }

    public boolean isWide() {
        return this == LONG || this == DOUBLE;
    }

    public boolean isFloat() {
        return this == FLOAT || this == DOUBLE;
    }

    /** The integer of its size. */
    public Kind asBits() {
        return isWide() ? LONG : INT;
    }

    /** This kind's form of an opcode for ints. The JVM numbers the forms in the order of these constants. */
    @SuppressWarnings("EnumOrdinal")
    public int opcode(int forInts) {
        return forInts + ordinal();
    }
}

package jcuda.compat.ptx.internal.ir;

/** A register of a function. The bits of an int above the register's size have no meaning. */
public final class Register {
    private final int number;
    private final int bits;
    private Kind kind;

    public Register(int number, int bits) {
        this.number = number;
        this.bits = bits;
        this.kind = Kind.ofBits(bits);
    }

    public int number() {
        return number;
    }

    public int bits() {
        return bits;
    }

    /** The type of the local variable that holds it. */
    public Kind kind() {
        return kind;
    }

    /** Newer compilers declare all registers as bits. One that is ever a float is best kept as one. */
    public void noteUseAs(Kind used) {
        kind = used.isFloat() ? used : kind;
    }
}

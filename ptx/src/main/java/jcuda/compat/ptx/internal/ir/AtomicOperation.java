package jcuda.compat.ptx.internal.ir;

/** An operation of {@code atom}, {@code red} or {@code redux}, by its name in PTX. */
public enum AtomicOperation {
    ADD,
    MIN,
    MAX,
    INC,
    DEC,
    AND,
    OR,
    XOR,
    EXCH,
    CAS
}

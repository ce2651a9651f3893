package jcuda.compat.ptx.internal.ir;

/** A place through which a thread hands a value to a {@link Stop}, or gets one from it. */
public enum Slot {
    /** What is shuffled, counted or compared, and then the result. For an indirect call, the function's address. */
    VALUE,
    /** A shuffle's lane, or a barrier's number. Afterwards, the predicate that some operations also give. */
    SELECTOR,
    /** A shuffle's bounds, or a barrier's number of threads. */
    LIMIT,
    /** The lanes that take part. */
    MASK
}

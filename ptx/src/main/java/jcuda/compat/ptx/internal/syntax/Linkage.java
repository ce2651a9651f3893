package jcuda.compat.ptx.internal.syntax;

/** How a name is shared between the units of a module. */
public enum Linkage {
    PRIVATE,
    VISIBLE,
    /** Another unit may define it too. */
    WEAK,
    /** Another unit defines it. */
    EXTERN
}

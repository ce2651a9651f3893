package jcuda.compat.ptx.internal.syntax;

/** Something that has a name in PTX. Two symbols are equal only if they are the same object. */
public sealed interface Symbol permits Variable, Routine, Target, TargetList {
    String name();

    default Linkage linkage() {
        return Linkage.PRIVATE;
    }
}

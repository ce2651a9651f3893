package jcuda.compat.ptx.internal.lowering;

import static jcuda.compat.ptx.internal.syntax.Type.B16;
import static jcuda.compat.ptx.internal.syntax.Type.B32;
import static jcuda.compat.ptx.internal.syntax.Type.B64;
import static jcuda.compat.ptx.internal.syntax.Type.S16;
import static jcuda.compat.ptx.internal.syntax.Type.S32;
import static jcuda.compat.ptx.internal.syntax.Type.S64;
import static jcuda.compat.ptx.internal.syntax.Type.U16;
import static jcuda.compat.ptx.internal.syntax.Type.U32;
import static jcuda.compat.ptx.internal.syntax.Type.U64;

import java.util.HashSet;
import java.util.Set;
import jcuda.compat.ptx.internal.syntax.Type;

/** The sets of types that instructions take. */
final class Types {
    static final Set<Type> BITS = Set.of(B16, B32, B64);
    static final Set<Type> WORD_BITS = Set.of(B32, B64);
    static final Set<Type> INTEGERS = Set.of(U16, U32, U64, S16, S32, S64);
    static final Set<Type> WORD_INTEGERS = Set.of(U32, U64, S32, S64);
    static final Set<Type> INTS = Set.of(U32, S32);
    static final Set<Type> REALS = Set.of(Type.F32, Type.F64);
    static final Set<Type> HALVES = Set.of(Type.F16, Type.BF16, Type.F16X2, Type.BF16X2);
    static final Set<Type> BYTES = Set.of(Type.U8, Type.S8);
    static final Set<Type> LOGICAL = union(BITS, Set.of(Type.PRED));
    static final Set<Type> PACKED_INTEGERS = union(INTEGERS, Set.of(Type.U16X2, Type.S16X2));
    static final Set<Type> SHIFTED = union(BITS, INTEGERS);
    static final Set<Type> VALUES = union(SHIFTED, REALS);
    static final Set<Type> COMPARED = union(VALUES, HALVES);
    static final Set<Type> MOVED = union(VALUES, Set.of(Type.PRED));
    static final Set<Type> STORED = union(union(VALUES, BYTES), Set.of(Type.B8));
    static final Set<Type> CONVERTED = union(union(union(INTEGERS, BYTES), union(REALS, HALVES)), Set.of(Type.TF32));

    private Types() {}

    private static Set<Type> union(Set<Type> first, Set<Type> second) {
        Set<Type> both = new HashSet<>(first);
        both.addAll(second);
        return Set.copyOf(both);
    }
}

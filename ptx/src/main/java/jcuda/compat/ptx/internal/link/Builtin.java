package jcuda.compat.ptx.internal.link;

import jcuda.compat.ptx.internal.syntax.Routine;
import org.jspecify.annotations.Nullable;

/** A function that CUDA supplies to every module. */
public enum Builtin {
    VPRINTF("vprintf", 2),
    MALLOC("malloc", 1),
    FREE("free", 1),
    ASSERT_FAIL("__assertfail", 5);

    private final String symbol;
    private final int parameters;

    Builtin(String symbol, int parameters) {
        this.symbol = symbol;
        this.parameters = parameters;
    }

    public static @Nullable Builtin of(Routine routine) {
        for (Builtin builtin : values()) {
            if (!routine.isDefined()
                    && builtin.symbol.equals(routine.name())
                    && builtin.parameters == routine.header().parameters().size()) {
                return builtin;
            }
        }
        return null;
    }
}

package jcuda.compat.ptx.internal.ir;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import jcuda.compat.ptx.internal.syntax.Routine;
import jcuda.compat.ptx.internal.syntax.Symbol;
import jcuda.compat.ptx.internal.syntax.Variable;
import org.jspecify.annotations.Nullable;

/**
 * A function, ready to be compiled.
 *
 * @param results the variables in local memory that a call copies out, and {@code parameters} those that it fills
 * @param offsets those of its variables in local memory from the start of its frame, and of a kernel's parameters
 * @param symbols the functions and the variables outside its frame that it names
 * @param pointedTo the functions whose addresses it takes
 * @param unsupported why it cannot run, in which case it has no statements
 */
public record Code(
        Routine routine,
        List<Statement> statements,
        List<Register> registers,
        List<Site> sites,
        List<Variable> results,
        List<Variable> parameters,
        Map<Variable, Integer> offsets,
        int frameBytes,
        Set<Symbol> symbols,
        Set<Routine> pointedTo,
        boolean callsIndirectly,
        @Nullable String unsupported) {
    public int offsetOf(Variable variable) {
        return Objects.requireNonNull(offsets.get(variable));
    }
}

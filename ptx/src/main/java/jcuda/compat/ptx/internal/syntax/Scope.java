package jcuda.compat.ptx.internal.syntax;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jcuda.compat.ptx.internal.source.PtxException;
import org.jspecify.annotations.Nullable;

/** The names of a unit, or of a pair of braces. */
public final class Scope {
    /** A declaration such as {@code %r<100>}, which takes no room for each of its registers. */
    private record Run(Variable variable, long count) {}

    private static final int MAX_DIGITS = 10;

    private final @Nullable Scope outer;
    private final Map<String, Symbol> symbols = new HashMap<>();
    private final Map<String, Run> runs = new HashMap<>();

    Scope(@Nullable Scope outer) {
        this.outer = outer;
    }

    /** For a register of a run, it gives the run's declaration. */
    public @Nullable Symbol find(String name) {
        for (Scope scope = this; scope != null; scope = scope.outer) {
            Symbol found = scope.symbols.get(name);
            found = found == null && !scope.runs.isEmpty() ? scope.runWith(name) : found;
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    /** The variables that its unit defines in constant memory. */
    public List<Variable> constants() {
        if (outer != null) {
            return outer.constants();
        }
        return symbols.values().stream()
                .filter(Variable.class::isInstance)
                .map(Variable.class::cast)
                .filter(variable -> variable.space() == Space.CONST && variable.linkage() != Linkage.EXTERN)
                .sorted(Comparator.comparing(Variable::name))
                .toList();
    }

    /** A definition replaces a declaration that was {@code .extern}. */
    void add(Symbol symbol, int line) {
        Symbol before = symbols.put(symbol.name(), symbol);
        if (before != null && !(before instanceof Variable declared && declared.linkage() == Linkage.EXTERN)) {
            throw PtxException.at(line, "the name " + symbol.name() + " is defined twice");
        }
    }

    void addRun(Variable variable, long count) {
        runs.put(variable.name(), new Run(variable, count));
    }

    private @Nullable Variable runWith(String name) {
        int first = Math.max(1, name.length() - MAX_DIGITS);
        for (int digits = name.length() - 1; digits >= first && Character.isDigit(name.charAt(digits)); digits--) {
            Run run = runs.get(name.substring(0, digits));
            if (run != null && Long.parseLong(name, digits, name.length(), 10) < run.count()) {
                return run.variable();
            }
        }
        return null;
    }
}

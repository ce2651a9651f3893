package jcuda.compat.ptx.internal.link;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import jcuda.compat.ptx.internal.ir.Code;
import jcuda.compat.ptx.internal.source.PtxException;
import jcuda.compat.ptx.internal.syntax.Linkage;
import jcuda.compat.ptx.internal.syntax.Routine;
import jcuda.compat.ptx.internal.syntax.Space;
import jcuda.compat.ptx.internal.syntax.Symbol;
import jcuda.compat.ptx.internal.syntax.Variable;

/** What one kernel can use of its module: its callees and variables, and the layout of its shared memory. */
public final class Reach {
    private static final int MAX_STATIC_SHARED_BYTES = 48 << 10;
    private static final int DYNAMIC_ALIGNMENT = 16;

    private final List<Code> functions = new ArrayList<>();
    private final Set<Symbol> seen = new LinkedHashSet<>();
    private final Map<Variable, Integer> sharedOffsets = new HashMap<>();
    private final Set<Builtin> builtins = new HashSet<>();
    private final int staticSharedBytes;
    private int dynamicSharedStart;

    public Reach(Symbols symbols, Code kernel) {
        functions.add(kernel);
        seen.add(kernel.routine());
        for (int i = 0; i < functions.size(); i++) {
            Code code = functions.get(i);
            if (code.unsupported() == null) {
                code.symbols().forEach(symbol -> add(symbols, symbol));
                symbols.pointedTo().forEach(code.callsIndirectly() ? routine -> add(symbols, routine) : routine -> {});
            }
        }
        long bytes = 0;
        for (Variable variable : shared(false)) {
            long offset = variable.alignedFrom(bytes);
            bytes = offset + variable.bytes();
            if (bytes > MAX_STATIC_SHARED_BYTES) {
                throw PtxException.at(
                        variable.line(), kernel.routine().name() + " has more than 48 KiB of static shared memory");
            }
            sharedOffsets.put(variable, (int) offset);
        }
        staticSharedBytes = (int) bytes;
        dynamicSharedStart = (staticSharedBytes + DYNAMIC_ALIGNMENT - 1) & -DYNAMIC_ALIGNMENT;
        shared(true).forEach(variable -> dynamicSharedStart = (int) variable.alignedFrom(dynamicSharedStart));
    }

    /** The kernel is the first. */
    public List<Code> functions() {
        return functions;
    }

    public boolean uses(Builtin builtin) {
        return builtins.contains(builtin);
    }

    public int staticSharedBytes() {
        return staticSharedBytes;
    }

    /** The bytes of a block's shared memory in a launch. */
    public int sharedBytesWith(int dynamicBytes) {
        return dynamicBytes == 0 ? staticSharedBytes : dynamicSharedStart + dynamicBytes;
    }

    public int sharedOffsetOf(Variable variable) {
        return sharedOffsets.getOrDefault(variable, dynamicSharedStart);
    }

    private void add(Symbols symbols, Symbol symbol) {
        Symbol definition = symbols.definitionOf(symbol);
        if (seen.add(definition)
                && definition instanceof Routine routine
                && !routine.header().isKernel()) {
            Code code = symbols.codeOf(routine);
            if (code == null) {
                builtins.add(Objects.requireNonNull(Builtin.of(routine)));
            } else {
                functions.add(code);
            }
        }
    }

    private List<Variable> shared(boolean dynamic) {
        List<Variable> variables = new ArrayList<>();
        for (Symbol symbol : seen) {
            if (symbol instanceof Variable variable
                    && variable.space() == Space.SHARED
                    && dynamic == (variable.linkage() == Linkage.EXTERN)) {
                variables.add(variable);
            }
        }
        variables.sort(Comparator.comparingInt(Variable::line));
        return variables;
    }
}

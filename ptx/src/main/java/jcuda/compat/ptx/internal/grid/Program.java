package jcuda.compat.ptx.internal.grid;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import jcuda.compat.ptx.internal.flow.Flow;
import jcuda.compat.ptx.internal.ir.Code;
import jcuda.compat.ptx.internal.ir.Expression;
import jcuda.compat.ptx.internal.ir.Site;
import jcuda.compat.ptx.internal.link.Reach;
import jcuda.compat.ptx.internal.link.Symbols;
import jcuda.compat.ptx.internal.syntax.Routine;
import jcuda.compat.ptx.internal.syntax.Space;
import jcuda.compat.ptx.internal.syntax.Symbol;
import jcuda.compat.ptx.internal.syntax.Variable;
import org.jspecify.annotations.Nullable;

/** A kernel with its callees, analysed. */
public final class Program {
    private final Symbols symbols;
    private final Reach reach;
    private final SegmentCompiler compiler;
    private final Map<Routine, Subprogram> functions = new LinkedHashMap<>();
    private final Map<Long, Routine> byAddress = new HashMap<>();
    private final Map<Expression, Integer> originNumbers = new HashMap<>();
    private final List<Expression> origins = new ArrayList<>();
    private final Subprogram kernel;
    private final Site[] sites;
    private final BitSet observingSites = new BitSet();
    private final boolean mayWait;

    public Program(Symbols symbols, Reach reach, SegmentCompiler compiler) {
        this.symbols = symbols;
        this.reach = reach;
        this.compiler = compiler;
        Flow.Callees callees =
                Flow.Callees.of(reach.functions().subList(1, reach.functions().size()));
        List<Site> all = new ArrayList<>();
        boolean yields = false;
        for (Code code : reach.functions()) {
            Flow flow = new Flow(code, callees);
            functions.put(code.routine(), new Subprogram(this, code, flow, all.size()));
            yields |= flow.yields();
            for (Site site : code.sites()) {
                observingSites.set(all.size(), flow.observes(site));
                all.add(site);
            }
        }
        symbols.pointedTo().forEach(routine -> byAddress.put(symbols.addressOf(routine), routine));
        kernel = Objects.requireNonNull(functions.get(reach.functions().get(0).routine()));
        sites = all.toArray(Site[]::new);
        mayWait = yields;
    }

    public boolean mayWait() {
        return mayWait;
    }

    public Collection<Subprogram> functions() {
        return functions.values();
    }

    /** That of a function, or of a variable outside local memory in its own state space. */
    public long addressOf(Symbol symbol) {
        return symbols.definitionOf(symbol) instanceof Variable variable && variable.space() == Space.SHARED
                ? reach.sharedOffsetOf(variable)
                : symbols.addressOf(symbol);
    }

    /** Numbers the parameters and variables that addresses stem from, for {@link BlockMemory#origin}. */
    public synchronized int numberOf(Expression origin) {
        return originNumbers.computeIfAbsent(origin, absent -> {
            origins.add(origin);
            return origins.size() - 1;
        });
    }

    synchronized long addressOfOrigin(int number, int[] parameters) {
        Expression origin = origins.get(number);
        return origin instanceof Expression.Parameter parameter
                ? Words.read(parameters, parameter.offset(), Long.BYTES)
                : addressOf(((Expression.AddressOf) origin).symbol());
    }

    SegmentCompiler compiler() {
        return compiler;
    }

    Subprogram kernel() {
        return kernel;
    }

    String name() {
        return kernel.code().routine().name();
    }

    Reach reach() {
        return reach;
    }

    /** Those of all its functions. */
    Site[] sites() {
        return sites;
    }

    BitSet observingSites() {
        return observingSites;
    }

    /** Null for a {@link Builtin}. */
    @Nullable
    Subprogram functionOf(Routine routine) {
        return functions.get(symbols.definitionOf(routine));
    }

    @Nullable
    Routine routineAt(long address) {
        return byAddress.get(address);
    }
}

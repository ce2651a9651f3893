package jcuda.compat.ptx.internal.lowering;

import static jcuda.compat.ptx.internal.ir.Expressions.constant;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import jcuda.compat.ptx.internal.ir.Code;
import jcuda.compat.ptx.internal.ir.Expression;
import jcuda.compat.ptx.internal.ir.Register;
import jcuda.compat.ptx.internal.ir.Site;
import jcuda.compat.ptx.internal.ir.Statement;
import jcuda.compat.ptx.internal.ir.Stop;
import jcuda.compat.ptx.internal.source.PtxException;
import jcuda.compat.ptx.internal.syntax.Routine;
import jcuda.compat.ptx.internal.syntax.Space;
import jcuda.compat.ptx.internal.syntax.Symbol;
import jcuda.compat.ptx.internal.syntax.Target;
import jcuda.compat.ptx.internal.syntax.Variable;
import org.jspecify.annotations.Nullable;

/** Collects what the instructions of one function become. */
final class CodeBuilder {
    /** CUDA allows a thread 512 KiB. Here the values of calls come on top. */
    private static final int MAX_FRAME_BYTES = 1 << 20;

    private static final int MAX_PARAMETER_BYTES = 32_764;
    private static final int FRAME_ALIGNMENT = 16;

    /** The accesses to memory that others can see, since the lanes of a warp last caught up with each other. */
    private enum Accesses {
        NONE,
        VOLATILE_READS,
        ANY
    }

    private final Routine routine;
    private final List<Statement> statements = new ArrayList<>();
    private final List<Register> registers = new ArrayList<>();
    private final Map<Variable, Map<String, Register>> declared = new HashMap<>();
    private final List<Site> sites = new ArrayList<>();
    private final Map<Variable, Integer> offsets = new HashMap<>();
    private final Set<Variable> kernelParameters = new HashSet<>();
    private final Set<Symbol> symbols = new LinkedHashSet<>();
    private final Set<Routine> pointedTo = new LinkedHashSet<>();
    private final Target end = new Target("");
    private final Register carry = temporary(Integer.SIZE);
    private int frameBytes;
    private boolean callsIndirectly;
    private Accesses accesses = Accesses.ANY;

    CodeBuilder(Routine routine) {
        this.routine = routine;
        long bytes = 0;
        for (Variable parameter : isKernel() ? routine.header().parameters() : List.<Variable>of()) {
            long offset = parameter.alignedFrom(bytes);
            bytes = offset + parameter.bytes();
            if (parameter.space() != Space.PARAM || bytes > MAX_PARAMETER_BYTES) {
                throw PtxException.at(
                        parameter.line(), "a kernel has at most " + MAX_PARAMETER_BYTES + " bytes, all of .param");
            }
            offsets.put(parameter, (int) offset);
            kernelParameters.add(parameter);
        }
    }

    boolean isKernel() {
        return routine.header().isKernel();
    }

    /** Where {@code ret} goes. */
    Target end() {
        return end;
    }

    Register carry() {
        return carry;
    }

    Register temporary(int bits) {
        Register register = new Register(registers.size(), bits);
        registers.add(register);
        return register;
    }

    /** The name picks one of a run, or an element of a vector. */
    Register register(Variable declaration, String name) {
        return declared.computeIfAbsent(declaration, absent -> new HashMap<>())
                .computeIfAbsent(
                        name, absent -> temporary(declaration.layout().type().bits()));
    }

    void add(Statement statement) {
        statements.add(statement);
        if (statement instanceof Statement.Mark || statement instanceof Statement.Pause) {
            accesses = Accesses.ANY;
        }
    }

    void assign(Register register, Expression value) {
        register.noteUseAs(value.kind());
        add(new Statement.Assign(register, value));
    }

    /** Computes a value now, so that it can be read several times, and after its operands have changed. */
    Expression keep(Expression value) {
        Register register = temporary(value.kind().isWide() ? Long.SIZE : Integer.SIZE);
        assign(register, value);
        return new Expression.Read(register, value.kind());
    }

    void pause(Stop stop) {
        if (stop instanceof Stop.Call call) {
            callsIndirectly |= call.callee() == null;
            Optional.ofNullable(call.callee()).ifPresent(symbols::add);
        }
        add(new Statement.Pause(stop));
    }

    void keepInStep() {
        pause(Stop.Plain.LOCKSTEP);
        accesses = Accesses.NONE;
    }

    /**
     * Old code shares data within a warp through volatile memory alone. That is right if no lane gets a volatile access
     * ahead of another, except from one read to the next.
     */
    void beforeAccess(Site.Order order, boolean writes) {
        if (order == Site.Order.VOLATILE && (writes ? accesses != Accesses.NONE : accesses == Accesses.ANY)) {
            keepInStep();
        }
        accesses = order == Site.Order.VOLATILE && !writes ? Accesses.VOLATILE_READS : Accesses.ANY;
    }

    Site site(IntFunction<Site> numbered) {
        Site site = numbered.apply(sites.size());
        sites.add(site);
        return site;
    }

    /** The space in which a variable really lies. */
    Space spaceOf(Variable variable) {
        return variable.space() == Space.PARAM && !kernelParameters.contains(variable) ? Space.LOCAL : variable.space();
    }

    Expression addressOf(Symbol symbol) {
        if (symbol instanceof Variable variable && spaceOf(variable) == Space.PARAM) {
            return constant((long) offsetOf(variable));
        } else if (symbol instanceof Variable variable && spaceOf(variable) == Space.LOCAL) {
            offsetOf(variable);
        } else {
            symbols.add(symbol);
            if (symbol instanceof Routine function) {
                pointedTo.add(function);
            }
        }
        return new Expression.AddressOf(symbol);
    }

    /** Gives a variable its place in the frame, if it has none. Calls copy whole words. */
    int offsetOf(Variable variable) {
        Integer known = offsets.get(variable);
        if (known != null) {
            return known;
        }
        long offset = variable.alignedFrom(frameBytes);
        if (offset + variable.bytes() > MAX_FRAME_BYTES) {
            throw PtxException.at(variable.line(), routine.name() + " needs more than 1 MiB of local memory");
        }
        frameBytes = (int) (offset + Math.max(variable.bytes(), 1) + Integer.BYTES - 1) & -Integer.BYTES;
        offsets.put(variable, (int) offset);
        return (int) offset;
    }

    Code build(List<Variable> results, List<Variable> parameters, @Nullable String unsupported) {
        return new Code(
                routine,
                unsupported == null ? statements : List.of(),
                registers,
                sites,
                results,
                parameters,
                offsets,
                (frameBytes + FRAME_ALIGNMENT - 1) & -FRAME_ALIGNMENT,
                symbols,
                unsupported == null ? pointedTo : Set.of(),
                callsIndirectly,
                unsupported);
    }
}

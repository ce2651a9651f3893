package jcuda.compat.ptx.internal.link;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import jcuda.compat.ptx.internal.device.Region;
import jcuda.compat.ptx.internal.device.WrittenBytes;
import jcuda.compat.ptx.internal.ir.Code;
import jcuda.compat.ptx.internal.ir.GenericAddresses;
import jcuda.compat.ptx.internal.lowering.Lowering;
import jcuda.compat.ptx.internal.source.PtxException;
import jcuda.compat.ptx.internal.syntax.InitialValue;
import jcuda.compat.ptx.internal.syntax.Linkage;
import jcuda.compat.ptx.internal.syntax.Routine;
import jcuda.compat.ptx.internal.syntax.Space;
import jcuda.compat.ptx.internal.syntax.Symbol;
import jcuda.compat.ptx.internal.syntax.Unit;
import jcuda.compat.ptx.internal.syntax.Variable;
import org.jspecify.annotations.Nullable;

/** The functions and variables of a module, with each declaration resolved to its definition. */
public final class Symbols {
    private static final int FUNCTION_SPACING = 16;

    private final Map<String, Symbol> exported = new HashMap<>();
    private final Map<Symbol, Symbol> definitions = new HashMap<>();
    private final Map<Routine, Code> codes = new LinkedHashMap<>();
    private final List<Variable> variables = new ArrayList<>();
    private final Map<Symbol, Long> addresses = new HashMap<>();
    private final Set<Routine> pointedTo = new LinkedHashSet<>();

    /** Throws a {@link PtxException} for a faulty instruction, and for a name that has no definition or two. */
    public Symbols(List<Unit> units) {
        for (Unit unit : units) {
            unit.variables().forEach(this::export);
            unit.routines().forEach(this::export);
        }
        for (Unit unit : units) {
            for (Routine routine : unit.routines()) {
                addresses.put(routine, GenericAddresses.FUNCTIONS + (addresses.size() + 1L) * FUNCTION_SPACING);
                if (routine.isDefined()) {
                    codes.put(routine, Lowering.lower(routine));
                }
            }
            for (Variable variable : unit.variables()) {
                if (variable.space() != Space.SHARED && isDefined(variable) && resolve(variable) == variable) {
                    variables.add(variable);
                }
            }
        }
        for (Code code : codes.values()) {
            code.symbols().forEach(code.unsupported() == null ? this::resolve : symbol -> {});
            code.pointedTo().forEach(this::notePointerTo);
        }
        variables.forEach(
                variable -> variable.initialValue().addresses().forEach(address -> notePointerTo(address.symbol())));
    }

    /** Those in global and constant memory. */
    public List<Variable> variables() {
        return variables;
    }

    /** The functions that an indirect call may reach. */
    public Set<Routine> pointedTo() {
        return pointedTo;
    }

    /** A {@link Builtin} and dynamic shared memory stand for themselves. */
    public Symbol definitionOf(Symbol symbol) {
        return definitions.getOrDefault(symbol, symbol);
    }

    /** Null for a {@link Builtin}. */
    public @Nullable Code codeOf(Routine routine) {
        return codes.get(definitionOf(routine));
    }

    public long addressOf(Symbol symbol) {
        return Objects.requireNonNull(addresses.get(definitionOf(symbol)));
    }

    /** Gives all variables their memory, and then their values, which may be each other's addresses. */
    public void place(Function<Variable, Region> storage) {
        List<Region> regions = variables.stream().map(storage).toList();
        for (int i = 0; i < regions.size(); i++) {
            addresses.put(variables.get(i), regions.get(i).address());
        }
        for (int i = 0; i < regions.size(); i++) {
            initialize(regions.get(i), variables.get(i).initialValue());
        }
    }

    private void initialize(Region region, InitialValue value) {
        byte[] zeros = new byte[(int) Math.min(region.bytes(), 1 << 16)];
        for (long done = 0; done < region.bytes(); done += zeros.length) {
            int count = (int) Math.min(region.bytes() - done, zeros.length);
            region.view(done, count).put(zeros, 0, count);
        }
        ByteBuffer bytes = region.view(0, value.bytes().length).put(value.bytes());
        for (InitialValue.Address place : value.addresses()) {
            long address = (addressOf(place.symbol()) + place.addend()) >>> place.shift();
            for (int i = 0; i < Math.min(place.bytes(), Long.BYTES); i++) {
                bytes.put(place.offset() + i, (byte) (address >>> (i * Byte.SIZE)));
            }
        }
        WrittenBytes written = region.written();
        if (written != null) {
            written.add(0, region.bytes());
        }
    }

    private void export(Symbol symbol) {
        if (symbol.linkage() == Linkage.PRIVATE || !isDefined(symbol)) {
            return;
        }
        Symbol other = exported.get(symbol.name());
        if (other == null || (other.linkage() == Linkage.WEAK && symbol.linkage() != Linkage.WEAK)) {
            exported.put(symbol.name(), symbol);
        } else if (symbol.linkage() != Linkage.WEAK) {
            throw new PtxException(PtxException.Reason.INVALID_PTX, "error: " + symbol.name() + " is defined twice");
        }
    }

    private Symbol resolve(Symbol symbol) {
        boolean own = isDefined(symbol) && symbol.linkage() != Linkage.WEAK;
        Symbol definition = own ? symbol : exported.get(symbol.name());
        if (definition != null && isAlike(symbol, definition)) {
            definitions.put(symbol, definition);
            return definition;
        } else if ((symbol instanceof Variable variable && variable.space() == Space.SHARED)
                || (symbol instanceof Routine routine && Builtin.of(routine) != null)) {
            return symbol;
        }
        throw new PtxException(
                PtxException.Reason.INVALID_PTX,
                "error: " + symbol.name()
                        + (definition == null ? " is used, but not defined" : " is declared in two ways"));
    }

    private void notePointerTo(Symbol symbol) {
        if (resolve(symbol) instanceof Routine routine && !routine.header().isKernel()) {
            pointedTo.add(routine);
        }
    }

    private static boolean isAlike(Symbol declared, Symbol defined) {
        if (declared instanceof Routine first && defined instanceof Routine second) {
            return first.header().isKernel() == second.header().isKernel();
        }
        return declared instanceof Variable first
                && defined instanceof Variable second
                && first.space() == second.space();
    }

    private static boolean isDefined(Symbol symbol) {
        return symbol instanceof Routine routine ? routine.isDefined() : symbol.linkage() != Linkage.EXTERN;
    }
}

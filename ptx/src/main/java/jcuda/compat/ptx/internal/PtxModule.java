package jcuda.compat.ptx.internal;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import jcuda.compat.ptx.internal.device.Region;
import jcuda.compat.ptx.internal.ir.Code;
import jcuda.compat.ptx.internal.link.Symbols;
import jcuda.compat.ptx.internal.lowering.Lowering;
import jcuda.compat.ptx.internal.source.Images;
import jcuda.compat.ptx.internal.source.PtxException;
import jcuda.compat.ptx.internal.syntax.Parser;
import jcuda.compat.ptx.internal.syntax.Routine;
import jcuda.compat.ptx.internal.syntax.Unit;

/** PTX that has been read and found to be right. A kernel is compiled piece by piece, as it first runs. */
public final class PtxModule {
    /** The limit of a module's text. */
    public static final int MAX_CHARS = Images.MAX_CHARS;

    /** Gives memory to the variables in global and constant memory. */
    @FunctionalInterface
    public interface Storage {
        /** The region has at least one byte, and need not be zeroed. */
        Region allocate(String name, long bytes, int alignment, boolean managed);
    }

    private final Symbols symbols;
    private final Map<String, Kernel> kernels = new LinkedHashMap<>();

    private PtxModule(List<Unit> units) {
        symbols = new Symbols(units);
        for (Unit unit : units) {
            for (Routine routine : unit.routines()) {
                if (routine.isDefined() && routine.header().isKernel()) {
                    Code code = Objects.requireNonNull(symbols.codeOf(routine));
                    kernels.putIfAbsent(routine.name(), new Kernel(symbols, code, unit.target()));
                }
            }
        }
    }

    /** Throws a {@link PtxException} for all faults but those that other units could mend. */
    public static void check(String ptx) {
        for (Unit unit : parse(ptx)) {
            unit.routines().stream().filter(Routine::isDefined).forEach(Lowering::lower);
        }
    }

    /** Takes one unit, or several in a row. Any fault is a {@link PtxException}. */
    public static PtxModule link(String ptx) {
        return new PtxModule(parse(ptx));
    }

    /** Sets up the variables, and returns the kernels by name. Call it once. */
    public Map<String, Kernel> load(Storage storage) {
        symbols.place(variable -> storage.allocate(
                variable.name(),
                Math.max(variable.bytes(), 1),
                variable.layout().alignment(),
                variable.layout().managed()));
        return Collections.unmodifiableMap(kernels);
    }

    private static List<Unit> parse(String ptx) {
        if (ptx.length() > MAX_CHARS) {
            throw new PtxException(
                    PtxException.Reason.INVALID_PTX, "error: the PTX has more than " + (MAX_CHARS >> 20) + " MiB");
        }
        return Parser.parse(ptx);
    }
}

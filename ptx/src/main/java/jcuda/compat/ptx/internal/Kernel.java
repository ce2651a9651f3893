package jcuda.compat.ptx.internal;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import jcuda.compat.ptx.internal.bytecode.SegmentClasses;
import jcuda.compat.ptx.internal.device.Device;
import jcuda.compat.ptx.internal.device.Dimensions;
import jcuda.compat.ptx.internal.device.Launch;
import jcuda.compat.ptx.internal.grid.Grid;
import jcuda.compat.ptx.internal.grid.Program;
import jcuda.compat.ptx.internal.grid.Variant;
import jcuda.compat.ptx.internal.ir.Code;
import jcuda.compat.ptx.internal.link.Builtin;
import jcuda.compat.ptx.internal.link.Reach;
import jcuda.compat.ptx.internal.link.Symbols;
import jcuda.compat.ptx.internal.syntax.Space;
import jcuda.compat.ptx.internal.syntax.Variable;
import org.jspecify.annotations.Nullable;

/** A kernel of a loaded module. Any number of threads may run it at once. */
public final class Kernel {
    private static final int MAX_THREADS = 1024;

    /** Where a launch has one of its values. */
    public record Parameter(int offset, int bytes) {}

    private final Symbols symbols;
    private final Code code;
    private final Reach reach;
    private final int target;
    private final List<Parameter> parameters = new ArrayList<>();
    private @Nullable Program program;

    Kernel(Symbols symbols, Code code, int target) {
        this.symbols = symbols;
        this.code = code;
        this.reach = new Reach(symbols, code);
        this.target = target;
        for (Variable parameter : code.parameters()) {
            parameters.add(new Parameter(code.offsetOf(parameter), (int) parameter.bytes()));
        }
    }

    public String name() {
        return code.routine().name();
    }

    public List<Parameter> parameters() {
        return Collections.unmodifiableList(parameters);
    }

    public int parameterBytes() {
        return parameters.stream()
                .mapToInt(parameter -> parameter.offset() + parameter.bytes())
                .max()
                .orElse(0);
    }

    public int staticSharedBytes() {
        return reach.staticSharedBytes();
    }

    /** Those of each thread, without what its callees need. */
    public int localBytes() {
        return code.frameBytes();
    }

    /** Those of its whole module. */
    public int constantBytes() {
        long bytes = symbols.variables().stream()
                .filter(variable -> variable.space() == Space.CONST)
                .mapToLong(Variable::bytes)
                .sum();
        return (int) Math.min(bytes, Integer.MAX_VALUE);
    }

    /** The architecture that its PTX was written for, such as 75. */
    public int target() {
        return target;
    }

    public int maxThreads() {
        long declared = requiredBlock()
                .map(Dimensions::count)
                .orElse(code.routine().header().maxThreads());
        return (int) (declared == 0 ? MAX_THREADS : Math.min(declared, MAX_THREADS));
    }

    public Optional<Dimensions> requiredBlock() {
        List<Integer> sizes = code.routine().header().requiredBlock();
        return sizes.isEmpty()
                ? Optional.empty()
                : Optional.of(new Dimensions(sizes.get(0), sizes.get(1), sizes.get(2)));
    }

    /** Says what it has that needs a GPU, and at which line. */
    public Optional<String> whyUnsupported() {
        return reach.functions().stream()
                .map(Code::unsupported)
                .filter(Objects::nonNull)
                .findFirst()
                .map(cause -> "the kernel " + name() + " needs a GPU for " + cause);
    }

    /** Whether it has a loop that may go on until the host, another kernel or the clock ends it. */
    public boolean mayWait() {
        return whyUnsupported().isEmpty() && program().mayWait();
    }

    public boolean usesHeap() {
        return reach.uses(Builtin.MALLOC) || reach.uses(Builtin.FREE);
    }

    /**
     * Runs all blocks, and returns when they have ended. The kernel must be supported.
     *
     * @throws jcuda.compat.ptx.internal.device.KernelFault if a thread does what would end it on a GPU
     */
    public void run(Launch launch, Device device) {
        new Grid(program(), launch, device).run();
    }

    /** Compiles all its segments now, and returns the bytes of the largest one's method. */
    int compileAll(boolean checked) {
        return program().functions().stream()
                .flatMap(function -> function.entries().stream())
                .mapToInt(entry -> entry.compiled(new Variant(checked, false)).bytes())
                .max()
                .orElse(0);
    }

    private synchronized Program program() {
        if (program == null) {
            whyUnsupported().ifPresent(cause -> {
                throw new IllegalStateException(cause);
            });
            program = new Program(symbols, reach, new SegmentClasses());
        }
        return program;
    }
}

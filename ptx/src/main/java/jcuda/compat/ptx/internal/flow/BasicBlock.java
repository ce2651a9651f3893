package jcuda.compat.ptx.internal.flow;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import jcuda.compat.ptx.internal.ir.Expression;
import jcuda.compat.ptx.internal.ir.Register;
import jcuda.compat.ptx.internal.ir.Statement;
import jcuda.compat.ptx.internal.ir.Stop;
import org.jspecify.annotations.Nullable;

/** Statements that run in a row. Only the last may be a jump. */
public final class BasicBlock {
    final List<Statement> statements = new ArrayList<>();
    final List<BasicBlock> successors = new ArrayList<>(2);
    final List<BasicBlock> predecessors = new ArrayList<>(2);

    /** Only for an entry: the registers whose values are needed from here on. */
    final List<Register> live = new ArrayList<>();

    /** Only for a barrier: those among them that are kept once for all threads. */
    final List<Register> uniform = new ArrayList<>(0);

    @Nullable
    Stop stop;

    @Nullable
    Expression selector;

    /** For the head of a loop, the last block in it. */
    @Nullable
    BasicBlock loopEnd;

    int order = -1;
    int chunk;

    /** Its number among the blocks at which a segment starts, or -1. */
    int entry = -1;

    BasicBlock() {}

    public List<Statement> statements() {
        return statements;
    }

    /** What picks a successor by its index. Any other value picks the last, and so does none. */
    public @Nullable Expression selector() {
        return selector;
    }

    public List<BasicBlock> successors() {
        return successors;
    }

    /** Where threads stop before they run it. */
    public @Nullable Stop stop() {
        return stop;
    }

    /** A block comes after all that lead to it, other than round a loop, and a loop's blocks lie together. */
    public int order() {
        return order;
    }

    public List<Register> uniform() {
        return uniform;
    }

    public int entry() {
        return entry;
    }

    /** Whether a thread that goes from here to that block leaves its segment. */
    public boolean stopsBefore(BasicBlock successor) {
        return successor.stop != null || successor.chunk != chunk;
    }

    /** Visits each expression and all its parts. */
    void forEachExpression(Consumer<Expression> visitor) {
        for (Statement statement : statements) {
            visit(statement.value(), visitor);
        }
        visit(selector, visitor);
    }

    static void visit(@Nullable Expression expression, Consumer<Expression> visitor) {
        if (expression != null) {
            visitor.accept(expression);
            for (Expression operand : expression.operands()) {
                visit(operand, visitor);
            }
        }
    }
}

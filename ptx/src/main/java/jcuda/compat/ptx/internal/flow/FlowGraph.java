package jcuda.compat.ptx.internal.flow;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jcuda.compat.ptx.internal.ir.Statement;
import jcuda.compat.ptx.internal.ir.Stop;
import jcuda.compat.ptx.internal.syntax.Target;

/** Makes basic blocks of statements. */
final class FlowGraph {
    private final Map<Target, BasicBlock> labelled = new HashMap<>();
    private BasicBlock current = new BasicBlock();
    private int size;

    private FlowGraph() {}

    /** Returns the first block. */
    static BasicBlock of(List<Statement> statements) {
        FlowGraph graph = new FlowGraph();
        BasicBlock first = graph.current;
        statements.forEach(graph::add);
        return first;
    }

    private void add(Statement statement) {
        if (statement instanceof Statement.Mark mark) {
            goOnIn(blockOf(mark.target()));
        } else if (statement instanceof Statement.Jump jump) {
            current.selector = jump.value();
            jump.targets().forEach(target -> current.successors.add(blockOf(target)));
            if (jump.value() == null) {
                current = new BasicBlock();
            } else {
                goOnIn(new BasicBlock());
            }
        } else if (statement instanceof Statement.Pause pause) {
            Stop stop = pause.stop();
            goOnIn(new BasicBlock());
            current.stop = stop;
            if (stop == Stop.Plain.EXIT || stop == Stop.Plain.RETURN || stop instanceof Stop.Trap) {
                current = new BasicBlock();
            }
        } else {
            current.statements.add(statement);
            size += Chunks.sizeOf(statement.value());
            if (size > Chunks.MAX_BLOCK_BYTES) {
                goOnIn(new BasicBlock());
            }
        }
    }

    private void goOnIn(BasicBlock next) {
        current.successors.add(next);
        current = next;
        size = 0;
    }

    private BasicBlock blockOf(Target target) {
        return labelled.computeIfAbsent(target, absent -> new BasicBlock());
    }
}

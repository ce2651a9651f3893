package jcuda.compat.ptx.internal.flow;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jcuda.compat.ptx.internal.ir.Code;
import jcuda.compat.ptx.internal.ir.Expression;
import jcuda.compat.ptx.internal.ir.Statement;
import jcuda.compat.ptx.internal.ir.Stop;
import org.jspecify.annotations.Nullable;

/** Finds the loops in which a thread may be waiting for another, or must keep in step with its warp. */
public final class Watching {
    private Watching() {}

    /** The strong reads of a function whose values are used, by the numbers of their sites. */
    public static BitSet observingSites(Code code) {
        BitSet read = new BitSet();
        for (Statement statement : code.statements()) {
            BasicBlock.visit(statement.value(), part -> {
                if (part instanceof Expression.Read use) {
                    read.set(use.register().number());
                }
            });
        }
        BitSet sites = new BitSet();
        for (Statement statement : code.statements()) {
            if (statement instanceof Statement.Assign assign
                    && read.get(assign.register().number())) {
                BasicBlock.visit(assign.value(), part -> {
                    if (part instanceof Expression.Access access
                            && access.site().isStrong()) {
                        sites.set(access.site().number());
                    }
                });
            }
        }
        return sites;
    }

    /** Whether a loop that calls the function is such a loop, leaving aside what that calls in turn. */
    public static boolean watches(Code code) {
        return !observingSites(code).isEmpty()
                || code.statements().stream()
                        .anyMatch(statement -> statement instanceof Statement.Pause pause && needsStep(pause.stop()));
    }

    /** Returns the blocks with a stop added at the end of each such loop, through which it goes round. */
    static List<BasicBlock> withYields(List<BasicBlock> blocks, BitSet observing, boolean callsWatch) {
        int[] before = new int[blocks.size() + 1];
        for (BasicBlock block : blocks) {
            boolean[] watches = {needsStep(block.stop) || (callsWatch && block.stop instanceof Stop.Call)};
            block.forEachExpression(part -> watches[0] |= part instanceof Expression.Access access
                    && observing.get(access.site().number()));
            before[block.order + 1] = before[block.order] + (watches[0] ? 1 : 0);
        }
        Map<BasicBlock, Deque<BasicBlock>> yieldsAfter = new HashMap<>();
        Map<BasicBlock, BasicBlock> yieldOfHead = new HashMap<>();
        List<BasicBlock> all = new ArrayList<>();
        for (BasicBlock block : blocks) {
            BasicBlock end = block.loopEnd;
            if (end != null && before[end.order + 1] > before[block.order]) {
                BasicBlock yield = new BasicBlock();
                yield.stop = Stop.Plain.YIELD;
                yield.successors.add(block);
                yieldOfHead.put(block, yield);
                yieldsAfter.computeIfAbsent(end, absent -> new ArrayDeque<>()).push(yield);
            }
            block.successors.replaceAll(next -> yieldOfHead.getOrDefault(next, next));
            all.add(block);
            if (yieldsAfter.containsKey(block)) {
                all.addAll(yieldsAfter.get(block));
            }
        }
        return all;
    }

    private static boolean needsStep(@Nullable Stop stop) {
        return stop == Stop.Plain.LOCKSTEP || (stop instanceof Stop.Collective collective && !collective.masked());
    }
}

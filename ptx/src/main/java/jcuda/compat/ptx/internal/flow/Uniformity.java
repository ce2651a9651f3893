package jcuda.compat.ptx.internal.flow;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import jcuda.compat.ptx.internal.ir.Expression;
import jcuda.compat.ptx.internal.ir.Register;
import jcuda.compat.ptx.internal.ir.Statement;
import jcuda.compat.ptx.internal.ir.Stop;

/**
 * Finds the registers that have one value in all threads at each barrier, such as the counter of a loop with a barrier
 * in it. They are kept once for the block, which lets HotSpot take most of an idle thread's work out of its loop.
 *
 * <p>That holds for a register that is computed from such values alone, in blocks that all threads run equally often.
 */
final class Uniformity {
    static final int MAX_REGISTERS = 8;

    private static final int MAX_PASSES = 16;

    private final List<BasicBlock> blocks;

    /** By order. What a thread does once it can reach no barrier any more does not matter. */
    private final BitSet beforeBarrier = new BitSet();

    private final BitSet divergent = new BitSet();
    private final BitSet judgedBranches = new BitSet();
    private final Set<Register> varying = new HashSet<>();

    private Uniformity(List<BasicBlock> blocks) {
        this.blocks = blocks;
    }

    /** Takes a kernel whose callees have no barriers, and whose entries know their live registers. */
    static Set<Register> find(List<BasicBlock> blocks) {
        List<BasicBlock> barriers = blocks.stream()
                .filter(block -> block.stop instanceof Stop.Barrier)
                .toList();
        Uniformity uniformity = new Uniformity(blocks);
        uniformity.markWaysTo(barriers);
        boolean changed = true;
        for (int pass = 0; changed && pass < MAX_PASSES; pass++) {
            changed = uniformity.pass();
        }
        Set<Register> uniform = new LinkedHashSet<>();
        for (BasicBlock block : barriers) {
            if (changed
                    || uniformity.divergent.get(block.order)
                    || (block.stop instanceof Stop.Barrier barrier && barrier.numbered())) {
                return Set.of();
            }
            for (Register register : block.live) {
                if (uniform.size() < MAX_REGISTERS && !uniformity.varying.contains(register)) {
                    uniform.add(register);
                }
            }
        }
        return uniform;
    }

    private void markWaysTo(List<BasicBlock> barriers) {
        for (Deque<BasicBlock> left = new ArrayDeque<>(barriers); !left.isEmpty(); ) {
            BasicBlock block = left.pop();
            if (!beforeBarrier.get(block.order)) {
                beforeBarrier.set(block.order);
                left.addAll(block.predecessors);
            }
        }
    }

    /** Returns whether it has found anything new. */
    private boolean pass() {
        boolean changed = false;
        for (int order = beforeBarrier.nextSetBit(0); order >= 0; order = beforeBarrier.nextSetBit(order + 1)) {
            BasicBlock block = blocks.get(order);
            for (Statement statement : block.statements) {
                if (statement instanceof Statement.Assign assign && (divergent.get(order) || varies(assign.value()))) {
                    changed |= varying.add(assign.register());
                }
            }
            if (block.selector != null
                    && !divergent.get(order)
                    && !judgedBranches.get(order)
                    && varies(block.selector)) {
                judgedBranches.set(order);
                markUntilJoin(block);
                changed = true;
            }
        }
        return changed;
    }

    /** Follows all ways from a branch, always the one that is furthest behind, until they have become one. */
    private void markUntilJoin(BasicBlock branch) {
        NavigableSet<Integer> ends = new TreeSet<>();
        Set<BasicBlock> passed = new HashSet<>();
        for (BasicBlock block = branch; ; ) {
            for (BasicBlock next : block.successors) {
                if (beforeBarrier.get(next.order) && !passed.contains(next)) {
                    ends.add(next.order);
                }
            }
            if (ends.size() <= 1) {
                return;
            }
            block = blocks.get(Objects.requireNonNull(ends.pollFirst()));
            passed.add(block);
            divergent.set(block.order);
        }
    }

    private boolean varies(Expression value) {
        if (value instanceof Expression.Read read) {
            return varying.contains(read.register());
        } else if (value instanceof Expression.Given given) {
            return !given.special().isUniform();
        }
        // The only call without operands reads the clock.
        return value instanceof Expression.Access
                || value instanceof Expression.Received
                || (value instanceof Expression.Call && value.operands().isEmpty())
                || value.operands().stream().anyMatch(this::varies);
    }
}

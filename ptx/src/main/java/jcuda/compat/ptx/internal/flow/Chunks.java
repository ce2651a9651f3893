package jcuda.compat.ptx.internal.flow;

import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import jcuda.compat.ptx.internal.ir.Expression;
import jcuda.compat.ptx.internal.ir.Register;
import jcuda.compat.ptx.internal.ir.Statement;
import jcuda.compat.ptx.internal.ir.Stop;
import jcuda.compat.ptx.internal.syntax.Space;
import org.jspecify.annotations.Nullable;

/**
 * Divides a function into runs of blocks that no segment leaves. HotSpot compiles no method of more than 8,000 bytes,
 * and stops inlining when a method and its callees have reached that size. The sizes here are upper estimates.
 */
final class Chunks {
    static final int MAX_BLOCK_BYTES = 400;

    private static final int MAX_BYTES = 7400;

    /** Those of a load from a buffer are mostly its inlined callees'. */
    private static final int GLOBAL_ACCESS_BYTES = 170;

    private static final int ACCESS_BYTES = 80;
    private static final int CALL_BYTES = 12;
    private static final int CHOICE_BYTES = 6;
    private static final int LEAF_BYTES = 4;
    private static final int EXIT_BYTES = 24;

    /** For a load from the frame, and for a store to it. */
    private static final int SPILL_BYTES = 13;

    private Chunks() {}

    static int sizeOf(@Nullable Expression expression) {
        if (expression == null) {
            return LEAF_BYTES;
        }
        int size = expression.operands().isEmpty() ? LEAF_BYTES : 1;
        for (Expression operand : expression.operands()) {
            size += sizeOf(operand);
        }
        if (expression instanceof Expression.Access access) {
            Space space = access.site().space();
            boolean ofWords = space == Space.SHARED || space == Space.LOCAL || space == Space.PARAM;
            return size
                    + (ofWords
                            ? ACCESS_BYTES + ACCESS_BYTES / 2 * (access.site().bytes() / Long.BYTES)
                            : GLOBAL_ACCESS_BYTES);
        } else if (expression instanceof Expression.Call || expression instanceof Expression.Received) {
            return size + CALL_BYTES;
        } else if (expression instanceof Expression.Given || expression instanceof Expression.Parameter) {
            return size + SPILL_BYTES;
        }
        return size + (expression instanceof Expression.Choice ? CHOICE_BYTES : 0);
    }

    /** A loop that fits into a chunk is not divided. */
    static void assign(List<BasicBlock> blocks, BitSet crossing) {
        long[] before = new long[blocks.size() + 1];
        for (BasicBlock block : blocks) {
            before[block.order + 1] = before[block.order] + sizeOf(block, crossing);
        }
        int chunk = 0;
        int first = 0;
        for (BasicBlock block : blocks) {
            BasicBlock last = block.loopEnd;
            boolean whole = last != null && before[last.order + 1] - before[block.order] <= MAX_BYTES;
            int end = (whole && last != null ? last.order : block.order) + 1;
            if (before[end] - before[first] > MAX_BYTES) {
                chunk++;
                first = block.order;
            }
            block.chunk = chunk;
        }
    }

    private static int sizeOf(BasicBlock block, BitSet crossing) {
        Set<Register> read = new HashSet<>();
        block.forEachExpression(part -> {
            if (part instanceof Expression.Read use
                    && crossing.get(use.register().number())) {
                read.add(use.register());
            }
        });
        int size = sizeOf(block.selector) + EXIT_BYTES * block.successors.size() + SPILL_BYTES * read.size();
        if (block.stop instanceof Stop.Barrier
                || block.successors.stream().anyMatch(next -> next.stop instanceof Stop.Barrier)) {
            size += 2 * SPILL_BYTES * Uniformity.MAX_REGISTERS;
        }
        for (Statement statement : block.statements) {
            size += sizeOf(statement.value()) + LEAF_BYTES;
            if (statement instanceof Statement.Assign assign
                    && crossing.get(assign.register().number())) {
                size += 2 * SPILL_BYTES;
            } else if (statement instanceof Statement.Offer) {
                size += CALL_BYTES;
            }
        }
        return size;
    }
}

package jcuda.compat.ptx.internal.flow;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import jcuda.compat.ptx.internal.ir.Expression;
import jcuda.compat.ptx.internal.ir.Register;
import jcuda.compat.ptx.internal.ir.Statement;
import org.jspecify.annotations.Nullable;

/** Finds the registers that each entry needs. It follows one register at a time back from its uses. */
final class Liveness {
    private final List<BasicBlock> blocks;

    /** By register, the blocks that read it before they write it, and those that write it. */
    private final Map<Register, List<BasicBlock>> readers = new LinkedHashMap<>();

    private final Map<Register, List<BasicBlock>> writers = new HashMap<>();

    Liveness(List<BasicBlock> blocks) {
        this.blocks = blocks;
        for (BasicBlock block : blocks) {
            Consumer<Expression> noteRead = part -> {
                if (part instanceof Expression.Read use && !endsWith(writers.get(use.register()), block)) {
                    add(readers, use.register(), block);
                }
            };
            for (Statement statement : block.statements) {
                BasicBlock.visit(statement.value(), noteRead);
                if (statement instanceof Statement.Assign assign) {
                    add(writers, assign.register(), block);
                }
            }
            BasicBlock.visit(block.selector, noteRead);
        }
    }

    /** The numbers of the registers that carry a value from one block to another. */
    BitSet crossing() {
        BitSet crossing = new BitSet();
        readers.keySet().forEach(register -> crossing.set(register.number()));
        return crossing;
    }

    /** Fills each entry's list. */
    void markEntries() {
        int[] reached = new int[blocks.size()];
        int[] written = new int[blocks.size()];
        readers.forEach((register, starts) -> {
            int mark = register.number() + 1;
            writers.getOrDefault(register, List.of()).forEach(block -> written[block.order] = mark);
            starts.forEach(block -> reached[block.order] = mark);
            for (Deque<BasicBlock> left = new ArrayDeque<>(starts); !left.isEmpty(); ) {
                BasicBlock block = left.pop();
                if (block.entry >= 0) {
                    block.live.add(register);
                }
                for (BasicBlock before : block.predecessors) {
                    if (reached[before.order] != mark && written[before.order] != mark) {
                        reached[before.order] = mark;
                        left.push(before);
                    }
                }
            }
        });
    }

    private static void add(Map<Register, List<BasicBlock>> lists, Register register, BasicBlock block) {
        List<BasicBlock> list = lists.computeIfAbsent(register, absent -> new ArrayList<>(1));
        if (!endsWith(list, block)) {
            list.add(block);
        }
    }

    private static boolean endsWith(@Nullable List<BasicBlock> list, BasicBlock block) {
        return list != null && !list.isEmpty() && list.get(list.size() - 1) == block;
    }
}

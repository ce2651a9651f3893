package jcuda.compat.ptx.internal.flow;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import jcuda.compat.ptx.internal.ir.Expression;
import jcuda.compat.ptx.internal.ir.Register;
import jcuda.compat.ptx.internal.ir.Statement;

/**
 * All that a thread can run from one entry before it stops. It becomes one method. Segments may share blocks.
 *
 * @param blocks in their order, except that the entry is the first
 * @param exits the entries at which it stops, in their order. So the way round a loop is the first
 * @param loaded the registers that it takes from the thread's frame
 * @param stored the registers that it leaves there
 */
public record Segment(List<BasicBlock> blocks, List<BasicBlock> exits, Set<Register> loaded, Set<Register> stored) {
    static Segment from(BasicBlock entry) {
        List<BasicBlock> blocks = new ArrayList<>(List.of(entry));
        Set<BasicBlock> seen = new HashSet<>(blocks);
        Set<BasicBlock> exits = new LinkedHashSet<>();
        Set<Register> read = new HashSet<>();
        Set<Register> written = new HashSet<>();
        for (int i = 0; i < blocks.size(); i++) {
            BasicBlock block = blocks.get(i);
            for (BasicBlock next : block.successors) {
                if (block.stopsBefore(next)) {
                    exits.add(next);
                } else if (seen.add(next)) {
                    blocks.add(next);
                }
            }
            block.forEachExpression(part -> {
                if (part instanceof Expression.Read use) {
                    read.add(use.register());
                }
            });
            for (Statement statement : block.statements) {
                if (statement instanceof Statement.Assign assign) {
                    written.add(assign.register());
                }
            }
        }
        blocks.subList(1, blocks.size()).sort(Comparator.comparingInt(BasicBlock::order));
        Set<Register> stored = new LinkedHashSet<>();
        for (BasicBlock exit : exits) {
            read.addAll(exit.uniform);
            for (Register register : exit.live) {
                if ((written.contains(register) || entry.uniform.contains(register))
                        && !exit.uniform.contains(register)) {
                    stored.add(register);
                }
            }
        }
        Set<Register> loaded = new LinkedHashSet<>(entry.live);
        loaded.removeIf(register -> !read.contains(register) && !stored.contains(register));
        List<BasicBlock> ordered = new ArrayList<>(exits);
        ordered.sort(Comparator.comparingInt(BasicBlock::order));
        return new Segment(blocks, ordered, loaded, stored);
    }
}

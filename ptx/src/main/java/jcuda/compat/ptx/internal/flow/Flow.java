package jcuda.compat.ptx.internal.flow;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import jcuda.compat.ptx.internal.ir.Code;
import jcuda.compat.ptx.internal.ir.Expression;
import jcuda.compat.ptx.internal.ir.Register;
import jcuda.compat.ptx.internal.ir.Site;
import jcuda.compat.ptx.internal.ir.Statement;
import jcuda.compat.ptx.internal.ir.Stop;
import org.jspecify.annotations.Nullable;

/** A function's blocks, the entries among them, and the places of the registers that outlive a segment. */
public final class Flow {
    private static final int MAX_ROUNDED_SLOTS = 16;

    /** What the functions that a kernel can call do. */
    public record Callees(boolean watch, boolean haveBarriers) {
        public static Callees of(List<Code> functions) {
            return new Callees(
                    functions.stream().anyMatch(Watching::watches),
                    functions.stream()
                            .flatMap(code -> code.statements().stream())
                            .anyMatch(each ->
                                    each instanceof Statement.Pause pause && pause.stop() instanceof Stop.Barrier));
        }
    }

    private final List<BasicBlock> blocks;
    private final List<BasicBlock> entries = new ArrayList<>();
    private final Map<Register, Integer> slots = new HashMap<>();
    private final List<Register> uniform;
    private final BitSet observingSites;
    private final PointerOrigins origins;

    /** Any call is taken to reach any of the callees. */
    public Flow(Code code, Callees callees) {
        observingSites = Watching.observingSites(code);
        List<BasicBlock> ordered = numbered(Ordering.from(FlowGraph.of(Substitution.apply(Indexing.apply(code)))));
        blocks = numbered(Watching.withYields(ordered, observingSites, callees.watch()));
        blocks.forEach(block -> block.successors.forEach(next -> next.predecessors.add(block)));
        Liveness liveness = new Liveness(blocks);
        Chunks.assign(blocks, liveness.crossing());
        for (BasicBlock block : blocks) {
            if (block.order == 0 || block.predecessors.stream().anyMatch(before -> before.stopsBefore(block))) {
                block.entry = entries.size();
                entries.add(block);
            }
        }
        liveness.markEntries();
        boolean hasOwnBarriers = code.routine().header().isKernel() && !callees.haveBarriers();
        uniform = List.copyOf(hasOwnBarriers ? Uniformity.find(blocks) : Set.of());
        for (BasicBlock entry : entries) {
            for (Register register : entry.live) {
                if (entry.stop instanceof Stop.Barrier && uniform.contains(register)) {
                    entry.uniform.add(register);
                } else {
                    slots.putIfAbsent(register, slots.size());
                }
            }
        }
        origins = new PointerOrigins(blocks);
    }

    /** The function starts at the first. */
    public List<BasicBlock> entries() {
        return entries;
    }

    public Segment segmentFrom(BasicBlock entry) {
        return Segment.from(entry);
    }

    /** The number of registers that each thread has in a frame. HotSpot does best with a power of two. */
    public int slotCount() {
        return slots.size() > MAX_ROUNDED_SLOTS
                ? slots.size()
                : Integer.highestOneBit(Math.max(2 * slots.size() - 1, 0));
    }

    /** That of thread 0. */
    public int slotOf(Register register) {
        return 2 * uniform.size() + Objects.requireNonNull(slots.get(register));
    }

    /**
     * A frame starts with this many slots for what the threads had at the last barrier. As many follow for what they
     * bring to the next, since some get there before others have begun.
     */
    public int uniformCount() {
        return uniform.size();
    }

    public int uniformSlotOf(Register register) {
        return uniform.indexOf(register);
    }

    /** The {@code Parameter} or {@code AddressOf} that an address probably stems from. */
    public @Nullable Expression originOf(Expression address) {
        return origins.of(address);
    }

    /** Whether the site is a strong read whose value is used, by which a thread may learn of another's progress. */
    public boolean observes(Site site) {
        return observingSites.get(site.number());
    }

    public boolean yields() {
        return entries.stream().anyMatch(entry -> entry.stop == Stop.Plain.YIELD);
    }

    /** The numbers of the sites that a thread can reach from a block without going round a loop. */
    public BitSet sitesAfter(BasicBlock start) {
        BitSet reached = new BitSet();
        BitSet sites = new BitSet();
        reached.set(start.order);
        for (int order = start.order; order >= 0; order = reached.nextSetBit(order + 1)) {
            blocks.get(order).successors.forEach(next -> reached.set(next.order));
            blocks.get(order).forEachExpression(part -> {
                if (part instanceof Expression.Access access) {
                    sites.set(access.site().number());
                }
            });
        }
        return sites;
    }

    private static List<BasicBlock> numbered(List<BasicBlock> blocks) {
        for (int i = 0; i < blocks.size(); i++) {
            blocks.get(i).order = i;
        }
        return blocks;
    }
}

package jcuda.compat.ptx.internal.flow;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import jcuda.compat.ptx.internal.ir.Code;
import jcuda.compat.ptx.internal.ir.Expression;
import jcuda.compat.ptx.internal.ir.Register;
import jcuda.compat.ptx.internal.ir.Site;
import jcuda.compat.ptx.internal.ir.Stop;
import org.jspecify.annotations.Nullable;

/** A function's blocks, the entries among them, and the places of the registers that outlive a segment. */
public final class Flow {
    private final List<BasicBlock> blocks;
    private final List<BasicBlock> entries = new ArrayList<>();
    private final Map<Register, Integer> slots = new HashMap<>();
    private final BitSet observingSites;
    private final PointerOrigins origins;

    /** With {@code callsWatch}, it takes any callee to be one that {@linkplain Watching#watches watches}. */
    public Flow(Code code, boolean callsWatch) {
        observingSites = Watching.observingSites(code);
        List<BasicBlock> ordered = numbered(Ordering.from(FlowGraph.of(code.statements())));
        blocks = numbered(Watching.withYields(ordered, observingSites, callsWatch));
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
        entries.forEach(entry -> entry.live.forEach(register -> slots.putIfAbsent(register, slots.size())));
        origins = new PointerOrigins(blocks);
    }

    /** The function starts at the first. */
    public List<BasicBlock> entries() {
        return entries;
    }

    public Segment segmentFrom(BasicBlock entry) {
        return Segment.from(entry);
    }

    /** The number of registers that each thread has in a frame. */
    public int slotCount() {
        return slots.size();
    }

    public int slotOf(Register register) {
        return Objects.requireNonNull(slots.get(register));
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

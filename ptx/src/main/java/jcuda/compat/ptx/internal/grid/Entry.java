package jcuda.compat.ptx.internal.grid;

import java.util.ArrayList;
import java.util.List;
import jcuda.compat.ptx.internal.flow.BasicBlock;
import jcuda.compat.ptx.internal.flow.Segment;
import jcuda.compat.ptx.internal.ir.Stop;
import org.jspecify.annotations.Nullable;

/** A place in a function at which threads can stand between two segments. */
public final class Entry {
    /** The segment that starts here, and where its exits lead. */
    public record Compiled(SegmentCode code, int bytes, List<Entry> exits) {}

    final Subprogram function;
    final BasicBlock block;

    /** Null where threads only change from one method to the next. */
    final @Nullable Stop stop;

    /** Whether a whole block's threads, once all are here, have nothing to wait for or to exchange. */
    final boolean isOpenToAll;

    /** By variant. Threads may read it without a lock, since its elements never change. */
    private final @Nullable Compiled[] variants = new Compiled[Variant.COUNT];

    Entry(Subprogram function, BasicBlock block) {
        this.function = function;
        this.block = block;
        this.stop = block.stop();
        this.isOpenToAll = stop == null
                || stop == Stop.Plain.LOCKSTEP
                || (stop instanceof Stop.Barrier barrier
                        && barrier.mode() == Stop.Barrier.Mode.SYNC
                        && !barrier.numbered());
    }

    public Compiled compiled(Variant variant) {
        Compiled known = variants[variant.number()];
        return known != null ? known : compile(variant);
    }

    private synchronized Compiled compile(Variant variant) {
        Compiled result = variants[variant.number()];
        if (result == null) {
            Segment segment = function.flow().segmentFrom(block);
            List<Entry> exits = new ArrayList<>();
            segment.exits().forEach(exit -> exits.add(function.entries().get(exit.entry())));
            SegmentCompiler.Result code = function.program().compiler().compile(function, segment, variant);
            result = new Compiled(code.code(), code.bytes(), exits);
            variants[variant.number()] = result;
        }
        return result;
    }
}

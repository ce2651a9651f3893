package jcuda.compat.ptx.internal.ir;

import java.util.List;
import jcuda.compat.ptx.internal.source.Location;
import jcuda.compat.ptx.internal.syntax.Routine;
import jcuda.compat.ptx.internal.syntax.Variable;
import org.jspecify.annotations.Nullable;

/** A point at which a thread hands over to the scheduler. */
public sealed interface Stop {
    /** The stops that need no operands. */
    enum Plain implements Stop {
        /** The lanes of a warp catch up with each other, as in code that counts on a warp's running in step. */
        LOCKSTEP,
        /** The end of a loop that may be waiting for another thread, which then gets its turn. */
        YIELD,
        RETURN,
        EXIT
    }

    /** {@code trap} */
    record Trap(Location location) implements Stop {}

    /**
     * A barrier for a block, or for some of its warps.
     *
     * @param numbered whether it has a number and a count in its slots. If not, it is barrier 0 for all threads
     */
    record Barrier(Barrier.Mode mode, boolean numbered, Location location) implements Stop {
        /** What a thread does there. The last three reduce a predicate. */
        public enum Mode {
            SYNC,
            ARRIVE,
            POPC,
            AND,
            OR
        }
    }

    /**
     * An operation of a warp's lanes.
     *
     * @param masked whether it waits for the lanes that its mask names. If not, it takes those that are there
     * @param reduction for {@code redux}
     */
    record Collective(Collective.Mode mode, boolean masked, Site.@Nullable Atomic reduction, Location location)
            implements Stop {
        /** The operations. */
        public enum Mode {
            SYNC,
            SHUFFLE_UP,
            SHUFFLE_DOWN,
            SHUFFLE_BFLY,
            SHUFFLE_IDX,
            VOTE_ALL,
            VOTE_ANY,
            VOTE_UNI,
            VOTE_BALLOT,
            MATCH_ANY,
            MATCH_ALL,
            REDUCE,
            ELECT
        }
    }

    /**
     * A call. Its values travel in variables of the caller's local memory.
     *
     * @param callee null for a call through a pointer
     */
    record Call(@Nullable Routine callee, List<Variable> results, List<Variable> arguments, Location location)
            implements Stop {}
}

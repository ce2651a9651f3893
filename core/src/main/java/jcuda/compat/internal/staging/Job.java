package jcuda.compat.internal.staging;

import java.util.concurrent.atomic.AtomicLong;
import jcuda.compat.internal.link.Linkers;
import org.jspecify.annotations.Nullable;

/** A range of a {@link Move}, cut into slices that any number of threads take in turn. */
final class Job {
    /** A thread cannot stop for the garbage collector within a slice, so a slice takes only microseconds. */
    static final int MAX_SLICE_BYTES = 128 << 10;

    /** Smaller slices would have the threads contend for the counters more than copy. */
    private static final int MIN_SLICE_BYTES = 32 << 10;

    /** A few for each thread, so that they all finish at about the same time. */
    private static final int SLICES = 32;

    private final Move move;
    private final long end;
    private final long sliceBytes;
    private final AtomicLong next;
    private final AtomicLong unfinishedBytes;
    private volatile @Nullable Throwable failure;

    Job(Move move, long from, long to) {
        this.move = move;
        this.end = to;
        this.sliceBytes =
                Math.min(Math.max(Long.highestOneBit((to - from) / SLICES), MIN_SLICE_BYTES), MAX_SLICE_BYTES);
        this.next = new AtomicLong(from);
        this.unfinishedBytes = new AtomicLong(to - from);
    }

    long untakenSlices() {
        return Math.max(end - next.get() + sliceBytes - 1, 0) / sliceBytes;
    }

    /** Copies slices until all are taken. */
    void work() {
        for (long from = next.getAndAdd(sliceBytes); from < end; from = next.getAndAdd(sliceBytes)) {
            long to = Math.min(from + sliceBytes, end);
            try {
                move.run(from, to);
            } catch (RuntimeException | Error thrown) {
                failure = thrown;
            } finally {
                unfinishedBytes.addAndGet(from - to);
            }
        }
    }

    /** Helps until the job is done. After that no thread touches its memory, even if it failed. */
    void await() {
        work();
        Crew.withdraw(this);
        // Spinning is brief, and unlike parking it cannot move a virtual thread away from its CUDA context.
        while (unfinishedBytes.get() > 0) {
            Thread.onSpinWait();
        }
    }

    /** Does what {@link #await} does, and then throws what any thread ran into. */
    void finish() {
        await();
        Throwable thrown = failure;
        if (thrown != null) {
            throw Linkers.unchecked(thrown);
        }
    }
}

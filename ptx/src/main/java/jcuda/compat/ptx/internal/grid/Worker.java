package jcuda.compat.ptx.internal.grid;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Runs blocks on one Java thread, as a rule one after the other. But a block may be waiting for one that has not begun,
 * as in a barrier for the whole grid. So if a block keeps watching global memory, more are begun beside it.
 */
final class Worker {
    private static final long PATIENCE_NANOS = 2_000_000;

    private final Grid grid;
    private final int number;
    private final Deque<Scheduler> unfinished = new ArrayDeque<>();
    private @Nullable Scheduler spare;
    private long nextBlock;
    private long endOfBatch;

    Worker(Grid grid, int number) {
        this.grid = grid;
        this.number = number;
    }

    void run() {
        while (!grid.isAbandoned() && beginNext()) {
            if (!unfinished.isEmpty()) {
                finishAll();
            }
        }
    }

    /** Gives a new block its first turn. Returns false if there is none. */
    private boolean beginNext() {
        if (nextBlock == endOfBatch) {
            nextBlock = grid.claimBatch();
            endOfBatch = grid.endOfBatch(nextBlock);
            if (nextBlock == endOfBatch) {
                return false;
            }
        }
        Scheduler scheduler = spare != null ? spare : new Scheduler(new Block(grid, number));
        spare = null;
        scheduler.begin(nextBlock++);
        takeTurn(scheduler);
        return true;
    }

    private void finishAll() {
        long lastProgress = System.nanoTime();
        while (!unfinished.isEmpty() && !grid.isAbandoned()) {
            int before = unfinished.size();
            boolean watching = false;
            for (int i = 0; i < before; i++) {
                Scheduler scheduler = unfinished.remove();
                takeTurn(scheduler);
                watching |= scheduler.block.memory.hasWatchedGlobal();
            }
            if (unfinished.size() < before || !watching) {
                lastProgress = System.nanoTime();
            } else if (System.nanoTime() - lastProgress > PATIENCE_NANOS) {
                int wanted = Math.min(2 * before, grid.maxResidentBlocks());
                boolean more = true;
                while (more && unfinished.size() < wanted && !grid.isAbandoned()) {
                    more = beginNext();
                }
                lastProgress = System.nanoTime();
            }
        }
    }

    private void takeTurn(Scheduler scheduler) {
        if (scheduler.takeTurn()) {
            spare = scheduler;
        } else {
            unfinished.add(scheduler);
        }
    }
}

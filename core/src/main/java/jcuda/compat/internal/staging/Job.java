package jcuda.compat.internal.staging;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.IntToLongFunction;
import jcuda.compat.internal.link.Linkers;
import org.jspecify.annotations.Nullable;

/**
 * The host's half of a copy. Each block is cut into slices, which any number of threads take in turn, as far as the
 * owner has released the blocks.
 */
final class Job {
    /** A thread cannot stop for the garbage collector within a slice, so a slice takes only microseconds. */
    static final int MAX_SLICE_BYTES = 128 << 10;

    /** Slices consist of these. With smaller ones, the cost of starting each would show. */
    private static final int PIECE_BYTES = 4 << 10;

    /** About one for each thread, so that all work on the block that the GPU needs next. */
    private static final int SLICES_PER_BLOCK = 16;

    /** Where a slice's pieces lie in its block. */
    enum Cut {
        CONTIGUOUS,

        /**
         * They are dealt out like cards. Staging memory lies in the caches of the cores that last touched it, and one
         * core yields it to the GPU at less than half the rate of the link. This way the GPU draws on several at once.
         */
        DEALT
    }

    private final Move move;
    private final Blocks blocks;
    private final IntToLongFunction origins;
    private final int slices;
    private final int pieceBytes;
    private final AtomicInteger taken = new AtomicInteger();
    private final AtomicIntegerArray finishedOfBlock;
    private volatile int released;
    private volatile @Nullable Throwable failure;

    /** Takes a function that gives, for each block, the native address that the move's shape counts from. */
    Job(Move move, Blocks blocks, IntToLongFunction origins, Cut cut, boolean shared) {
        this.move = move;
        this.blocks = blocks;
        this.origins = origins;
        int pieces = ceilDiv(blocks.size(), PIECE_BYTES);
        this.slices =
                Math.max(ceilDiv(blocks.size(), MAX_SLICE_BYTES), shared ? Math.min(pieces, SLICES_PER_BLOCK) : 1);
        this.pieceBytes = cut == Cut.DEALT ? PIECE_BYTES : ceilDiv(pieces, slices) * PIECE_BYTES;
        this.finishedOfBlock = new AtomicIntegerArray(blocks.count());
    }

    /** Lets threads work on the first blocks, up to this number of them. */
    void release(int count) {
        released = count * slices;
    }

    /** Copies the next slice. Returns false if there is none to take for now. */
    boolean copySlice() {
        int ticket;
        do {
            ticket = taken.get();
            if (ticket >= released) {
                return false;
            }
        } while (!taken.compareAndSet(ticket, ticket + 1));
        int block = ticket / slices;
        try {
            copy(block, ticket % slices);
        } catch (RuntimeException | Error thrown) {
            failure = thrown;
        } finally {
            finishedOfBlock.incrementAndGet(block);
        }
        return true;
    }

    /** Whether all of the block has been copied. It throws what any thread has run into. */
    boolean hasFinished(int block) {
        boolean finished = finishedOfBlock.get(block) == slices;
        Throwable thrown = failure;
        if (thrown != null) {
            throw Linkers.unchecked(thrown);
        }
        return finished;
    }

    /** Gives out no more slices, and waits for those that are being copied. After that no thread touches its memory. */
    void stop() {
        int tickets = taken.getAndSet(Integer.MAX_VALUE);
        for (int block = 0; block * slices < tickets; block++) {
            // Spinning is brief, and unlike parking it cannot move a virtual thread away from its CUDA context.
            while (finishedOfBlock.get(block) < Math.min(tickets - block * slices, slices)) {
                Thread.onSpinWait();
            }
        }
    }

    private void copy(int block, int slice) {
        long origin = origins.applyAsLong(block);
        long end = blocks.start(block + 1);
        for (long from = blocks.start(block) + (long) slice * pieceBytes;
                from < end;
                from += (long) slices * pieceBytes) {
            move.run(origin, from, Math.min(from + pieceBytes, end));
        }
    }

    private static int ceilDiv(int dividend, int divisor) {
        return (dividend + divisor - 1) / divisor;
    }
}

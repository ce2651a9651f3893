package jcuda.compat.internal.arraycopy;

import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.IntFunction;
import jcuda.compat.internal.platform.Unchecked;
import org.jspecify.annotations.Nullable;

/**
 * The host's half of a copy. Each block is cut into slices, which threads take as far as the owner has released the
 * blocks. Each thread has a share of every block, so that the same bytes stay in the same core's cache. It takes
 * another's share only when that has fallen behind.
 */
public final class SlicedCopy {
    /** A thread cannot stop for the garbage collector within a slice, so most slices take only microseconds. */
    private static final int MAX_SLICE_BYTES = 128 << 10;

    /** Slices consist of these. With smaller ones, the cost of starting each would show. */
    private static final int PIECE_BYTES = 4 << 10;

    /** The counters of two threads must not lie in one pair of cache lines. */
    private static final int COUNTER_SPACING = 32;

    private static final int STOPPED = Integer.MAX_VALUE;

    /** Where a slice's pieces lie in its block. */
    public enum Cut {
        CONTIGUOUS,

        /**
         * They are interleaved. Staging memory lies in the caches of the cores that last touched it, and one
         * core yields it to the GPU at less than half the rate of the link. This way the GPU draws on several at once.
         */
        DEALT,

        /**
         * A block is one slice, for whichever thread is free. Only a copy of several MiB can write past the caches, and
         * that doubles what one core moves into an array that no cache holds.
         */
        WHOLE
    }

    /** Copies the positions from one up to another, which lie in one block. */
    @FunctionalInterface
    public interface Copier {
        void copy(long from, long to);
    }

    private final IntFunction<Copier> copierOfBlock;
    private final Blocks blocks;
    private final int shares;
    private final int slicesPerShare;
    private final int slices;
    private final int pieceBytes;
    private final AtomicIntegerArray takenOfShare;
    private final AtomicIntegerArray finishedOfBlock;
    private volatile int released;
    private volatile @Nullable Throwable failure;

    public SlicedCopy(IntFunction<Copier> copierOfBlock, Blocks blocks, Cut cut, int threads) {
        this.copierOfBlock = copierOfBlock;
        this.blocks = blocks;
        int pieces = ceilDiv(blocks.size(), PIECE_BYTES);
        this.shares = cut == Cut.WHOLE ? 1 : threads;
        this.slicesPerShare = cut == Cut.WHOLE ? 1 : ceilDiv(blocks.size(), shares * MAX_SLICE_BYTES);
        this.slices = shares * slicesPerShare;
        this.takenOfShare = new AtomicIntegerArray(shares * COUNTER_SPACING);
        this.pieceBytes = cut == Cut.DEALT ? PIECE_BYTES : ceilDiv(pieces, slices) * PIECE_BYTES;
        this.finishedOfBlock = new AtomicIntegerArray(blocks.count());
    }

    /** Lets threads work on the first blocks, up to this number of them. */
    void release(int count) {
        released = count;
    }

    /** Has the thread with this number copy a slice. Returns false if there is none to take for now. */
    boolean copySlice(int thread) {
        int share;
        int ticket;
        do {
            share = mostUrgentShare(thread % shares);
            ticket = taken(share);
            if (ticket / slicesPerShare >= released) {
                return false;
            }
        } while (!takenOfShare.compareAndSet(share * COUNTER_SPACING, ticket, ticket + 1));
        int block = ticket / slicesPerShare;
        try {
            copy(block, share * slicesPerShare + ticket % slicesPerShare);
        } catch (RuntimeException | Error thrown) {
            failure = thrown;
        } finally {
            finishedOfBlock.incrementAndGet(block);
        }
        return true;
    }

    /** Whether all of the block has been copied. It throws what any thread has run into. */
    public boolean hasFinished(int block) {
        boolean finished = finishedOfBlock.get(block) == slices;
        Throwable thrown = failure;
        if (thrown != null) {
            throw Unchecked.of(thrown);
        }
        return finished;
    }

    /** Gives out no more slices, and waits for those that are being copied. After that no thread touches its memory. */
    void stop() {
        long begun = 0;
        for (int share = 0; share < shares; share++) {
            begun += takenOfShare.getAndSet(share * COUNTER_SPACING, STOPPED);
        }
        // Spinning is brief, and unlike parking it cannot move a virtual thread away from its CUDA context.
        while (finishedSlices() < begun) {
            Thread.onSpinWait();
        }
    }

    private long finishedSlices() {
        long finished = 0;
        for (int block = 0; block < finishedOfBlock.length(); block++) {
            finished += finishedOfBlock.get(block);
        }
        return finished;
    }

    private int taken(int share) {
        return takenOfShare.get(share * COUNTER_SPACING);
    }

    /** The thread's own share, unless another is at an earlier block. */
    private int mostUrgentShare(int own) {
        int urgent = own;
        int blockStart = taken(own) / slicesPerShare * slicesPerShare;
        for (int step = 1; step < shares; step++) {
            int share = (own + step) % shares;
            int ticket = taken(share);
            if (ticket < blockStart) {
                urgent = share;
                blockStart = ticket / slicesPerShare * slicesPerShare;
            }
        }
        return urgent;
    }

    private void copy(int block, int slice) {
        Copier copier = copierOfBlock.apply(block);
        long end = blocks.start(block + 1);
        for (long from = blocks.start(block) + (long) slice * pieceBytes;
                from < end;
                from += (long) slices * pieceBytes) {
            copier.copy(from, Math.min(from + pieceBytes, end));
        }
    }

    private static int ceilDiv(int dividend, int divisor) {
        return (dividend + divisor - 1) / divisor;
    }
}

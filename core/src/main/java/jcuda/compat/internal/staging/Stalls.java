package jcuda.compat.internal.staging;

import java.util.concurrent.TimeUnit;

/**
 * Decides whether workers pay. On a busy machine one loses its core in mid-slice, and the copy waits milliseconds for
 * it. When such waits outweigh what the workers have saved, callers copy alone for a multiple of the loss.
 */
final class Stalls {
    /** No slice takes this long on a core of its own. */
    private static final long MIN_STALL_NANOS = TimeUnit.MICROSECONDS.toNanos(200);

    /** Enough to sit out a garbage collection, and soon used up when the machine gets busy. */
    private static final long MAX_SAVED_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

    /** A low guess: a third of the time that one core takes for a copy. */
    private static final long BYTES_PER_SAVED_NANO = 32;

    /** So stalls take a twentieth of the time at most. */
    private static final int PAUSE_PER_LOSS = 20;

    private static final long MAX_PAUSE_NANOS = TimeUnit.SECONDS.toNanos(1);

    // Callers race to write these. They only steer a guess.
    private volatile long savedNanos;
    private volatile long pausedUntil = System.nanoTime();

    /** The part of a wait for a worker that counts as a stall. */
    static long excess(long waitedNanos) {
        return Math.max(waitedNanos - MIN_STALL_NANOS, 0);
    }

    boolean areTooLong(long now) {
        return now - pausedUntil < 0;
    }

    /** To be called after each copy that had workers. */
    void record(long bytes, long stalledNanos, long now) {
        long balance = savedNanos + bytes / BYTES_PER_SAVED_NANO - stalledNanos;
        savedNanos = Math.max(Math.min(balance, MAX_SAVED_NANOS), 0);
        if (balance < 0) {
            pausedUntil = now + Math.min(-balance * PAUSE_PER_LOSS, MAX_PAUSE_NANOS);
        }
    }
}

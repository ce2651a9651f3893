package jcuda.compat.internal.staging;

import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The threads that help with large copies, since one core cannot fill a PCIe link. They only move bytes and never call
 * CUDA. They start on demand, and end after a few idle seconds.
 *
 * <p>A job's owner works on it too and depends on nobody, so a worker that wakes late or never costs only time.
 */
final class Crew {
    private static final long WORTHWHILE_BYTES = 256 << 10;
    private static final int MAX_WORKERS = 13;

    /** Waking a thread takes as long as copying a slice, so a worker stays awake between the blocks of a copy. */
    private static final long SPIN_NANOS = TimeUnit.MICROSECONDS.toNanos(400);

    private static final long IDLE_NANOS = TimeUnit.SECONDS.toNanos(5);

    private static final Queue<Job> JOBS = new ConcurrentLinkedQueue<>();
    private static final List<Worker> WORKERS =
            IntStream.range(0, size()).mapToObj(Worker::new).toList();

    private Crew() {}

    /** Whether a copy of this total size gains from threads. */
    static boolean isWorthwhile(long bytes) {
        return bytes >= WORTHWHILE_BYTES;
    }

    /** Returns a job that the caller must finish. If it is shared, the workers begin on it at once. */
    static Job start(Move move, long from, long to, boolean shared) {
        Job job = new Job(move, from, to);
        if (shared && !WORKERS.isEmpty()) {
            JOBS.add(job);
            wakeOne(job);
        }
        return job;
    }

    static void withdraw(Job job) {
        JOBS.remove(job);
    }

    // One core is the owner's. With every core busy, a worker is descheduled in mid-slice and all wait for it.
    private static int size() {
        int cores = Runtime.getRuntime().availableProcessors();
        return Math.min(cores - 1 - cores / 8, MAX_WORKERS);
    }

    // Each worker wakes the next, so the owner pays for one wake-up only.
    private static void wakeOne(Job job) {
        long wanted = Math.min(job.untakenSlices(), WORKERS.size());
        for (int i = 0; i < wanted; i++) {
            if (WORKERS.get(i).wake()) {
                return;
            }
        }
    }

    private static final class Worker implements Runnable {
        private enum State {
            ABSENT,
            PARKED,
            AWAKE
        }

        private final int number;
        private final AtomicReference<State> state = new AtomicReference<>(State.ABSENT);
        private volatile @Nullable Thread thread;

        Worker(int number) {
            this.number = number;
        }

        /** Returns false if it was awake already. */
        boolean wake() {
            State before = state.get();
            if (before == State.AWAKE || !state.compareAndSet(before, State.AWAKE)) {
                return false;
            }
            if (before == State.PARKED) {
                LockSupport.unpark(thread);
            } else {
                startThread();
            }
            return true;
        }

        private void startThread() {
            try {
                Thread started = new Thread(null, this, "jcuda-copy-" + number, 0, false);
                started.setDaemon(true);
                started.setContextClassLoader(null);
                thread = started;
                started.start();
            } catch (OutOfMemoryError noMoreThreads) {
                state.set(State.ABSENT);
            }
        }

        @Override
        public void run() {
            do {
                workUntilIdle();
            } while (parkUntilWoken());
        }

        private void workUntilIdle() {
            long idleSince = System.nanoTime();
            while (System.nanoTime() - idleSince < SPIN_NANOS) {
                Job job = JOBS.peek();
                if (job == null) {
                    Thread.onSpinWait();
                } else {
                    wakeOne(job);
                    job.work();
                    withdraw(job);
                    idleSince = System.nanoTime();
                }
            }
        }

        /** Returns false if the thread should end. */
        private boolean parkUntilWoken() {
            state.set(State.PARKED);
            long deadline = System.nanoTime() + IDLE_NANOS;
            while (state.get() == State.PARKED) {
                long left = deadline - System.nanoTime();
                if (left <= 0 || Thread.interrupted()) {
                    return !state.compareAndSet(State.PARKED, State.ABSENT);
                }
                LockSupport.parkNanos(left);
            }
            return true;
        }
    }
}

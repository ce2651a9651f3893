package jcuda.compat.internal.arraycopy;

import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import jcuda.compat.internal.backend.ApiSlot;
import jcuda.compat.internal.platform.IdleTimer;
import jcuda.compat.internal.platform.Settings;
import jcuda.compat.internal.platform.linux.Cores;
import org.jspecify.annotations.Nullable;

/**
 * The threads that help with large copies, since one core cannot fill a PCIe link. They only move bytes and never call
 * CUDA. They start on demand, and end after a few idle seconds.
 *
 * <p>A copy's owner works on it too and depends on nobody, so a worker that wakes late or never costs only time.
 */
public final class CopyThreads {
    private static final ApiSlot<CopyThreads> SHARED = new ApiSlot<>(() -> new CopyThreads(
            Settings.wholeNumber("jcuda.staging.threads", 0, "threads").orElseGet(CopyThreads::usualSize)));

    private static final int USUAL_MAX_WORKERS = 13;
    private static final int MAX_WORKERS = 64;
    private static final int MAX_ASSIGNMENTS = 16;

    /** A smaller copy gains too little from a second core for what that costs. */
    public static final long MIN_SHARED_BYTES = 1 << 20;

    /** A smaller copy is over before a worker that has ended could start again. It leaves that to a second one. */
    private static final long MIN_BYTES_TO_START = 2 << 20;

    /** A larger copy is likely to outlast a worker's rest. */
    private static final long MAX_BYTES_WITHIN_REST = 16 << 20;

    /** Waking a thread takes as long as copying many slices, so a worker stays awake while the GPU empties a ring. */
    private static final long SPIN_DURING_COPY_NANOS = TimeUnit.MICROSECONDS.toNanos(250);

    /** Copies that follow each other within this time are a run, and the workers stay awake between them. */
    private static final long SPIN_AFTER_COPY_NANOS = TimeUnit.MICROSECONDS.toNanos(50);

    /** How long a worker that found no core of its own is left asleep. Each such try costs about 10 µs. */
    private static final long REST_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

    private final CopyThread[] workers;
    private final AtomicReferenceArray<@Nullable Assignment> assignments = new AtomicReferenceArray<>(MAX_ASSIGNMENTS);
    private final AtomicInteger owners = new AtomicInteger();

    // Owners race to write it. It only steers a guess.
    private volatile long lastCopyEnded = System.nanoTime() - IdleTimer.IDLE_NANOS;

    /** Assigns the first few workers to a copy. Closing it stops the copy. */
    public final class Assignment implements AutoCloseable {
        private final SlicedCopy sliced;
        private final int helpers;
        private volatile int ownersCore = Cores.UNKNOWN;
        private int place = -1;

        private Assignment(SlicedCopy sliced, int helpers) {
            this.sliced = sliced;
            this.helpers = helpers;
        }

        /** Lets threads work on the first blocks, up to this number of them. */
        public void release(int blocks) {
            sliced.release(blocks);
            if (helpers > 0) {
                ownersCore = Cores.current();
                wake(1, helpers);
            }
        }

        /** Has the owner copy a slice, if there is one. */
        public void work() {
            if (!sliced.copySlice(0)) {
                Thread.onSpinWait();
            }
        }

        @Override
        public void close() {
            sliced.stop();
            if (place >= 0) {
                assignments.set(place, null);
            }
            owners.decrementAndGet();
            lastCopyEnded = System.nanoTime();
        }
    }

    public CopyThreads(int size) {
        workers = new CopyThread[Math.min(size, MAX_WORKERS)];
        Arrays.setAll(workers, number -> new CopyThread("jcuda-copy-" + number, () -> serve(number)));
    }

    public static CopyThreads shared() {
        return SHARED.get();
    }

    /** The number of workers that a copy which is about to begin gains from. They can only share whole elements. */
    public int helpersFor(long bytes, boolean aligned) {
        if (bytes < MIN_SHARED_BYTES || !aligned) {
            return 0;
        }
        if (bytes < MIN_BYTES_TO_START && System.nanoTime() - lastCopyEnded > IdleTimer.IDLE_NANOS) {
            return 0;
        }
        // 2 at 1 MiB, 8 at 16 MiB, 13 at 128 MiB. With more, the CPU time would grow faster than the speed.
        int doublings = Long.numberOfTrailingZeros(Long.highestOneBit(bytes / MIN_SHARED_BYTES));
        int helpers = Math.min(2 + doublings * 8 / 5, workers.length);
        // An owner that is left alone with a copy which was cut for several threads is slower than without.
        return bytes <= MAX_BYTES_WITHIN_REST && areResting(helpers) ? 0 : helpers;
    }

    public Assignment begin(SlicedCopy sliced, int helpers) {
        Assignment assignment = new Assignment(sliced, helpers);
        owners.incrementAndGet();
        for (int place = 0; helpers > 0 && place < MAX_ASSIGNMENTS && assignment.place < 0; place++) {
            if (assignments.compareAndSet(place, null, assignment)) {
                assignment.place = place;
            }
        }
        return assignment;
    }

    // One core is the owner's. With every core busy, a worker is descheduled in mid-slice and all wait for it.
    private static int usualSize() {
        int cores = Runtime.getRuntime().availableProcessors();
        return Math.min(cores - 1 - cores / 8, USUAL_MAX_WORKERS);
    }

    /** For the same reason, each further owner takes the place of a worker. */
    private int activeWorkers(int helpers) {
        return Math.min(helpers, workers.length + 1 - owners.get());
    }

    private boolean areResting(int helpers) {
        for (int number = 0; number < helpers; number++) {
            if (!workers[number].isResting()) {
                return false;
            }
        }
        return true;
    }

    private void wake(int count, int helpers) {
        int woken = 0;
        for (int number = 0; number < Math.min(activeWorkers(helpers), workers.length) && woken < count; number++) {
            woken += workers[number].wake() ? 1 : 0;
        }
    }

    /** What a worker does from waking until there is no more for it to do. */
    private void serve(int number) {
        boolean mayWakeOthers = true;
        long lastSlice = System.nanoTime();
        long lastWanted = lastSlice;
        for (long now = lastSlice;
                now - lastSlice < SPIN_DURING_COPY_NANOS && now - lastWanted < SPIN_AFTER_COPY_NANOS;
                now = System.nanoTime()) {
            for (int place = 0; place < MAX_ASSIGNMENTS; place++) {
                Assignment assignment = assignments.get(place);
                if (assignment == null || number >= activeWorkers(assignment.helpers)) {
                    continue;
                }
                if (sharesCore(workers[number], assignment)) {
                    workers[number].restUntil(now + REST_NANOS);
                    return;
                }
                // Each worker wakes two more, so the owner pays for one wake-up only.
                if (mayWakeOthers) {
                    mayWakeOthers = false;
                    wake(2, assignment.helpers);
                }
                lastWanted = now;
                if (assignment.sliced.copySlice(number + 1)) {
                    lastSlice = System.nanoTime();
                    lastWanted = lastSlice;
                }
            }
            Thread.onSpinWait();
        }
    }

    /**
     * On a busy machine the system wakes a worker on the core of its owner, or of another worker. It would add nothing
     * there, and spin while the thread that it waits for cannot run. Yielding instead would lose the core for
     * milliseconds wherever another program shares it.
     */
    private boolean sharesCore(CopyThread worker, Assignment assignment) {
        int core = worker.findCore();
        boolean shared = core == assignment.ownersCore;
        for (CopyThread other : workers) {
            shared |= other != worker && other.core() == core;
        }
        return shared && core != Cores.UNKNOWN;
    }
}

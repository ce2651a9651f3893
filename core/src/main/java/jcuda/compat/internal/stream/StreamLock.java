package jcuda.compat.internal.stream;

import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntSupplier;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.backend.Queries;
import jcuda.compat.internal.platform.VirtualThreads;
import org.jspecify.annotations.Nullable;

/**
 * Keeps other threads' work from landing between the calls that make up one copy. CUDA locks its own copies of pageable
 * memory in the same way, so this blocks no call that CUDA would let pass: two calls conflict if they have the same
 * stream, or if they have the same context and one is on the legacy stream.
 *
 * <p>Such a copy takes an exclusive lock, and every other call that enqueues work a shared one.
 */
public abstract sealed class StreamLock {
    private static final long LEGACY_STREAM = 1;

    /** Under this handle each thread has another stream. */
    private static final long PER_THREAD_STREAM = 2;

    private static final long ANY_CONTEXT = 0;
    private static final long NO_STREAM = 0;

    /** A launch or a small copy is over by then, and sleeping would take longer. */
    private static final long SPIN_NANOS = 30_000;

    /** A thread that is running takes the lock ahead of those that sleep, until one of them has waited this long. */
    private static final long OVERTAKING_NANOS = 1_000_000;

    /** Copies wait longer, since each change of hands lets the workers fall asleep. */
    private static final long OVERTAKING_COPIES_NANOS = 10_000_000;

    private static final long MAX_POLL_NANOS = 1_000_000;

    /** More threads than this in CUDA at once take their shared locks in the queue. */
    private static final Slot[] SLOTS = new Slot[32];

    /** The locks that are held or awaited outside the slots, oldest first. */
    private static final AtomicReference<Entry[]> QUEUE = new AtomicReference<>(new Entry[0]);

    private static volatile boolean severalContexts;

    static {
        Arrays.setAll(SLOTS, index -> new Slot());
    }

    /** The usual shared lock, which costs one atomic operation and no garbage. */
    private static final class Slot extends StreamLock {
        final AtomicLong stream = new AtomicLong(NO_STREAM);
        final AtomicLong context = new AtomicLong(ANY_CONTEXT);

        @Override
        public void release() {
            context.setRelease(ANY_CONTEXT);
            stream.setRelease(NO_STREAM);
        }
    }

    private static final class Entry extends StreamLock {
        final long stream;
        final long context;
        final boolean exclusive;
        final Semaphore released = new Semaphore(0);

        Entry(long stream, long context, boolean exclusive) {
            this.stream = stream;
            this.context = context;
            this.exclusive = exclusive;
        }

        @Override
        public void release() {
            QUEUE.updateAndGet(this::removedFrom);
            released.release(Integer.MAX_VALUE);
        }

        boolean overlaps(long otherStream, long otherContext) {
            if (stream == LEGACY_STREAM || otherStream == LEGACY_STREAM) {
                return context == otherContext || context == ANY_CONTEXT || otherContext == ANY_CONTEXT;
            }
            return stream == otherStream && stream != PER_THREAD_STREAM;
        }

        Entry acquire() {
            long start = System.nanoTime();
            Entry holder = firstConflict(stream, context, exclusive);
            while (holder != null
                    && System.nanoTime() - start < (exclusive ? OVERTAKING_COPIES_NANOS : OVERTAKING_NANOS)) {
                holder.awaitRelease();
                holder = firstConflict(stream, context, exclusive);
            }
            for (Entry earlier : QUEUE.getAndUpdate(this::appendedTo)) {
                if ((exclusive || earlier.exclusive) && earlier.overlaps(stream, context)) {
                    earlier.awaitRelease();
                }
            }
            for (int i = 0; exclusive && i < SLOTS.length; i++) {
                awaitRelease(SLOTS[i]);
            }
            return this;
        }

        private void awaitRelease() {
            long start = System.nanoTime();
            while (released.availablePermits() == 0 && System.nanoTime() - start < SPIN_NANOS) {
                Thread.onSpinWait();
            }
            released.acquireUninterruptibly();
        }

        /** A slot wakes nobody, since that would cost each launch another atomic operation. */
        private void awaitRelease(Slot slot) {
            if (!overlaps(slot)) {
                return;
            }
            boolean interrupted = false;
            for (long start = System.nanoTime(); overlaps(slot); interrupted |= Thread.interrupted()) {
                long waited = System.nanoTime() - start;
                if (waited > SPIN_NANOS) {
                    LockSupport.parkNanos(Math.min(waited / 16, MAX_POLL_NANOS));
                }
            }
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }

        private boolean overlaps(Slot slot) {
            long taken = slot.stream.get();
            return taken != NO_STREAM && overlaps(taken, slot.context.get());
        }

        private Entry[] appendedTo(Entry[] queue) {
            Entry[] longer = Arrays.copyOf(queue, queue.length + 1);
            longer[queue.length] = this;
            return longer;
        }

        private Entry[] removedFrom(Entry[] queue) {
            int index = Arrays.asList(queue).indexOf(this);
            Entry[] shorter = Arrays.copyOf(queue, queue.length - 1);
            System.arraycopy(queue, index + 1, shorter, index, shorter.length - index);
            return shorter;
        }
    }

    /** Waits until no copy is in progress that conflicts with work on this stream, and keeps the next from starting. */
    public static StreamLock shared(long stream) {
        long key = keyOf(stream);
        long context = context();
        for (Slot slot : SLOTS) {
            if (slot.stream.getPlain() == NO_STREAM && slot.stream.compareAndSet(NO_STREAM, key)) {
                slot.context.setRelease(context);
                if (firstConflict(key, context, false) == null) {
                    return slot;
                }
                slot.release();
                break;
            }
        }
        return inQueue(key, context, false);
    }

    /** Waits until no call is in progress that conflicts with a copy on this stream, and keeps all such calls out. */
    public static StreamLock exclusive(long stream) {
        return inQueue(keyOf(stream), context(), true);
    }

    /** Links the queue's code, with a shared lock that holds up no call. */
    public static void rehearse() {
        inQueue(PER_THREAD_STREAM, ANY_CONTEXT, false).release();
    }

    /** Makes a call under a shared lock, and returns its status. */
    public static int enqueue(long stream, IntSupplier call) {
        StreamLock lock = shared(stream);
        try {
            return call.getAsInt();
        } finally {
            lock.release();
        }
    }

    /** To be called when the program has a second context. Until then no lock spends a call on finding its own. */
    public static void tellContextsApart() {
        severalContexts = true;
    }

    public abstract void release();

    private static StreamLock inQueue(long stream, long context, boolean exclusive) {
        // A virtual thread that left its carrier would lose its context.
        return VirtualThreads.pinned(new Entry(stream, context, exclusive)::acquire);
    }

    private static long keyOf(long stream) {
        return stream == 0 ? LEGACY_STREAM : stream;
    }

    private static long context() {
        return severalContexts ? Queries.ask(DriverApi::cuCtxGetCurrent, ANY_CONTEXT) : ANY_CONTEXT;
    }

    private static @Nullable Entry firstConflict(long stream, long context, boolean exclusive) {
        for (Entry entry : Objects.requireNonNull(QUEUE.get())) {
            if ((exclusive || entry.exclusive) && entry.overlaps(stream, context)) {
                return entry;
            }
        }
        return null;
    }
}

package jcuda.compat.internal.copy.pipeline;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.backend.ApiSlot;
import jcuda.compat.internal.platform.IdleTimer;
import jcuda.compat.internal.platform.Settings;

/** Lends pinned buffers to one copy at a time. It grows with the copies, and shrinks when they stop. */
final class StagingPool {
    private static final int USUAL_MIB = 64;
    private static final int MAX_BUFFERS = 1024;

    /** Making a buffer takes as long as copying four times its size, so a copy makes one for each of these, and one. */
    private static final long BYTES_PER_NEW_BUFFER = 32 << 20;

    /** A smaller copy would take several times as long if it made the first buffer. It leaves that to a second one. */
    private static final long MIN_BYTES_TO_START = 2 << 20;

    /** Twice as many as CUDA queues. More would leave none to the copies on other streams. */
    private static final int MAX_QUEUED_UPLOADS = 4;

    private static final ApiSlot<StagingPool> SHARED = new ApiSlot<>(() -> new StagingPool(
            (long) Settings.wholeNumber("jcuda.staging.memory", 0, "MiB").orElse(USUAL_MIB) << 20));

    /** The buffers that one copy has, which may be none. */
    final class Loan implements AutoCloseable {
        private final List<StagingBuffer> lent = new ArrayList<>();
        private boolean pinned = true;
        private int passedQueued;

        int count() {
            return lent.size();
        }

        StagingBuffer buffer(int index) {
            return lent.get(index);
        }

        long[] addresses() {
            long[] addresses = new long[lent.size()];
            for (int i = 0; i < addresses.length; i++) {
                addresses[i] = lent.get(i).address();
            }
            return addresses;
        }

        /** Whether its first buffer may be left to the GPU when the call returns. */
        boolean mayQueue() {
            return pinned && !lent.isEmpty() && passedQueued < MAX_QUEUED_UPLOADS && StagingBuffer.mayBeQueued();
        }

        /**
         * Takes up to that many buffers. It takes no more than its share among the copies that are running, and never
         * waits: their owners may be waiting for work that the caller has yet to enqueue.
         */
        void take(int wanted, long bytes, DriverApi driver) {
            long now = System.nanoTime();
            boolean alone = now - lastRequest > IdleTimer.IDLE_NANOS;
            lastRequest = now;
            int share = Math.min(wanted, Math.max(buffers.length / borrowers.get(), 1));
            take(share, true, driver, now);
            long allowed = alone && bytes < MIN_BYTES_TO_START ? 0 : 1 + bytes / BYTES_PER_NEW_BUFFER;
            take((int) Math.min(share, count() + allowed), false, driver, now);
        }

        /** Lets one more device reach the buffers. If it cannot, they are of no use to this copy. */
        void allow(DriverApi driver, int device) {
            if (!lent.stream().allMatch(buffer -> buffer.allow(driver, device))) {
                lent.forEach(StagingBuffer::giveBack);
                lent.clear();
                shrinking.start();
            }
        }

        @Override
        public void close() {
            for (StagingBuffer buffer : lent) {
                buffer.giveBack();
            }
            borrowers.decrementAndGet();
            if (!lent.isEmpty()) {
                shrinking.start();
            }
        }

        private void take(int upTo, boolean withMemory, DriverApi driver, long now) {
            for (int i = 0; i < buffers.length && count() < upTo; i++) {
                StagingBuffer buffer = buffers[i];
                if (buffer.hasMemory() != withMemory || !buffer.tryTake()) {
                    continue;
                }
                if (buffer.isQueued()) {
                    passedQueued++;
                    buffer.giveBack();
                } else {
                    lent.add(buffer);
                    pinned &= buffer.prepare(driver, now);
                }
            }
        }
    }

    private final StagingBuffer[] buffers;
    private final AtomicInteger borrowers = new AtomicInteger();
    private final IdleTimer shrinking = new IdleTimer("jcuda-staging", this::freeUnusedSince);
    private volatile long lastRequest = System.nanoTime() - IdleTimer.IDLE_NANOS;

    StagingPool(long bytes) {
        buffers = new StagingBuffer[(int) Math.min(bytes / PinnedMemory.BYTES, MAX_BUFFERS)];
        Arrays.setAll(buffers, i -> new StagingBuffer());
    }

    static StagingPool shared() {
        return SHARED.get();
    }

    /** The number of open loans. */
    int borrowers() {
        return borrowers.get();
    }

    /** Returns a loan that has no buffers yet. */
    Loan open() {
        Loan loan = new Loan();
        borrowers.incrementAndGet();
        return loan;
    }

    /** Returns whether memory is left that may become unused. */
    private boolean freeUnusedSince(long time) {
        boolean left = false;
        for (StagingBuffer buffer : buffers) {
            left |= buffer.freeIfUnusedSince(time, shrinking::start);
        }
        return left;
    }
}

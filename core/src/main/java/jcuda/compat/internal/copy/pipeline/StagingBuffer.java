package jcuda.compat.internal.copy.pipeline;

import static jcuda.compat.internal.link.Linkers.memory;

import java.lang.invoke.VarHandle;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.api.DriverCalls;
import jcuda.compat.internal.lifetime.Contexts;
import jcuda.compat.internal.lifetime.NativeObject;
import org.jspecify.annotations.Nullable;

/** A place in the pool, which may have memory. A thread takes it before it uses that. */
final class StagingBuffer {
    /**
     * The word that the GPU sets when it has read a queued upload. An event could only be asked safely by a thread that
     * is using its context.
     */
    private static final int DONE_OFFSET = PinnedMemory.BYTES - Long.BYTES;

    private static final int HALF_BYTES = PinnedMemory.BYTES / 2;

    private static volatile boolean streamsWriteValues = true;

    private final AtomicBoolean taken = new AtomicBoolean();
    private volatile @Nullable PinnedMemory pinned;
    private volatile long lastUsed;
    private boolean queued;
    private @Nullable NativeObject queuedIn;
    private int nextHalfOffset;

    /** False once a stream has failed to report that it has read a buffer. */
    static boolean mayBeQueued() {
        return streamsWriteValues;
    }

    boolean hasMemory() {
        return pinned != null;
    }

    boolean tryTake() {
        return !taken.get() && taken.compareAndSet(false, true);
    }

    void giveBack() {
        taken.setRelease(false);
    }

    long address() {
        return Objects.requireNonNull(pinned).address();
    }

    /** Returns the address of each half in turn. */
    long takeHalf() {
        long half = nextHalf();
        nextHalfOffset ^= HALF_BYTES;
        return half;
    }

    long nextHalf() {
        return address() + nextHalfOffset;
    }

    /** Gets it ready for a copy in the current context, and returns whether it is pinned. */
    boolean prepare(DriverApi driver, long now) {
        lastUsed = now;
        PinnedMemory ready = pinned;
        if (ready == null) {
            ready = PinnedMemory.allocate(driver);
            pinned = ready;
        }
        return ready.pin(driver);
    }

    boolean allow(DriverApi driver, int device) {
        return Objects.requireNonNull(pinned).allow(driver, device);
    }

    /** Keeps it out of use until the stream has got this far. */
    void keepUntilReached(DriverApi driver, long stream) {
        memory().putInt(address() + DONE_OFFSET, 0);
        queued = true;
        queuedIn = Contexts.current();
        if (driver.cuStreamWriteValue32_v2(stream, address() + DONE_OFFSET, 1, 0) != 0) {
            streamsWriteValues = false;
        }
    }

    /** Whether the GPU has yet to read it. */
    boolean isQueued() {
        if (queued && (memory().getInt(address() + DONE_OFFSET) != 0 || (queuedIn != null && queuedIn.hasEnded()))) {
            VarHandle.acquireFence();
            queued = false;
            queuedIn = null;
        }
        return queued;
    }

    /** Frees its memory if that was last used before the time. Returns whether a later call may have more to do. */
    boolean freeIfUnusedSince(long time, Runnable retry) {
        if (pinned == null) {
            return false;
        }
        if (lastUsed - time > 0 || !tryTake()) {
            return true;
        }
        try {
            PinnedMemory held = pinned;
            if (held != null && !isQueued() && DriverCalls.besideCaptures(held.owner(), () -> held.tryFree(retry))) {
                pinned = null;
            }
            return queued;
        } finally {
            giveBack();
        }
    }
}

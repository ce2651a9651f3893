package jcuda.compat.cpu.internal.memory;

import java.util.concurrent.atomic.AtomicLong;
import jcuda.compat.cpu.internal.dispatch.Status;
import jcuda.compat.cpu.internal.dispatch.StatusException;

/** One allocation. Its storage outlives a free for as long as any work holds it, so no race can end in a crash. */
public final class Allocation {
    private static final AtomicLong IDS = new AtomicLong();

    private final long id = IDS.incrementAndGet();
    private final Kind kind;
    private final long address;
    private final long bytes;
    private final long storage;
    private final Origin origin;
    private final Runnable reclaim;
    private final PageAdvice advice = new PageAdvice();
    /** The program's own hold, and one for each piece of work. */
    private int holds = 1;

    private boolean freeRequested;
    private boolean freed;
    private volatile boolean synchronous;

    /**
     * What the function that made an allocation was told.
     *
     * @param context the handle of the context that owns it
     * @param pool the handle of its memory pool, or 0
     */
    public record Origin(long context, int flags, long pool) {}

    Allocation(Kind kind, long address, long bytes, long storage, Origin origin, Runnable reclaim) {
        this.kind = kind;
        this.address = address;
        this.bytes = bytes;
        this.storage = storage;
        this.origin = origin;
        this.reclaim = reclaim;
        this.synchronous = !kind.isHost();
    }

    public long id() {
        return id;
    }

    public Kind kind() {
        return kind;
    }

    /** The address that the program knows. */
    public long address() {
        return address;
    }

    public long bytes() {
        return bytes;
    }

    public Origin origin() {
        return origin;
    }

    public PageAdvice advice() {
        return advice;
    }

    /** The attribute {@code SYNC_MEMOPS}, which nothing here has to act on. */
    public boolean isSynchronous() {
        return synchronous;
    }

    public void setSynchronous(boolean value) {
        synchronous = value;
    }

    /** Where the CPU finds the byte that the program knows by this address. */
    public long storageOf(long inside) {
        return storage + (inside - address);
    }

    /** Notes that the program has asked for its free, which may yet have to wait for a stream. */
    public synchronized void markForFreeing() {
        StatusException.require(!freeRequested, "the pointer points into " + this + " that has been freed");
        freeRequested = true;
    }

    /** Keeps the storage until {@link #release}. */
    public synchronized void hold(String name) {
        requireLive(name);
        holds++;
    }

    public void release() {
        boolean last;
        synchronized (this) {
            last = --holds == 0;
        }
        if (last) {
            reclaim.run();
        }
    }

    @Override
    public String toString() {
        return "an allocation of " + bytes + " bytes of " + kind;
    }

    synchronized void requireLive(String name) {
        if (freed) {
            throw Status.INVALID_VALUE.because(name + " points into " + this + " that has been freed");
        }
    }

    /** Returns false if it was freed before. */
    synchronized boolean markFreed() {
        boolean first = !freed;
        freed = true;
        return first;
    }

    /** The bytes from its address in which no other allocation starts. A pointer into the rest has run past its end. */
    long reach() {
        return switch (kind) {
            case DEVICE -> DeviceAddresses.reach(bytes);
            case MANAGED, PINNED -> Block.pagesFor(bytes);
            case REGISTERED -> bytes;
        };
    }
}

package jcuda.compat.cpu.internal.memory;

import java.util.concurrent.atomic.AtomicLong;
import jcuda.compat.cpu.internal.dispatch.Status;
import jcuda.compat.cpu.internal.dispatch.StatusException;
import jcuda.compat.internal.shape.Shape;
import jcuda.compat.ptx.internal.device.WrittenBytes;
import org.jspecify.annotations.Nullable;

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
    private final @Nullable WrittenBytes written;
    /** The program's own hold, and one for each piece of work. */
    private int holds = 1;

    private boolean freeRequested;
    private boolean freed;
    private int revivals;
    private volatile boolean synchronous;
    private volatile @Nullable String purpose;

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
        // The host writes to the other kinds unseen.
        this.written = kind == Kind.DEVICE && Allocator.CHECKING != Checking.OFF ? new WrittenBytes(bytes) : null;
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

    /** Null unless launches are checked. */
    public @Nullable WrittenBytes written() {
        return written;
    }

    /** Notes that work may write a box, whose range has been checked. */
    public void markWritten(long inside, Shape box) {
        if (written != null) {
            long first = inside - address + box.start();
            for (long plane = 0; plane < box.planes(); plane++) {
                for (long row = 0; row < box.rows(); row++) {
                    written.add(first + plane * box.planePitch() + row * box.pitch(), box.width());
                }
            }
        }
    }

    /** Makes it a part of something else, such as "the variable x", which the program cannot free. */
    public void reserveFor(String part) {
        purpose = part;
    }

    /** Notes that the program has asked for its free, which may yet have to wait for a stream. */
    public synchronized void markForFreeing() {
        StatusException.require(purpose == null, "the pointer points to " + this + ", which cannot be freed");
        StatusException.require(!freeRequested, "the pointer points into " + this + " that has been freed");
        freeRequested = true;
    }

    public synchronized boolean isMarkedForFreeing() {
        return freeRequested || freed;
    }

    /** Hands it to the program again, as each launch of its graph does. The caller must have a hold. */
    public synchronized void revive() {
        holds += freed ? 1 : 0;
        freed = false;
        freeRequested = false;
        revivals++;
    }

    /** A free that had to wait for its stream is void if this number has changed meanwhile. */
    public synchronized int revivals() {
        return revivals;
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
        return purpose == null
                ? "an allocation of " + bytes + " bytes of " + kind
                : purpose + " of " + bytes + " bytes";
    }

    synchronized boolean isFreed() {
        return freed;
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

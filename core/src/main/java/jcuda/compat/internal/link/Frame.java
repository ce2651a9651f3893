package jcuda.compat.internal.link;

import static jcuda.compat.internal.link.Linkers.memory;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * Native scratch memory for the length of one call.
 *
 * <p>Frames come from a small shared pool and not from thread locals. So a callback can open one of its own, thousands
 * of virtual threads need only as many as are in use at once, and no thread keeps our class loader alive.
 */
public final class Frame implements AutoCloseable {
    private static final int BYTES = 4096;
    private static final int ALIGNMENT = 16;

    private static final int HOMES = 64;
    /** Each home has a cache line of the pool to itself, and several places in it for nested and colliding calls. */
    private static final int HOME_STRIDE = 16;

    private static final int PLACES_PER_HOME = 4;
    private static final AtomicReferenceArray<@Nullable Frame> POOL = new AtomicReferenceArray<>(HOMES * HOME_STRIDE);

    // A direct buffer, so that the garbage collector frees a frame for which the pool had no room.
    private final ByteBuffer storage = ByteBuffer.allocateDirect(BYTES + ALIGNMENT);
    private final long start = alignUp(memory().addressOf(storage));
    private final List<Long> spilled = new ArrayList<>();
    private final List<Buffer> kept = new ArrayList<>();
    private long used;

    private Frame() {}

    public static Frame open() {
        int home = home();
        for (int place = home; place < home + PLACES_PER_HOME; place++) {
            Frame frame = POOL.getPlain(place) == null ? null : POOL.getAndSet(place, null);
            if (frame != null) {
                return frame;
            }
        }
        return new Frame();
    }

    /** Returns uninitialised memory, aligned for any C type. */
    public long allocate(long bytes) {
        if (bytes < 0 || bytes > BYTES - used) {
            long address = memory().allocate(bytes);
            spilled.add(address);
            return address;
        }
        long address = start + used;
        used += alignUp(bytes);
        return address;
    }

    public long zeroed(long bytes) {
        long address = allocate(bytes);
        memory().zero(address, bytes);
        return address;
    }

    /** Returns uninitialised memory with zeros after it, which end a string or a list of pointers. */
    public long terminated(long bytes) {
        long address = allocate(bytes + Long.BYTES);
        memory().putLong(address + bytes, 0);
        return address;
    }

    /** Returns a copy of the bytes, with zeros after it. */
    public long copyOf(byte[] bytes) {
        long address = terminated(bytes.length);
        memory().copyFromArray(bytes, 0, address, bytes.length);
        return address;
    }

    /** Returns eight zero bytes, for C to put a number or an address in. */
    public long slot() {
        return slot(0);
    }

    /** Returns eight bytes that hold the value. */
    public long slot(long value) {
        long address = allocate(Long.BYTES);
        memory().putLong(address, value);
        return address;
    }

    /** Keeps a direct buffer's memory alive until the frame closes, which its address alone would not. */
    public void keep(Buffer direct) {
        kept.add(direct);
    }

    @Override
    public void close() {
        used = 0;
        if (!spilled.isEmpty()) {
            spilled.forEach(memory()::free);
            spilled.clear();
        }
        if (!kept.isEmpty()) {
            kept.clear();
        }
        int home = home();
        for (int place = home; place < home + PLACES_PER_HOME; place++) {
            if (POOL.getPlain(place) == null) {
                // Two threads may pick the same place. One frame is then dropped, which is cheaper than preventing it.
                POOL.setRelease(place, this);
                return;
            }
        }
    }

    @SuppressWarnings("deprecation") // Its successor, threadId(), needs JDK 19.
    private static int home() {
        return (int) (Thread.currentThread().getId() & (HOMES - 1)) * HOME_STRIDE;
    }

    private static long alignUp(long value) {
        return (value + ALIGNMENT - 1) & -ALIGNMENT;
    }
}

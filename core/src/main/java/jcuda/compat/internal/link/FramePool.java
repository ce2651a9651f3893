package jcuda.compat.internal.link;

import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * Lends frames without thread locals, which would pile up with virtual threads and keep our class loader alive.
 *
 * <p>A thread's number leads to one of a fixed number of homes. The first thread to come keeps the home's frame for as
 * long as it lives, and takes it without an atomic instruction. Nested calls and other threads share the spare frames.
 */
final class FramePool {
    private static final int HOMES = 256;
    private static final int SPARES_PER_HOME = 4;

    private static final AtomicReferenceArray<@Nullable Home> OCCUPIED = new AtomicReferenceArray<>(HOMES);
    private static final AtomicReferenceArray<@Nullable Frame> SPARES =
            new AtomicReferenceArray<>(HOMES * SPARES_PER_HOME);

    private static final class Home extends WeakReference<Thread> {
        final Frame frame;

        Home(Thread owner, Frame frame) {
            super(owner);
            this.frame = frame;
        }

        boolean isDeserted() {
            Thread owner = get();
            return owner == null || !owner.isAlive();
        }
    }

    private FramePool() {}

    static Frame take() {
        Thread thread = Thread.currentThread();
        Home home = OCCUPIED.getPlain(indexOf(thread));
        return home != null && home.refersTo(thread) && !home.frame.isOpen() ? home.frame : takeSlowly(thread);
    }

    /** Takes back a frame that belongs to no home. */
    static void addSpare(Frame frame) {
        int first = indexOf(Thread.currentThread()) * SPARES_PER_HOME;
        for (int place = first; place < first + SPARES_PER_HOME; place++) {
            if (SPARES.getPlain(place) == null) {
                // Two threads may pick the same place. One frame is then dropped, which is cheaper than preventing it.
                SPARES.setRelease(place, frame);
                return;
            }
        }
    }

    private static Frame takeSlowly(Thread thread) {
        int index = indexOf(thread);
        Home home = OCCUPIED.get(index);
        if (home == null || home.isDeserted()) {
            Home claim = new Home(thread, home == null || home.frame.isOpen() ? new Frame(false) : home.frame);
            if (OCCUPIED.compareAndSet(index, home, claim)) {
                return claim.frame;
            }
        }
        for (int place = index * SPARES_PER_HOME; place < (index + 1) * SPARES_PER_HOME; place++) {
            Frame spare = SPARES.getPlain(place) == null ? null : SPARES.getAndSet(place, null);
            if (spare != null) {
                return spare;
            }
        }
        return new Frame(true);
    }

    @SuppressWarnings("deprecation") // Its successor, threadId(), needs JDK 19.
    private static int indexOf(Thread thread) {
        return (int) (thread.getId() & (HOMES - 1));
    }
}

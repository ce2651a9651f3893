package jcuda.compat.internal.arraycopy;

import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import jcuda.compat.internal.platform.Daemons;
import jcuda.compat.internal.platform.IdleTimer;
import jcuda.compat.internal.platform.linux.Cores;
import org.jspecify.annotations.Nullable;

/** A daemon thread that runs its task each time it is woken, and ends when it has been idle for a while. */
final class CopyThread {
    private enum State {
        ABSENT,
        PARKED,
        AWAKE
    }

    private final String name;
    private final Runnable task;
    private final Runnable life = this::live;
    private final AtomicReference<State> state = new AtomicReference<>(State.ABSENT);
    private volatile @Nullable Thread thread;
    private volatile int core = Cores.UNKNOWN;
    private volatile long restEnds = System.nanoTime();

    CopyThread(String name, Runnable task) {
        this.name = name;
        this.task = task;
    }

    /** The core that it last found itself on, while it runs its task. */
    int core() {
        return core;
    }

    /** To be called by its own thread. */
    int findCore() {
        int found = Cores.current();
        // Other threads keep reading the field, so a needless write would slow them all.
        if (found != core) {
            core = found;
        }
        return found;
    }

    void restUntil(long nanoTime) {
        restEnds = nanoTime;
    }

    boolean isResting() {
        return System.nanoTime() - restEnds < 0;
    }

    /** Returns false if it was awake already, or is resting. */
    boolean wake() {
        State before = state.get();
        if (before == State.AWAKE || isResting() || !state.compareAndSet(before, State.AWAKE)) {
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
            Thread started = Daemons.create(name, life);
            thread = started;
            started.start();
        } catch (OutOfMemoryError noMoreThreads) {
            state.set(State.ABSENT);
        }
    }

    private void live() {
        do {
            task.run();
            core = Cores.UNKNOWN;
        } while (parkUntilWoken());
    }

    /** Returns false if the thread should end. */
    private boolean parkUntilWoken() {
        state.set(State.PARKED);
        long deadline = System.nanoTime() + IdleTimer.IDLE_NANOS;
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

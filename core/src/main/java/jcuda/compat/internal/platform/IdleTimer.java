package jcuda.compat.internal.platform;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongPredicate;

/**
 * Releases idle resources, on a thread that exists only while there is something to release. So it works for a class
 * loader that has been discarded, and does not keep that loader alive afterwards.
 */
public final class IdleTimer {
    public static final long IDLE_NANOS = TimeUnit.SECONDS.toNanos(5);

    private static final long INTERVAL_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final String name;
    private final LongPredicate releaseUnusedSince;
    private final Runnable life = this::run;
    private final AtomicBoolean running = new AtomicBoolean();
    private volatile boolean wanted;
    private boolean exiting;

    /** Takes an action that is given a {@code nanoTime}, and returns whether it needs to run again. */
    public IdleTimer(String name, LongPredicate releaseUnusedSince) {
        this.name = name;
        this.releaseUnusedSince = releaseUnusedSince;
    }

    /** To be called after each use. */
    public void start() {
        // Testing it first would be a branch that the JVM compiles as never taken, and recompiles after the first tick.
        wanted = true;
        if (!running.get() && running.compareAndSet(false, true)) {
            try {
                Daemons.create(name, life).start();
            } catch (OutOfMemoryError noMoreThreads) {
                running.set(false);
            }
        }
    }

    private void run() {
        // The action must not be inside CUDA while the exit of the process takes CUDA apart.
        Thread hook = Daemons.create(name + "-exit", this::stop);
        try {
            Runtime.getRuntime().addShutdownHook(hook);
            do {
                wanted = false;
                Thread.interrupted();
                LockSupport.parkNanos(INTERVAL_NANOS);
            } while (release() || wanted);
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException alreadyExiting) {
            return;
        }
        running.set(false);
        if (wanted) {
            start();
        }
    }

    private synchronized boolean release() {
        return !exiting && releaseUnusedSince.test(System.nanoTime() - IDLE_NANOS);
    }

    private synchronized void stop() {
        exiting = true;
    }
}

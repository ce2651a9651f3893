package jcuda.compat.internal.callback;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import jcuda.compat.internal.platform.Daemons;
import jcuda.compat.internal.platform.linux.ExitHandlers;

/**
 * Gives outstanding callbacks time to finish when the JVM exits. One that is left would block on entering the halted
 * JVM, and CUDA's exit handlers would then deadlock. Only then does the process skip C's exit handlers, which
 * leaves the cleaning up to the system. Windows ends all threads first, and needs no skipping.
 */
final class ExitHook {
    private static final Duration PATIENCE = Duration.ofSeconds(3);

    /** Also the time that the last callback gets to return from Java to CUDA. */
    private static final Duration POLL_INTERVAL = Duration.ofMillis(5);

    private static volatile boolean hasWaited;

    // The first callback brings this about, so other programs have no hook.
    static {
        try {
            Runtime.getRuntime().addShutdownHook(Daemons.create("jcuda-exit", ExitHook::onShutdown));
        } catch (IllegalStateException alreadyExiting) {
            hasWaited = true;
        }
    }

    private ExitHook() {}

    /** Other threads go on after the hook, and nothing can wait for their callbacks any more. */
    static void onNewCallback() {
        if (hasWaited) {
            ExitHandlers.skip();
        }
    }

    private static void onShutdown() {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        boolean outstanding;
        do {
            outstanding = Callbacks.areOutstanding();
            LockSupport.parkNanos(POLL_INTERVAL.toNanos());
        } while (outstanding && System.nanoTime() - deadline < 0);
        hasWaited = true;
        if (Callbacks.areOutstanding() || Callbacks.areUncounted()) {
            ExitHandlers.skip();
        }
    }
}

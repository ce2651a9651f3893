package jcuda.compat.cpu.siblings.internal.solver;

import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import jcuda.compat.internal.platform.Daemons;
import jcuda.compat.internal.platform.Unchecked;

/**
 * Runs LAPACK on a thread with a large stack. OpenBLAS's parallel {@code getrf} recurses with frames so large that a
 * matrix of 300 rows overflows the stack of an ordinary Java thread, which ends the process without a report.
 */
final class LapackThread {
    /** The system provides only the pages that are touched. */
    private static final long STACK_BYTES = 64 << 20;

    private static final int IDLE_SECONDS = 5;

    /** One thread is enough, because calls of OpenBLAS take turns. */
    private static final Executor THREAD = new ThreadPoolExecutor(
            0,
            1,
            IDLE_SECONDS,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            work -> Daemons.create("jcuda-cpu-lapack", work, STACK_BYTES));

    private LapackThread() {}

    /** Waits even if it is interrupted, since the routine uses the caller's memory. */
    static void run(Runnable routine) {
        try {
            CompletableFuture.runAsync(routine, THREAD).join();
        } catch (CompletionException failed) {
            throw Unchecked.of(Objects.requireNonNullElse(failed.getCause(), failed));
        }
    }
}

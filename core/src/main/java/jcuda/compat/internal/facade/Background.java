package jcuda.compat.internal.facade;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import jcuda.compat.internal.platform.Daemons;

/** The threads for what a callback of CUDA's must not do itself. They exist only while they have work. */
public final class Background {
    private static final long IDLE_SECONDS = 5;

    /** What depends on a future may call CUDA, and may wait for another future. */
    public static final Executor COMPLETING = pool("jcuda-future", Integer.MAX_VALUE, new SynchronousQueue<>());

    /** Each free may wait for the whole device, so more threads would only pile up. */
    static final Executor FREEING = pool("jcuda-close", 1, new LinkedBlockingQueue<>());

    private Background() {}

    private static Executor pool(String name, int maxThreads, BlockingQueue<Runnable> queue) {
        return new ThreadPoolExecutor(
                0, maxThreads, IDLE_SECONDS, TimeUnit.SECONDS, queue, work -> Daemons.create(name, work));
    }
}

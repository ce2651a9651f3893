package jcuda.compat.cpu.internal.device;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import jcuda.compat.internal.platform.Daemons;

/**
 * The order of a context's work. Each piece starts when all that it must follow has ended. If nothing holds it back, it
 * runs at once on the caller's thread, so a program without host functions or waits has no thread but its own.
 */
final class Timeline {
    private static final long IDLE_SECONDS = 5;
    private static final Executor COMPUTING = pool(Runtime.getRuntime().availableProcessors());
    private static final Executor WAITING = new ThreadPoolExecutor(
            0, Integer.MAX_VALUE, IDLE_SECONDS, TimeUnit.SECONDS, new SynchronousQueue<>(), Timeline::newWorker);

    /** CUDA has one such thread for each context, and programs count on that when their callbacks share data. */
    private final Executor hostFunctions = pool(1);

    /** The end of the last piece on each stream that is busy. */
    private final Map<CpuStream, CompletableFuture<Void>> lastPieces = new HashMap<>();

    /** Adds a piece of work, and returns its end. */
    @SuppressWarnings("FutureReturnValueIgnored") // The piece's own end stands for it.
    CompletableFuture<Void> append(CpuStream stream, CompletableFuture<?> after, WorkKind kind, Runnable work) {
        CompletableFuture<Void> end = new CompletableFuture<>();
        CompletableFuture<Void> start;
        synchronized (this) {
            start = CompletableFuture.allOf(after, endOf(stream::follows));
            lastPieces.put(stream, end);
        }
        Runnable piece = () -> {
            try {
                work.run();
            } finally {
                end.complete(null);
                retire(stream, end);
            }
        };
        if (start.isDone() && kind == WorkKind.COMPUTATION) {
            piece.run();
        } else {
            start.thenRun(() -> executorOf(kind).execute(piece));
        }
        return end;
    }

    /** Adds a piece that others do, and that lasts until they complete its end. Returns its start. */
    @SuppressWarnings("FutureReturnValueIgnored") // Nothing waits for the retirement.
    synchronized CompletableFuture<Void> reserve(CpuStream stream, CompletableFuture<Void> end) {
        CompletableFuture<Void> start = endOf(stream::follows);
        lastPieces.put(stream, end);
        end.thenRun(() -> retire(stream, end));
        return start;
    }

    /** The end of the work so far on these streams. */
    synchronized CompletableFuture<Void> endOf(Predicate<CpuStream> streams) {
        return CompletableFuture.allOf(lastPieces.entrySet().stream()
                .filter(last -> streams.test(last.getKey()))
                .map(Map.Entry::getValue)
                .toArray(CompletableFuture<?>[]::new));
    }

    private synchronized void retire(CpuStream stream, CompletableFuture<Void> end) {
        lastPieces.remove(stream, end);
    }

    private Executor executorOf(WorkKind kind) {
        return switch (kind) {
            case COMPUTATION -> COMPUTING;
            case HOST_FUNCTION -> hostFunctions;
            case WAIT -> WAITING;
        };
    }

    private static Executor pool(int threads) {
        ThreadPoolExecutor pool = new ThreadPoolExecutor(
                threads, threads, IDLE_SECONDS, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), Timeline::newWorker);
        pool.allowCoreThreadTimeOut(true);
        return pool;
    }

    private static Thread newWorker(Runnable pieces) {
        return Daemons.create("jcuda-cpu-stream", pieces);
    }
}

package jcuda.compat.internal.marshal;

import java.lang.invoke.MethodHandles;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntConsumer;
import jcuda.compat.internal.link.Linkers;
import jcuda.compat.internal.link.Signature;
import jcuda.compat.internal.staging.Streams;
import org.jspecify.annotations.Nullable;

/**
 * Lets CUDA call Java. There is one native entry point for each C prototype, however many callbacks there are; C's
 * user data is the key under which the Java action waits.
 */
public final class Callbacks {
    /** Hands a callback's key to CUDA, and returns the status. */
    @FunctionalInterface
    public interface Enqueuer {
        int enqueue(long key);
    }

    private record Waiting(IntConsumer action, boolean once) {}

    private static final Map<Long, Waiting> WAITING = new ConcurrentHashMap<>();
    private static final AtomicLong KEYS = new AtomicLong();

    @SuppressWarnings("unused") // C calls these methods.
    private static final class EntryPoints {
        static final long HOST_FUNCTION = entryPoint(MethodHandles.lookup(), "onHostFunction", "void(long)");
        static final long STREAM_CALLBACK =
                entryPoint(MethodHandles.lookup(), "onStreamCallback", "void(long,int,long)");

        static void onHostFunction(long key) {
            run(key, 0);
        }

        static void onStreamCallback(long stream, int status, long key) {
            run(key, status);
        }
    }

    private Callbacks() {}

    /** The address of a {@code cudaHostFn_t}. */
    public static long hostFunction() {
        return EntryPoints.HOST_FUNCTION;
    }

    /** The address of a {@code cudaStreamCallback_t}. */
    public static long streamCallback() {
        return EntryPoints.STREAM_CALLBACK;
    }

    /** Enqueues an action, which is told the stream's status, and forgets it once it has run. */
    public static int enqueueOnce(IntConsumer action, Enqueuer enqueuer) {
        long key = register(new Waiting(action, true));
        int status = enqueuer.enqueue(key);
        if (status != 0) {
            forget(key);
        }
        return status;
    }

    /** Enqueues a host function. On a captured stream it becomes a node, which may run any number of times. */
    public static int enqueueHostFunction(long stream, IntConsumer action, Enqueuer enqueuer) {
        return Streams.isCapturing(stream)
                ? HostNodes.add(Streams.captureGraph(stream), action, enqueuer)
                : enqueueOnce(action, enqueuer);
    }

    /** The action behind a key, or null if there is none. */
    public static @Nullable IntConsumer actionOf(long key) {
        Waiting waiting = WAITING.get(key);
        return waiting == null ? null : waiting.action();
    }

    /** Returns the key of an action that stays until it is {@linkplain #forget forgotten}. */
    static long keep(IntConsumer action) {
        return register(new Waiting(action, false));
    }

    static void forget(long key) {
        WAITING.remove(key);
    }

    /** Returns the address of a C function that calls a static method of the lookup's class. */
    public static long entryPoint(MethodHandles.Lookup lookup, String method, String prototype) {
        Signature signature = Signature.parse(prototype);
        try {
            return Linkers.linker()
                    .upcall(lookup.findStatic(lookup.lookupClass(), method, signature.methodType()), signature);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    /** Runs a user's code on a native thread, where an exception that escaped would end the JVM. */
    @SuppressWarnings("CatchAndPrintStackTrace") // Upstream prints it, and there is no caller to tell.
    public static void runGuarded(Runnable userCode) {
        try {
            userCode.run();
        } catch (Throwable thrown) {
            thrown.printStackTrace();
        }
    }

    private static long register(Waiting waiting) {
        long key = KEYS.incrementAndGet();
        WAITING.put(key, waiting);
        return key;
    }

    private static void run(long key, int status) {
        runGuarded(() -> {
            Waiting waiting = Objects.requireNonNull(WAITING.get(key), "CUDA ran a callback that had ended");
            if (waiting.once()) {
                forget(key);
            }
            waiting.action().accept(status);
        });
    }
}

package jcuda.compat.internal.callback;

import java.lang.invoke.MethodHandles;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntConsumer;
import java.util.function.IntSupplier;
import jcuda.compat.internal.lifetime.Contexts;
import jcuda.compat.internal.lifetime.NativeObject;
import jcuda.compat.internal.link.Linkers;
import jcuda.compat.internal.link.Signature;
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

    /**
     * An action that runs once.
     *
     * @param context whose failure and end would keep it from ever running
     */
    private record Waiting(IntConsumer action, @Nullable NativeObject context) {}

    /** The action of a graph's node, which the graph keeps alive. */
    private static final class OfNode extends WeakReference<IntConsumer> {
        final long key = KEYS.incrementAndGet();

        OfNode(IntConsumer action) {
            super(action, COLLECTED);
        }
    }

    private static final Map<Long, Waiting> WAITING = new ConcurrentHashMap<>();
    private static final Map<Long, OfNode> OF_NODES = new ConcurrentHashMap<>();
    private static final ReferenceQueue<IntConsumer> COLLECTED = new ReferenceQueue<>();
    private static final ThreadLocal<@Nullable Boolean> RUNNING = new ThreadLocal<>();
    private static final AtomicLong KEYS = new AtomicLong();

    /** The host nodes of launches that have yet to run. A launch by native code makes it negative. */
    private static final AtomicLong LAUNCHED_NODES = new AtomicLong();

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

    static {
        Contexts.afterEachEnd(Callbacks::forgetStranded);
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

    /** Enqueues a stream callback, which is told the stream's status. CUDA runs it once, even after a failure. */
    public static int enqueueCallback(IntConsumer action, Enqueuer enqueuer) {
        return enqueue(new Waiting(action, null), enqueuer);
    }

    /** Enqueues a host function on a stream that is not being captured. CUDA drops it if the context fails. */
    public static int enqueueHostFunction(long stream, IntConsumer action, Enqueuer enqueuer) {
        return enqueue(new Waiting(action, Contexts.ofStream(stream)), enqueuer);
    }

    /** Returns a key that leads to the action for as long as something else keeps that alive. */
    public static long keyForNode(IntConsumer action) {
        while (COLLECTED.poll() instanceof OfNode gone) {
            OF_NODES.remove(gone.key);
        }
        OfNode reference = new OfNode(action);
        OF_NODES.put(reference.key, reference);
        return reference.key;
    }

    /** The action of a node, or null if the key has none. */
    public static @Nullable IntConsumer actionOf(long key) {
        OfNode reference = OF_NODES.get(key);
        return reference == null ? null : reference.get();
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
    public static void runGuarded(Runnable userCode) {
        boolean outermost = !isRunningOnThisThread();
        try {
            RUNNING.set(true);
            userCode.run();
        } catch (Throwable thrown) {
            report(thrown);
        } finally {
            if (outermost) {
                RUNNING.remove();
            }
        }
    }

    /** Whether this thread is in a callback, which must neither call CUDA nor wait for a thread that does. */
    public static boolean isRunningOnThisThread() {
        return RUNNING.get() != null;
    }

    /** Launches a graph that has this many of our host nodes with the given call, and returns its status. */
    public static int launchHostNodes(int count, IntSupplier launch) {
        if (count == 0) {
            return launch.getAsInt();
        }
        LAUNCHED_NODES.addAndGet(count);
        ExitHook.onNewCallback();
        int status = launch.getAsInt();
        if (status != 0) {
            LAUNCHED_NODES.addAndGet(-count);
        }
        return status;
    }

    static boolean areOutstanding() {
        return !WAITING.isEmpty() || LAUNCHED_NODES.get() > 0;
    }

    /** Whether native code has launched a graph with host nodes that still exist, so that we cannot count them. */
    static boolean areUncounted() {
        return LAUNCHED_NODES.get() < 0 && OF_NODES.values().stream().anyMatch(node -> !node.refersTo(null));
    }

    /** Lets go of the host functions that were never run, because their context failed. */
    private static void forgetStranded() {
        WAITING.values()
                .removeIf(waiting ->
                        waiting.context() != null && waiting.context().hasEnded());
    }

    private static int enqueue(Waiting waiting, Enqueuer enqueuer) {
        long key = KEYS.incrementAndGet();
        WAITING.put(key, waiting);
        ExitHook.onNewCallback();
        boolean enqueued = false;
        try {
            int status = enqueuer.enqueue(key);
            enqueued = status == 0;
            return status;
        } finally {
            if (!enqueued) {
                WAITING.remove(key);
            }
        }
    }

    private static void run(long key, int status) {
        runGuarded(() -> {
            Waiting waiting = WAITING.get(key);
            IntConsumer action = waiting != null ? waiting.action() : actionOf(key);
            Objects.requireNonNull(action, "CUDA ran a callback that had ended").accept(status);
        });
        // Not before, since one that is still running would delay the end of the process too.
        if (WAITING.remove(key) == null && LAUNCHED_NODES.decrementAndGet() < 0) {
            ExitHook.onNewCallback();
        }
    }

    // Upstream prints it, and there is no caller to tell.
    private static void report(Throwable thrown) {
        try {
            thrown.printStackTrace();
        } catch (Throwable ignored) {
            // Printing runs the user's code too, and needs memory that may have run out.
        }
    }
}

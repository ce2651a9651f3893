package jcuda.compat.internal.lifetime;

import static jcuda.compat.internal.link.Linkers.memory;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import jcuda.compat.internal.backend.Daemons;
import jcuda.compat.internal.link.Linkers;

/** Keeps Java objects reachable until CUDA signals that it has done with them. */
final class Holdings {
    /**
     * The function that gives a signal. It runs on a thread of CUDA's at any time, even while the JVM shuts down, when
     * a call into Java would abort the process. C's {@code time} just stores a number other than 0 at its argument.
     */
    static final long SIGNALLER =
            Linkers.linker().cFunction(System.getProperty("os.name", "").startsWith("Windows") ? "_time64" : "time");

    /** CUDA signals the end of a graph a moment after the call that destroyed it. */
    private static final long SIGNAL_DELAY_MILLIS = 200;

    private static final Map<Long, Object> BY_SIGNAL = new HashMap<>();
    private static final ScheduledThreadPoolExecutor LATER =
            new ScheduledThreadPoolExecutor(1, work -> Daemons.create("jcuda-release", work));
    private static int sweepAt;
    private static boolean expecting;

    static {
        LATER.setKeepAliveTime(SIGNAL_DELAY_MILLIS, TimeUnit.MILLISECONDS);
        LATER.allowCoreThreadTimeOut(true);
    }

    private Holdings() {}

    /** Returns the address to call {@link #SIGNALLER} with. If that never happens, the object stays for good. */
    static synchronized long hold(Object held) {
        // Graphs also end without a call of ours, in native code.
        if (BY_SIGNAL.size() >= sweepAt) {
            releaseSignalled();
        }
        long signal = memory().allocate(Long.BYTES);
        memory().putLong(signal, 0);
        BY_SIGNAL.put(signal, held);
        return signal;
    }

    /** Looks for signals once those that are about to come have had time. One sweep serves many calls. */
    static synchronized void expectSignals() {
        expecting = !BY_SIGNAL.isEmpty();
        if (LATER.getQueue().isEmpty()) {
            scheduleSweep();
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Nothing waits for it.
    private static synchronized void scheduleSweep() {
        if (expecting) {
            expecting = false;
            LATER.schedule(Holdings::sweep, SIGNAL_DELAY_MILLIS, TimeUnit.MILLISECONDS);
        }
    }

    private static void sweep() {
        releaseSignalled();
        scheduleSweep();
    }

    private static synchronized void releaseSignalled() {
        List<Long> signalled = BY_SIGNAL.keySet().stream()
                .filter(signal -> memory().getLong(signal) != 0)
                .toList();
        signalled.forEach(BY_SIGNAL::remove);
        signalled.forEach(memory()::free);
        sweepAt = 2 * BY_SIGNAL.size();
    }
}

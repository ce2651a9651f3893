package jcuda.compat.internal.backend;

import java.util.List;
import jcuda.compat.internal.link.LinkerPreloads;
import jcuda.compat.internal.nvidia.NvidiaLibraries;

/**
 * Shortens a program's first call, most of which is the JVM loading classes: other cores load those of the later steps
 * meanwhile. The call never waits for these threads, and does itself whatever they have not done.
 */
public final class Preloading {
    static {
        if (Runtime.getRuntime().availableProcessors() > 1) {
            startEach(LinkerPreloads.tasks());
            startEach(List.of(NvidiaLibraries::preload));
        }
    }

    private Preloading() {}

    /** The first call starts it by initialising this class, so later ones cost nothing. */
    public static void start() {}

    private static void startEach(List<Runnable> tasks) {
        for (Runnable task : tasks) {
            try {
                Thread thread = Daemons.create("jcuda-preload", task);
                // The caller meets the same failure, and reports it.
                thread.setUncaughtExceptionHandler((failed, thrown) -> {});
                thread.start();
            } catch (OutOfMemoryError noMoreThreads) {
                return;
            }
        }
    }
}

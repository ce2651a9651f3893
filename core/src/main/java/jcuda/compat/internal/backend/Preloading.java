package jcuda.compat.internal.backend;

import java.util.List;
import java.util.function.Consumer;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.link.LinkerPreloads;
import jcuda.compat.internal.nvidia.NvidiaLibraries;
import jcuda.compat.internal.platform.Daemons;
import org.jspecify.annotations.Nullable;

/**
 * Shortens a program's first call, most of which is the JVM loading classes: other cores load those of the later steps
 * meanwhile. The call never waits for these threads, and does itself whatever they have not done.
 */
public final class Preloading {
    private static final boolean HAS_SPARE_CORE = Runtime.getRuntime().availableProcessors() > 1;

    private static volatile @Nullable Consumer<DriverApi> rehearsal;

    static {
        if (HAS_SPARE_CORE) {
            startEach(LinkerPreloads.tasks());
            startEach(List.of(NvidiaLibraries::preload));
        }
    }

    private Preloading() {}

    /** The first call starts it by initialising this class, so later ones cost nothing. */
    public static void start() {}

    /** Names work to be done with a twin of the driver while CUDA starts, which takes it a few tenths of a second. */
    public static void setRehearsal(Consumer<DriverApi> work) {
        rehearsal = work;
    }

    static void rehearse(DriverApi twin) {
        Consumer<DriverApi> work = rehearsal;
        if (HAS_SPARE_CORE && work != null) {
            startEach(List.of(() -> work.accept(twin)));
        }
    }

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

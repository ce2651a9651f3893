package jcuda.compat.internal.lifetime;

import jcuda.compat.internal.backend.Daemons;
import jcuda.compat.internal.link.Linker;
import jcuda.compat.internal.link.Linkers;
import jcuda.compat.internal.link.Signature;

/**
 * Lets the process end while callbacks are outstanding. CUDA's exit handlers wait for its callback thread, and that
 * waits for ever at the door of a JVM that has halted. So the process then ends before those handlers, which leaves the
 * cleaning up to the system. Windows ends all threads first, and needs none of this.
 */
final class PromptExit {
    private static volatile boolean exiting;
    private static boolean arranged;

    // The first callback brings this about, so other programs have no hook.
    static {
        try {
            Runtime.getRuntime().addShutdownHook(Daemons.create("jcuda-exit", PromptExit::onShutdown));
        } catch (IllegalStateException alreadyExiting) {
            exiting = true;
        }
    }

    private PromptExit() {}

    /** Other threads go on while the shutdown hooks run, and after them. */
    static void onNewCallback() {
        if (exiting) {
            skipExitHandlers();
        }
    }

    private static void onShutdown() {
        exiting = true;
        if (Callbacks.mayStillRun()) {
            skipExitHandlers();
        }
    }

    // C runs the handlers from the last to the first, and gives those of on_exit the exit status.
    private static synchronized void skipExitHandlers() {
        if (arranged || !"Linux".equals(System.getProperty("os.name"))) {
            return;
        }
        arranged = true;
        Linker linker = Linkers.linker();
        try {
            linker.link(linker.cFunction("on_exit"), Signature.parse("void(long,long)"))
                    .invokeExact(linker.cFunction("_exit"), 0L);
            linker.link(linker.cFunction("__cxa_atexit"), Signature.parse("void(long,long,long)"))
                    .invokeExact(linker.cFunction("fflush"), 0L, 0L);
        } catch (Throwable thrown) {
            throw Linkers.unchecked(thrown);
        }
    }
}

package jcuda.compat.internal.platform.linux;

import jcuda.compat.internal.link.Linker;
import jcuda.compat.internal.link.Linkers;
import jcuda.compat.internal.link.Signature;
import jcuda.compat.internal.platform.Platform;
import jcuda.compat.internal.platform.Unchecked;

/** The functions that the C library runs when the process exits. */
public final class ExitHandlers {
    private static boolean skipped;

    private ExitHandlers() {}

    /** Has the process flush its files and end before those that are registered by now. */
    public static synchronized void skip() {
        if (skipped || !Platform.LINUX) {
            return;
        }
        skipped = true;
        Linker linker = Linkers.linker();
        // C runs the handlers from the last to the first, and gives those of on_exit the exit status.
        try {
            linker.link(linker.cFunction("on_exit"), Signature.parse("void(long,long)"))
                    .invokeExact(linker.cFunction("_exit"), 0L);
            linker.link(linker.cFunction("__cxa_atexit"), Signature.parse("void(long,long,long)"))
                    .invokeExact(linker.cFunction("fflush"), 0L, 0L);
        } catch (Throwable thrown) {
            throw Unchecked.of(thrown);
        }
    }
}

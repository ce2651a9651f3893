package jcuda.compat.internal.link;

import jcuda.compat.internal.link.ffm.FfmLinker;
import jcuda.compat.internal.link.jna.JnaLinker;
import jcuda.compat.internal.platform.Platform;
import org.jspecify.annotations.Nullable;

/** The linker that suits this JVM. */
public final class Linkers {
    // Constants, so that the JIT compiler inlines through them. A failure is kept instead of thrown, because a class
    // that failed to initialise reports the cause only once.
    private static final @Nullable Linker LINKER;
    private static final @Nullable Throwable FAILURE;

    static {
        Linker linker = null;
        Throwable failure = null;
        try {
            linker = Platform.HAS_FFM ? FfmLinker.create() : JnaLinker.create();
        } catch (LinkageError | IllegalCallerException e) {
            failure = e;
        }
        LINKER = linker;
        FAILURE = failure;
    }

    private Linkers() {}

    /**
     * Returns the linker.
     *
     * @throws UnsatisfiedLinkError if this JVM cannot call native code
     */
    public static Linker linker() {
        if (LINKER == null) {
            throw unavailable();
        }
        return LINKER;
    }

    public static NativeMemory memory() {
        return linker().memory();
    }

    private static UnsatisfiedLinkError unavailable() {
        UnsatisfiedLinkError error =
                new UnsatisfiedLinkError("JCuda cannot call native code. " + remedy() + "\n" + FAILURE);
        error.initCause(FAILURE);
        return error;
    }

    private static String remedy() {
        if (Platform.HAS_FFM) {
            return "Start the JVM with --enable-native-access=ALL-UNNAMED, or =jcuda on the module path.";
        }
        if (ModuleLayer.boot().findModule("java.logging").isEmpty()) {
            return "Add the module java.logging to this Java runtime, for JNA. JDK 22 and later need neither.";
        }
        return "Put net.java.dev.jna:jna on the class path, and if the temporary folder is read-only or noexec, name"
                + " another with -Djna.tmpdir. JDK 22 and later need neither.";
    }
}

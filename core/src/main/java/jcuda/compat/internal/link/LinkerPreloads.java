package jcuda.compat.internal.link;

import java.security.SecureRandom;
import java.util.List;
import jcuda.compat.internal.link.jna.JnaLinker;
import jcuda.compat.internal.platform.Platform;

/** The slow parts of a linker's first use that can run beside the others. */
public final class LinkerPreloads {
    private LinkerPreloads() {}

    public static List<Runnable> tasks() {
        // JNA unpacks itself into a temporary file, whose name is random.
        return Platform.HAS_FFM
                ? List.of(() -> Linkers.linker().linkCFunction("puts", Signature.parse("int(long)")))
                : List.of(() -> new SecureRandom().nextLong(), () -> {
                    Linkers.linker();
                    JnaLinker.preload();
                });
    }
}

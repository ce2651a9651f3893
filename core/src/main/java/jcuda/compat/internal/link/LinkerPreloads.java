package jcuda.compat.internal.link;

import java.security.SecureRandom;
import java.util.List;
import jcuda.compat.internal.link.jna.JnaLinker;

/** The slow parts of a linker's first use that can run beside the others. */
public final class LinkerPreloads {
    /**
     * JDK 21 has a preview of the API under the same names, so the version decides and not a probe. It is here because
     * touching {@link Linkers} makes the linker.
     */
    static final boolean USES_FFM = Runtime.version().feature() >= 22;

    private LinkerPreloads() {}

    public static List<Runnable> tasks() {
        // JNA unpacks itself into a temporary file, whose name is random.
        return USES_FFM
                ? List.of(() -> Linkers.linker().linkCFunction("puts", Signature.parse("int(long)")))
                : List.of(() -> new SecureRandom().nextLong(), () -> JnaLinker.preload());
    }
}

package jcuda.compat.cpu.internal.memory;

import static jcuda.compat.internal.link.Linkers.memory;

import java.lang.ref.Cleaner;
import java.util.List;
import jcuda.compat.internal.platform.Daemons;

/** Native memory of an object that graphs, executables and launches share, so that none of them can free it. */
public final class OwnedMemory {
    private static final Cleaner CLEANER = Cleaner.create(cleaning -> Daemons.create("jcuda-cpu-cleaner", cleaning));

    private OwnedMemory() {}

    /** Frees the addresses once the owner is unreachable. */
    public static void freeWith(Object owner, List<Long> addresses) {
        if (!addresses.isEmpty()) {
            CLEANER.register(owner, () -> addresses.forEach(memory()::free));
        }
    }
}

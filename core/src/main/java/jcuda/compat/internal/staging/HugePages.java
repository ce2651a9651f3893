package jcuda.compat.internal.staging;

import static jcuda.compat.internal.link.Linkers.memory;

import java.lang.invoke.MethodHandle;
import jcuda.compat.internal.link.Linkers;
import jcuda.compat.internal.link.Signature;
import org.jspecify.annotations.Nullable;

/** Memory in pages of 2 MiB, where the system has them. They are pinned in half the time, and copied faster. */
final class HugePages {
    /** Also a multiple of every ordinary page size. */
    private static final int PAGE_BYTES = 2 << 20;

    private static final int MADV_HUGEPAGE = 14;

    // Linked without its result, since ordinary pages will do.
    private static final @Nullable MethodHandle MADVISE = "Linux".equals(System.getProperty("os.name"))
            ? Linkers.linker().link(Linkers.linker().cFunction("madvise"), Signature.parse("void(long,long,int)"))
            : null;

    private HugePages() {}

    /** Returns memory that is never freed. */
    static long allocate(long bytes) {
        long address = (memory().allocate(bytes + PAGE_BYTES) + PAGE_BYTES - 1) & -PAGE_BYTES;
        if (MADVISE != null) {
            try {
                MADVISE.invokeExact(address, bytes, MADV_HUGEPAGE);
            } catch (Throwable thrown) {
                throw Linkers.unchecked(thrown);
            }
        }
        return address;
    }
}

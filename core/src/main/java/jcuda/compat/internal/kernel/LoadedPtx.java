package jcuda.compat.internal.kernel;

import jcuda.NativePointerObject;
import jcuda.compat.internal.kernel.signature.PtxEntries;
import jcuda.compat.internal.lifetime.Attachment;
import jcuda.compat.internal.lifetime.NativeObject;
import jcuda.compat.internal.pointer.HandleLookup;
import org.jspecify.annotations.Nullable;

/** Keeps the parameter lists of the PTX that legacy code loads, for the facade. The driver tells only their sizes. */
public final class LoadedPtx {
    private static final Attachment<PtxEntries> OF_MODULE = new Attachment<>(PtxEntries.class);

    private LoadedPtx() {}

    /** Takes the image up to its first NUL, which in machine code comes within a few bytes. */
    public static void note(NativePointerObject module, String text) {
        NativeObject known = HandleLookup.objectOf(module);
        if (known != null) {
            known.set(OF_MODULE, PtxEntries.of(text));
        }
    }

    public static PtxEntries of(@Nullable NativeObject module) {
        PtxEntries entries = module == null ? null : module.get(OF_MODULE);
        return entries == null ? PtxEntries.NONE : entries;
    }
}

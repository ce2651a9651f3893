package jcuda.compat.internal.marshal;

import jcuda.Pointer;
import jcuda.compat.internal.backend.Queries;
import jcuda.compat.internal.lifetime.Referent;
import org.jspecify.annotations.Nullable;

/**
 * Vetoes pointers to memory that has been freed. CUDA sees only their addresses, which it soon hands out again, also to
 * itself and to our staging memory.
 */
public final class FreedMemory {
    private FreedMemory() {}

    public static void refuse(String function, String parameter, @Nullable Pointer pointer) {
        Referent memory = Handles.referentOf(pointer);
        if (memory != null && memory.hasEnded()) {
            throw new Veto(
                    Veto.Subject.VALUE,
                    Arguments.describe(function, parameter) + " points to memory that " + memory.fate());
        }
    }

    /** Leaves an address that nothing else has yet to CUDA, so that the outcome is what it is with upstream. */
    public static void refuseIfReused(String function, String parameter, @Nullable Pointer pointer) {
        if (pointer != null && Handles.hasEnded(pointer) && Queries.isKnown(Arguments.raw(pointer))) {
            refuse(function, parameter, pointer);
        }
    }
}

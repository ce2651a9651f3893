package jcuda.jcufft;

import jcuda.compat.internal.lifetime.NativeObject;
import org.jspecify.annotations.Nullable;

/** A plan of a transform. */
public class cufftHandle {
    /** cuFFT's number for it. Programs that share a plan with native code read this field by name. */
    private int plan;

    private @Nullable NativeObject lastKnown;
    private @Nullable String description;

    /** Makes a blank handle, for a function that makes a plan to fill in. */
    public cufftHandle() {}

    int id() {
        return plan;
    }

    /** What the number last stood for, or null if native code or reflection has given it another since. */
    @Nullable
    NativeObject lastKnown() {
        NativeObject known = lastKnown;
        return known != null && known.value() == plan ? known : null;
    }

    void standFor(NativeObject object) {
        plan = (int) object.value();
        lastKnown = object;
    }

    void describe(String text) {
        description = text;
    }

    /** Tells the sizes of a plan from {@code cufftPlan1d}, {@code cufftPlan2d} or {@code cufftPlan3d}. */
    @Override
    public String toString() {
        return description == null ? "cufftHandle[uninitialized]" : "cufftHandle[id=" + plan + "," + description + "]";
    }
}

package jcuda.compat.ptx.internal.grid;

import jcuda.compat.ptx.internal.flow.Segment;

/** Makes the code of one kernel's segments. */
public interface SegmentCompiler {
    /** The code, and the size of its method. */
    record Result(SegmentCode code, int bytes) {}

    /** In checked code, each access to shared or global memory goes through {@link BlockMemory}. */
    Result compile(Subprogram function, Segment segment, boolean checked);
}

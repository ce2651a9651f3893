package jcuda.compat.ptx.internal.grid;

import jcuda.compat.ptx.internal.flow.Segment;

/** Makes the code of one kernel's segments. */
public interface SegmentCompiler {
    /** The code, and the size of its method. */
    record Result(SegmentCode code, int bytes) {}

    Result compile(Subprogram function, Segment segment, Variant variant);
}

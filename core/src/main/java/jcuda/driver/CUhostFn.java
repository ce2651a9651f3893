package jcuda.driver;

import org.jspecify.annotations.Nullable;

/** A function that runs in stream order, or as a node of a graph. */
public interface CUhostFn {
    /** Runs on a thread of CUDA's and must not call CUDA. An exception is reported and goes no further. */
    void call(@Nullable Object userData);
}

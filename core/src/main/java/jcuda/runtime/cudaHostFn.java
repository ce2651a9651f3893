package jcuda.runtime;

import org.jspecify.annotations.Nullable;

/** A function that {@link JCuda#cudaLaunchHostFunc} runs in stream order. */
public interface cudaHostFn {
    /** Runs on a thread of CUDA's and must not call CUDA. An exception is reported and goes no further. */
    void call(@Nullable Object userData);
}

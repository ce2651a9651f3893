package jcuda.driver;

import org.jspecify.annotations.Nullable;

/** A function that {@link JCudaDriver#cuStreamAddCallback} runs in stream order. */
public interface CUstreamCallback {
    /**
     * Runs on a thread of CUDA's and must not call CUDA. An exception is reported and goes no further.
     *
     * @param status the {@link CUresult} of the stream's earlier work
     */
    void call(@Nullable CUstream hStream, int status, @Nullable Object userData);
}

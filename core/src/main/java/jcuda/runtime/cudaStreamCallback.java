package jcuda.runtime;

import org.jspecify.annotations.Nullable;

/** A callback that {@link JCuda#cudaStreamAddCallback} runs in stream order. */
public interface cudaStreamCallback {
    /**
     * Runs on a thread of CUDA's and must not call CUDA. An exception is reported and goes no further.
     *
     * @param stream the very object that the callback was added with
     * @param status the {@link cudaError} of the work before it
     */
    void call(@Nullable cudaStream_t stream, int status, @Nullable Object userData);
}

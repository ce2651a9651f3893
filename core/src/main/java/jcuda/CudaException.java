package jcuda;

import org.jspecify.annotations.Nullable;

/**
 * A status other than success, thrown once {@code setExceptionsEnabled(true)} has been called. The message is the bare
 * name of the status; the stack trace also shows the function and NVIDIA's description.
 */
public class CudaException extends RuntimeException {
    private static final long serialVersionUID = 1587809813906124159L;

    public CudaException(@Nullable String message) {
        super(message);
    }

    public CudaException(@Nullable String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}

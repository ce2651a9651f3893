package jcuda.compat;

import jcuda.CudaException;

/** A call of the facade that CUDA refused. Its message has the function, the status and the reason or the log. */
public final class CudaCallException extends CudaException {
    private static final long serialVersionUID = 1;

    private final String function;
    private final int status;

    /** Takes the message, and the C function with the status that it returned. */
    public CudaCallException(String message, String function, int status) {
        super(message);
        this.function = function;
        this.status = status;
    }

    /** Returns the C function that failed, such as {@code cudaMalloc}. */
    public String function() {
        return function;
    }

    /** Returns its status, in the numbering of its own library: a {@link CudaStatus} for {@code cuda...} functions. */
    public int status() {
        return status;
    }
}

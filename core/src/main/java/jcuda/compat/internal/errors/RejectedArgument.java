package jcuda.compat.internal.errors;

import jcuda.compat.internal.api.LastExplanation;
import jcuda.compat.internal.library.Failure;
import jcuda.compat.internal.library.NativeLibrary;

/**
 * Stops a call with a handle, an address, a number or an image on which CUDA would crash. CUDA answers such mistakes
 * with a status when it does notice them, so the entry classes turn this exception into one.
 */
public final class RejectedArgument extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    private final Failure failure;

    public RejectedArgument(Failure failure, String reason) {
        super(reason);
        this.failure = failure;
    }

    public static RejectedArgument ofHandle(String reason) {
        return new RejectedArgument(Failure.INVALID_HANDLE, reason);
    }

    /** Leaves the reason for the failure's report, and returns the library's status, or throws if it has none. */
    public int toStatus(NativeLibrary library) {
        if (!library.statuses().containsKey(failure) && !library.statuses().containsKey(Failure.INVALID_VALUE)) {
            throw this;
        }
        LastExplanation.leave(String.valueOf(getMessage()));
        return library.statusOf(failure);
    }
}

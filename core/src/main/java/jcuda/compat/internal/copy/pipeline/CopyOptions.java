package jcuda.compat.internal.copy.pipeline;

import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.api.DriverCalls;
import jcuda.compat.internal.backend.Queries;

/**
 * What the caller's function would do about streams and contexts.
 *
 * @param untilArrived whether the caller promises more than CUDA does for a synchronous upload
 * @param mayBindContext whether a thread without a context gets the runtime's
 */
public record CopyOptions(long stream, boolean asynchronous, boolean untilArrived, boolean mayBindContext) {
    /** Returns whether the thread has a context, after getting it one as that function would. */
    boolean findContext(DriverApi driver) {
        return DriverCalls.ask(driver, DriverApi::cuCtxGetCurrent, 0) != 0 || (mayBindContext && Queries.bindContext());
    }
}

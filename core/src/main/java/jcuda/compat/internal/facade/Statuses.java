package jcuda.compat.internal.facade;

import static jcuda.compat.internal.link.Linkers.memory;

import jcuda.compat.CudaCallException;
import jcuda.compat.internal.api.LastExplanation;
import jcuda.compat.internal.api.RuntimeApi;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.errors.DriverStatuses;
import jcuda.compat.internal.errors.LikelyCauses;
import jcuda.compat.internal.errors.MissingFunctions;
import jcuda.compat.internal.link.CStrings;
import jcuda.compat.internal.link.Frame;
import jcuda.driver.CUresult;
import jcuda.runtime.cudaError;

/** Turns statuses into the facade's exceptions. */
public final class Statuses {

    /** Calls a function of a C-level interface that writes its result to the address. */
    @FunctionalInterface
    public interface Getter<A> {
        int get(A api, long address);
    }

    private Statuses() {}

    public static void runtime(String function, int status) {
        if (status != cudaError.cudaSuccess) {
            RuntimeApi runtime = Backend.RUNTIME.get();
            String explanation = LastExplanation.describe(
                    error -> CStrings.read(runtime.cudaGetErrorString(error)), LikelyCauses::ofStatus, status);
            // The exception reports it. Legacy code that asks for the last error must not find it as well.
            runtime.cudaGetLastError();
            throw failure(function, status, cudaError.stringFor(status), explanation);
        }
    }

    /** Returns the one number or handle that the function gives. A 32-bit one is unsigned. */
    public static long runtimeResult(Frame frame, String function, Getter<RuntimeApi> call) {
        long result = frame.slot();
        runtime(function, call.get(Backend.RUNTIME.get(), result));
        return memory().getLong(result);
    }

    public static void driver(String function, int status) {
        if (status != CUresult.CUDA_SUCCESS) {
            throw failure(
                    function,
                    status,
                    CUresult.stringFor(status),
                    LastExplanation.describe(DriverStatuses::describe, LikelyCauses::ofStatus, status));
        }
    }

    /** Returns whether a query found the work done. */
    public static boolean isDone(String function, int status) {
        if (status != cudaError.cudaErrorNotReady) {
            runtime(function, status);
        }
        return status == cudaError.cudaSuccess;
    }

    public static CudaCallException failure(String function, int status, String name, String explanation) {
        MissingFunctions.report(function, name, explanation);
        return new CudaCallException(
                function + " failed with " + name + (explanation.isBlank() ? "" : ": " + explanation.strip()),
                function,
                status);
    }
}

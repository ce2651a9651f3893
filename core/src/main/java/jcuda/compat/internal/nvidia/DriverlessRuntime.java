package jcuda.compat.internal.nvidia;

import static jcuda.compat.internal.link.Linkers.memory;

import jcuda.compat.internal.link.ConstantStrings;
import jcuda.runtime.cudaError;

/**
 * The runtime of a machine that has neither a driver nor libcudart. Upstream has its runtime built in, so programs
 * probe for a GPU by calling it; this gives them the answers that they expect.
 */
final class DriverlessRuntime extends RuntimeBinding {
    private static final int NO_DRIVER = cudaError.cudaErrorInsufficientDriver;
    private static final int UPSTREAM_RUNTIME_VERSION = 12_000;

    DriverlessRuntime() {
        super(new LazyFunctions(null, 12, NO_DRIVER, FUNCTION_COUNT));
    }

    @Override
    public int cudaDriverGetVersion(long driverVersion) {
        return answer(driverVersion, 0);
    }

    @Override
    public int cudaRuntimeGetVersion(long runtimeVersion) {
        return answer(runtimeVersion, UPSTREAM_RUNTIME_VERSION);
    }

    @Override
    public long cudaGetErrorName(int error) {
        return ConstantStrings.addressOf(cudaError.stringFor(error));
    }

    @Override
    public long cudaGetErrorString(int error) {
        return error == NO_DRIVER
                ? ConstantStrings.addressOf("no NVIDIA driver is installed")
                : cudaGetErrorName(error);
    }

    private static int answer(long address, int value) {
        if (address == 0) {
            return cudaError.cudaErrorInvalidValue;
        }
        memory().putInt(address, value);
        return cudaError.cudaSuccess;
    }
}

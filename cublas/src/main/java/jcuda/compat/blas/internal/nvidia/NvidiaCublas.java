package jcuda.compat.blas.internal.nvidia;

import jcuda.compat.blas.internal.api.CublasApi;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.discovery.Component;
import jcuda.compat.internal.nvidia.NvidiaLibraries;
import jcuda.jcublas.cublasStatus;
import org.jspecify.annotations.Nullable;

/** Makes the implementation of the C-level interface that calls NVIDIA's cuBLAS. */
public final class NvidiaCublas {
    private NvidiaCublas() {}

    public static CublasApi load(@Nullable DriverApi driver) {
        return new CublasBinding(NvidiaLibraries.load(
                Component.CUBLAS, driver, cublasStatus.CUBLAS_STATUS_NOT_SUPPORTED, CublasBinding.FUNCTION_COUNT));
    }
}

package jcuda.compat.blas.internal.nvidia;

import jcuda.compat.blas.internal.api.ClassicCublasApi;
import jcuda.compat.blas.internal.api.CublasApi;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.discovery.Component;
import jcuda.compat.internal.nvidia.LazyFunctions;
import jcuda.compat.internal.nvidia.NvidiaLibraries;
import jcuda.jcublas.cublasStatus;
import org.jspecify.annotations.Nullable;

/** Makes the implementations of the C-level interfaces that call NVIDIA's cuBLAS. */
public final class NvidiaCublas {
    private NvidiaCublas() {}

    public static CublasApi load(@Nullable DriverApi driver) {
        return new CublasBinding(functions(driver, CublasBinding.FUNCTION_COUNT));
    }

    public static ClassicCublasApi loadClassic(@Nullable DriverApi driver) {
        return new ClassicCublasBinding(functions(driver, ClassicCublasBinding.FUNCTION_COUNT));
    }

    private static LazyFunctions functions(@Nullable DriverApi driver, int count) {
        return NvidiaLibraries.load(Component.CUBLAS, driver, cublasStatus.CUBLAS_STATUS_NOT_SUPPORTED, count);
    }
}

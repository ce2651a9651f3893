package jcuda.compat.blas.internal.backend;

import jcuda.compat.blas.internal.api.ClassicCublasApi;
import jcuda.compat.blas.internal.api.CublasApi;
import jcuda.compat.blas.internal.nvidia.NvidiaCublas;
import jcuda.compat.internal.backend.ApiSlot;
import jcuda.compat.internal.backend.Backend;

/** The implementations of cuBLAS's two APIs that all upper layers call. */
public final class BlasBackend {
    public static final ApiSlot<CublasApi> CUBLAS =
            new ApiSlot<>(() -> NvidiaCublas.load(Backend.DRIVER.getIfAvailable()));

    public static final ApiSlot<ClassicCublasApi> CLASSIC_CUBLAS =
            new ApiSlot<>(() -> NvidiaCublas.loadClassic(Backend.DRIVER.getIfAvailable()));

    private BlasBackend() {}
}

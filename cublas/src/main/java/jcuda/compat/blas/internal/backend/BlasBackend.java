package jcuda.compat.blas.internal.backend;

import jcuda.compat.blas.internal.api.ClassicCublasApi;
import jcuda.compat.blas.internal.api.CublasApi;
import jcuda.compat.blas.internal.nvidia.NvidiaCublas;
import jcuda.compat.internal.backend.ApiSlot;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.backend.Selection;

/** The implementations of cuBLAS's two APIs that all upper layers call. */
public final class BlasBackend {
    public static final ApiSlot<CublasApi> CUBLAS =
            Selection.slot(CublasApi.class, () -> NvidiaCublas.load(Backend.DRIVER.getIfAvailable()));

    public static final ApiSlot<ClassicCublasApi> CLASSIC_CUBLAS =
            Selection.slot(ClassicCublasApi.class, () -> NvidiaCublas.loadClassic(Backend.DRIVER.getIfAvailable()));

    private BlasBackend() {}
}

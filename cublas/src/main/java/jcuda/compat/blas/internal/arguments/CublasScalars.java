package jcuda.compat.blas.internal.arguments;

import jcuda.compat.blas.internal.backend.CublasBackend;
import jcuda.compat.internal.arguments.Scalars;

/** Holds the converter of cuBLAS's scalars. */
public final class CublasScalars {
    public static final Scalars INSTANCE = new Scalars(
            (handle, mode) -> CublasBackend.API.get().cublasGetPointerMode_v2(handle, mode),
            (handle, stream) -> CublasBackend.API.get().cublasGetStream_v2(handle, stream),
            "CUBLAS_POINTER_MODE_DEVICE");

    private CublasScalars() {}
}

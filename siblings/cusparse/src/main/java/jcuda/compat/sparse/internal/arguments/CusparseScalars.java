package jcuda.compat.sparse.internal.arguments;

import jcuda.compat.internal.arguments.Scalars;
import jcuda.compat.sparse.internal.backend.CusparseBackend;

/** Holds the converter of cuSPARSE's scalars. */
public final class CusparseScalars {
    public static final Scalars INSTANCE = new Scalars(
            (handle, mode) -> CusparseBackend.API.get().cusparseGetPointerMode(handle, mode),
            (handle, stream) -> CusparseBackend.API.get().cusparseGetStream(handle, stream),
            "CUSPARSE_POINTER_MODE_DEVICE");

    private CusparseScalars() {}
}

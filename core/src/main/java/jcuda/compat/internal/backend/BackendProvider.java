package jcuda.compat.internal.backend;

import jcuda.compat.internal.api.NvrtcApi;
import jcuda.compat.internal.api.PtxCompilerApi;
import jcuda.compat.internal.library.NativeLibrary;

/** A back end other than NVIDIA's libraries. It is a service, which is looked for only when it is asked for by name. */
public interface BackendProvider {
    /** The value of {@code jcuda.backend} that selects it. */
    String name();

    /** Returns its implementation of a C-level interface of that library. */
    <T> T implement(NativeLibrary library, Class<T> api);

    /** Returns NVIDIA's compiler of CUDA C++, changed so that what it makes loads on this back end. */
    NvrtcApi adapt(NvrtcApi nvidia);

    /** The same for the compiler of PTX. */
    PtxCompilerApi adapt(PtxCompilerApi nvidia);
}

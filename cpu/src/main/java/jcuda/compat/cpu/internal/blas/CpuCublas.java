package jcuda.compat.cpu.internal.blas;

import jcuda.compat.blas.internal.api.ClassicCublasApi;
import jcuda.compat.blas.internal.library.CublasLibrary;
import jcuda.compat.cpu.internal.dispatch.CpuLibrary;
import jcuda.compat.cpu.internal.dispatch.Dispatcher;
import jcuda.compat.internal.library.NativeLibrary;

/** Both of cuBLAS's APIs, on OpenBLAS. */
public final class CpuCublas implements CpuLibrary {
    @Override
    public boolean isFor(NativeLibrary library) {
        return library instanceof CublasLibrary;
    }

    @Override
    public Dispatcher dispatcherOf(Class<?> api) {
        return api == ClassicCublasApi.class ? new ClassicDispatcher() : new BlasDispatcher();
    }
}

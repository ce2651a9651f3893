package jcuda.compat.cpu.internal;

import jcuda.compat.blas.internal.api.ClassicCublasApi;
import jcuda.compat.cpu.internal.blas.BlasDispatcher;
import jcuda.compat.cpu.internal.blas.ClassicDispatcher;
import jcuda.compat.cpu.internal.call.Dispatcher;
import jcuda.compat.cpu.internal.cuda.CudaDispatcher;
import jcuda.compat.cpu.internal.device.Api;
import jcuda.compat.cpu.internal.memory.Budget;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.api.RuntimeApi;
import jcuda.compat.internal.backend.BackendProvider;

/** Implements the C-level interfaces on the CPU. */
public final class CpuBackend implements BackendProvider {
    @Override
    public String name() {
        return "cpu";
    }

    @Override
    public <T> T implement(Class<T> api) {
        // A class that fails to initialise names the cause only once, so the setting is checked before it is needed.
        Budget.configured();
        return dispatcherOf(api).implement(api);
    }

    private static Dispatcher dispatcherOf(Class<?> api) {
        if (api == DriverApi.class) {
            return new CudaDispatcher(Api.DRIVER);
        } else if (api == RuntimeApi.class) {
            return new CudaDispatcher(Api.RUNTIME);
        }
        return api == ClassicCublasApi.class ? new ClassicDispatcher() : new BlasDispatcher();
    }
}

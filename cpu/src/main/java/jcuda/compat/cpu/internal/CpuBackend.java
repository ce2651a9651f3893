package jcuda.compat.cpu.internal;

import java.util.Optional;
import java.util.ServiceLoader;
import jcuda.compat.cpu.internal.cuda.CudaDispatcher;
import jcuda.compat.cpu.internal.device.Api;
import jcuda.compat.cpu.internal.dispatch.AbsentLibrary;
import jcuda.compat.cpu.internal.dispatch.CpuLibrary;
import jcuda.compat.cpu.internal.dispatch.Dispatcher;
import jcuda.compat.cpu.internal.kernel.PtxForCubins;
import jcuda.compat.cpu.internal.memory.Budget;
import jcuda.compat.cpu.internal.memory.Checking;
import jcuda.compat.internal.api.NvrtcApi;
import jcuda.compat.internal.api.PtxCompilerApi;
import jcuda.compat.internal.backend.BackendProvider;
import jcuda.compat.internal.library.DriverLibrary;
import jcuda.compat.internal.library.NativeLibrary;
import jcuda.compat.internal.library.RuntimeLibrary;

/** Implements the C-level interfaces on the CPU. */
public final class CpuBackend implements BackendProvider {
    @Override
    public String name() {
        return "cpu";
    }

    @Override
    public <T> T implement(NativeLibrary library, Class<T> api) {
        // A class that fails to initialise names the cause only once, so the settings are checked before they are
        // needed.
        Budget.configured();
        Checking.configured();
        return dispatcherOf(library, api).implement(api);
    }

    @Override
    public NvrtcApi adapt(NvrtcApi nvidia) {
        return PtxForCubins.of(nvidia);
    }

    @Override
    public PtxCompilerApi adapt(PtxCompilerApi nvidia) {
        return PtxForCubins.of(nvidia);
    }

    public static boolean has(NativeLibrary library) {
        return isCuda(library) || find(library).isPresent();
    }

    /** Whether a function of the library works here, by its name in JCuda. */
    public static boolean has(NativeLibrary library, String function) {
        return isCuda(library)
                ? new CudaDispatcher(Api.DRIVER).functions().contains(function)
                : find(library).filter(found -> found.has(function)).isPresent();
    }

    private static Dispatcher dispatcherOf(NativeLibrary library, Class<?> api) {
        if (isCuda(library)) {
            return new CudaDispatcher(library instanceof DriverLibrary ? Api.DRIVER : Api.RUNTIME);
        }
        return find(library).map(found -> found.dispatcherOf(api)).orElseGet(() -> new AbsentLibrary(library));
    }

    private static boolean isCuda(NativeLibrary library) {
        return library instanceof DriverLibrary || library instanceof RuntimeLibrary;
    }

    private static Optional<CpuLibrary> find(NativeLibrary library) {
        return ServiceLoader.load(CpuLibrary.class, CpuBackend.class.getClassLoader()).stream()
                .map(ServiceLoader.Provider::get)
                .filter(each -> each.isFor(library))
                .findFirst();
    }
}

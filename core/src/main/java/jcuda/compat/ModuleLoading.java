package jcuda.compat;

import static jcuda.compat.internal.link.Linkers.memory;

import java.util.Collection;
import java.util.List;
import java.util.Objects;
import jcuda.Pointer;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.api.LastExplanation;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.backend.Queries;
import jcuda.compat.internal.facade.Compilation;
import jcuda.compat.internal.facade.Resource;
import jcuda.compat.internal.facade.Statuses;
import jcuda.compat.internal.facade.Symbols;
import jcuda.compat.internal.kernel.LoadedPtx;
import jcuda.compat.internal.kernel.ModuleCauses;
import jcuda.compat.internal.kernel.ModuleImages;
import jcuda.compat.internal.kernel.signature.MangledName;
import jcuda.compat.internal.lifetime.NativeObject;
import jcuda.compat.internal.lifetime.ObjectKind;
import jcuda.compat.internal.link.CStrings;
import jcuda.compat.internal.link.Frame;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.driver.CUresult;

/** Compiles, loads and borrows modules. Their subject is what messages call them. */
final class ModuleLoading {
    private ModuleLoading() {}

    static CudaModule compile(
            Device device, String subject, String source, Collection<String> names, String[] options) {
        int architecture = 10 * device.attribute(DeviceAttribute.COMPUTE_CAPABILITY_MAJOR)
                + device.attribute(DeviceAttribute.COMPUTE_CAPABILITY_MINOR);
        Compilation compilation =
                new Compilation(Objects.requireNonNull(source, "source"), List.of(options), architecture);
        Compilation.Result result = compilation.compile(names);
        return load(device, subject, result.image(), Symbols.of(compilation, result));
    }

    static CudaModule load(Device device, String subject, byte[] image) {
        return load(device, subject, image, Symbols.of(image));
    }

    static CudaModule borrow(Device device, CUmodule module) {
        return borrow(device, "module", LegacyWrappers.handleOf(module, "module"));
    }

    static Kernel borrow(Device device, CUfunction legacy) {
        long function = LegacyWrappers.handleOf(legacy, "function");
        long module = device.context().call(frame -> {
            long found = frame.slot();
            Statuses.driver("cuFuncGetModule", Backend.DRIVER.get().cuFuncGetModule(found, function));
            return memory().getLong(found);
        });
        String symbol = device.context()
                .call(frame -> CStrings.read(Queries.ask((driver, text) -> driver.cuFuncGetName(text, function), 0)));
        String name = symbol.isEmpty()
                ? "of legacy code"
                : MangledName.read(symbol).map(MangledName::name).orElse(symbol);
        return borrow(device, "kernel " + name, module).onlyKernel(function, symbol, name);
    }

    private static CudaModule borrow(Device device, String subject, long module) {
        NativeObject known = ObjectKind.MODULE.findLive(module);
        return new CudaModule(
                device,
                module,
                Symbols.of(LoadedPtx.of(known)),
                device.context().resource().borrow(subject, known));
    }

    private static CudaModule load(Device device, String subject, byte[] image, Symbols symbols) {
        Resource resource =
                device.context().own(subject, CUmodule.class, frame -> load(frame, image), ModuleLoading::unload);
        return new CudaModule(device, resource.value(), symbols, resource);
    }

    private static long load(Frame frame, byte[] image) {
        long code = ModuleImages.in(frame, "load", "image", Pointer.to(image), image.length);
        long loaded = frame.slot();
        int status = Backend.DRIVER.get().cuModuleLoadData(loaded, code);
        if (status != CUresult.CUDA_SUCCESS) {
            LastExplanation.suggest(() -> ModuleCauses.ofImage(status, code));
            Statuses.driver("cuModuleLoadData", status);
        }
        return memory().getLong(loaded);
    }

    private static void unload(long module) {
        DriverApi driver = Backend.DRIVER.get();
        // Its launches may still be running. An error of theirs is sticky, so unloading reports it.
        driver.cuCtxSynchronize();
        Statuses.driver("cuModuleUnload", driver.cuModuleUnload(module));
    }
}

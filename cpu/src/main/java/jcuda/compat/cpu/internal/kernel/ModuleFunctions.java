package jcuda.compat.cpu.internal.kernel;

import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.driver.CUmoduleLoadingMode.CU_MODULE_LAZY_LOADING;

import java.util.function.Supplier;
import jcuda.compat.cpu.internal.device.CpuContext;
import jcuda.compat.cpu.internal.dispatch.Implements;
import jcuda.compat.cpu.internal.dispatch.StatusException;
import jcuda.compat.cpu.internal.memory.Allocation;
import jcuda.compat.cpu.internal.memory.Host;
import jcuda.compat.ptx.internal.PtxModule;

/** Loads modules, and finds what is in them. */
public final class ModuleFunctions {
    private ModuleFunctions() {}

    @Implements("cuModuleLoad")
    static void loadFile(CpuContext context, long module, long name) {
        load(context, module, new JitReport(0, 0, 0), () -> ModuleCode.inFile(name));
    }

    @Implements({"cuModuleLoadData", "cuModuleLoadFatBinary"})
    static void loadImage(CpuContext context, long module, long image) {
        loadImage(context, module, image, 0, 0, 0);
    }

    @Implements("cuModuleLoadDataEx")
    static void loadImage(CpuContext context, long module, long image, int count, long options, long values) {
        load(context, module, new JitReport(count, options, values), () -> ModuleCode.at(image));
    }

    @Implements("cuModuleUnload")
    static void unload(long module) {
        CpuModule.HANDLES.get(module).unload();
    }

    /** A kernel is compiled when it is first launched. */
    @Implements("cuModuleGetLoadingMode")
    static void loadingMode(long mode) {
        Host.putInt(mode, CU_MODULE_LAZY_LOADING);
    }

    @Implements("cuModuleGetFunction")
    static void function(long function, long module, long name) {
        Host.putLong(function, soundModule(module).function(nameAt(name)).handle());
    }

    @Implements("cuModuleGetGlobal")
    static void variable(long address, long bytes, long module, long name) {
        Allocation variable = soundModule(module).variable(nameAt(name));
        StatusException.require(address != 0 || bytes != 0, "neither the address nor the size is asked for");
        Host.putLongIfWanted(address, variable.address());
        Host.putLongIfWanted(bytes, variable.bytes());
    }

    private static void load(CpuContext context, long result, JitReport report, Supplier<String> ptx) {
        Host.checked("the result", result, Long.BYTES);
        CpuModule module = report.of(() -> new CpuModule(context, PtxModule.link(ptx.get())));
        report.inform(module::summary);
        Host.putLong(result, module.handle());
    }

    private static CpuModule soundModule(long handle) {
        CpuModule module = CpuModule.HANDLES.get(handle);
        module.context().requireSound();
        return module;
    }

    private static String nameAt(long name) {
        return memory().getString(Host.checked("the name", name, 1));
    }
}

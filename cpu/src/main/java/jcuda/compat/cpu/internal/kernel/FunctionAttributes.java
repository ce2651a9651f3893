package jcuda.compat.cpu.internal.kernel;

import static jcuda.driver.CUfunc_cache.CU_FUNC_CACHE_PREFER_EQUAL;
import static jcuda.driver.CUfunc_cache.CU_FUNC_CACHE_PREFER_NONE;
import static jcuda.driver.CUfunction_attribute.CU_FUNC_ATTRIBUTE_BINARY_VERSION;
import static jcuda.driver.CUfunction_attribute.CU_FUNC_ATTRIBUTE_CLUSTER_SCHEDULING_POLICY_PREFERENCE;
import static jcuda.driver.CUfunction_attribute.CU_FUNC_ATTRIBUTE_CONST_SIZE_BYTES;
import static jcuda.driver.CUfunction_attribute.CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES;
import static jcuda.driver.CUfunction_attribute.CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES;
import static jcuda.driver.CUfunction_attribute.CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK;
import static jcuda.driver.CUfunction_attribute.CU_FUNC_ATTRIBUTE_NUM_REGS;
import static jcuda.driver.CUfunction_attribute.CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT;
import static jcuda.driver.CUfunction_attribute.CU_FUNC_ATTRIBUTE_PTX_VERSION;
import static jcuda.driver.CUfunction_attribute.CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES;
import static jcuda.driver.CUsharedconfig.CU_SHARED_MEM_CONFIG_DEFAULT_BANK_SIZE;
import static jcuda.driver.CUsharedconfig.CU_SHARED_MEM_CONFIG_EIGHT_BYTE_BANK_SIZE;

import java.util.List;
import jcuda.compat.cpu.internal.dispatch.Implements;
import jcuda.compat.cpu.internal.dispatch.Status;
import jcuda.compat.cpu.internal.dispatch.StatusException;
import jcuda.compat.cpu.internal.memory.Host;
import jcuda.compat.internal.link.ConstantStrings;
import jcuda.compat.ptx.internal.Kernel;

/** What can be asked about a kernel, and set for it. */
public final class FunctionAttributes {
    /** The device's nominal compute capability. */
    private static final int BINARY_VERSION = 75;

    private FunctionAttributes() {}

    @Implements("cuFuncGetAttribute")
    static void get(long value, int attribute, long handle) {
        CpuFunction function = CpuFunction.of(handle);
        Kernel kernel = function.kernel();
        StatusException.requireWithin(
                "the attribute", attribute, 0, CU_FUNC_ATTRIBUTE_CLUSTER_SCHEDULING_POLICY_PREFERENCE);
        int result = switch (attribute) {
            case CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK -> function.maxThreads();
            case CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES -> kernel.staticSharedBytes();
            case CU_FUNC_ATTRIBUTE_CONST_SIZE_BYTES -> kernel.constantBytes();
            case CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES -> kernel.localBytes();
            case CU_FUNC_ATTRIBUTE_NUM_REGS -> LaunchLimits.THREAD_REGISTERS;
            case CU_FUNC_ATTRIBUTE_PTX_VERSION -> kernel.target();
            case CU_FUNC_ATTRIBUTE_BINARY_VERSION -> BINARY_VERSION;
            case CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES -> function.maxDynamicSharedBytes();
            case CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT -> function.carveOut();
            default -> 0;
        };
        Host.putInt(value, result);
    }

    @Implements("cuFuncSetAttribute")
    static void set(long handle, int attribute, int value) {
        CpuFunction function = CpuFunction.of(handle);
        switch (attribute) {
            case CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES -> function.setMaxDynamicSharedBytes(value);
            case CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT -> function.setCarveOut(value);
            default -> throw Status.INVALID_VALUE.because("the attribute " + attribute + " cannot be set here");
        }
    }

    /** It is only a preference, and nothing reads it back. */
    @Implements("cuFuncSetCacheConfig")
    static void preferCache(long handle, int config) {
        CpuFunction.of(handle);
        StatusException.requireWithin(
                "the configuration", config, CU_FUNC_CACHE_PREFER_NONE, CU_FUNC_CACHE_PREFER_EQUAL);
    }

    @Implements("cuFuncSetSharedMemConfig")
    static void preferBankSize(long handle, int config) {
        CpuFunction.of(handle);
        StatusException.requireWithin(
                "the configuration",
                config,
                CU_SHARED_MEM_CONFIG_DEFAULT_BANK_SIZE,
                CU_SHARED_MEM_CONFIG_EIGHT_BYTE_BANK_SIZE);
    }

    @Implements("cuFuncGetModule")
    static void module(long module, long handle) {
        Host.putLong(module, CpuFunction.HANDLES.get(handle).module().handle());
    }

    @Implements("cuFuncGetName")
    static void name(long name, long handle) {
        Host.putLong(
                name,
                ConstantStrings.addressOf(
                        CpuFunction.HANDLES.get(handle).kernel().name()));
    }

    @Implements("cuFuncGetParamInfo")
    static void parameter(long handle, long number, long offset, long bytes) {
        List<Kernel.Parameter> parameters =
                CpuFunction.HANDLES.get(handle).kernel().parameters();
        StatusException.require(0 <= number && number < parameters.size(), "the kernel has no parameter " + number);
        Host.putLong(offset, parameters.get((int) number).offset());
        Host.putLongIfWanted(bytes, parameters.get((int) number).bytes());
    }
}

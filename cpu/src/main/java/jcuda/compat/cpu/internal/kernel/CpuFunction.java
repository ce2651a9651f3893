package jcuda.compat.cpu.internal.kernel;

import jcuda.compat.cpu.internal.device.HandleTable;
import jcuda.compat.cpu.internal.dispatch.Status;
import jcuda.compat.cpu.internal.dispatch.StatusException;
import jcuda.compat.ptx.internal.Kernel;

/** A kernel of a loaded module, with what the program has set for it. */
final class CpuFunction {
    static final HandleTable<CpuFunction> HANDLES = new HandleTable<>("function", Status.INVALID_HANDLE);

    private final CpuModule module;
    private final Kernel kernel;
    private final PendingLaunch pending = new PendingLaunch();
    private final long handle;
    private volatile int maxDynamicSharedBytes;
    private volatile int carveOut = -1;

    CpuFunction(CpuModule module, Kernel kernel) {
        this.module = module;
        this.kernel = kernel;
        this.maxDynamicSharedBytes = Math.max(LaunchLimits.SHARED_BYTES - kernel.staticSharedBytes(), 0);
        this.handle = HANDLES.add(this);
    }

    /** Refuses one whose context has had a fault. */
    static CpuFunction of(long handle) {
        CpuFunction function = HANDLES.get(handle);
        function.module.context().requireSound();
        return function;
    }

    long handle() {
        return handle;
    }

    CpuModule module() {
        return module;
    }

    Kernel kernel() {
        return kernel;
    }

    PendingLaunch pending() {
        return pending;
    }

    int maxThreads() {
        return Math.min(kernel.maxThreads(), LaunchLimits.BLOCK_THREADS);
    }

    int maxDynamicSharedBytes() {
        return maxDynamicSharedBytes;
    }

    void setMaxDynamicSharedBytes(int bytes) {
        maxDynamicSharedBytes = StatusException.requireWithin(
                "the size", bytes, 0, LaunchLimits.OPT_IN_SHARED_BYTES - kernel.staticSharedBytes());
    }

    int carveOut() {
        return carveOut;
    }

    void setCarveOut(int percent) {
        carveOut = StatusException.requireWithin("the percentage", percent, -1, 100);
    }

    /** How many of its blocks one multiprocessor would hold. */
    int residentBlocks(int threads, long dynamicSharedBytes) {
        if (threads > maxThreads() || dynamicSharedBytes < 0 || dynamicSharedBytes > maxDynamicSharedBytes) {
            return 0;
        }
        long sharedBytes = kernel.staticSharedBytes() + dynamicSharedBytes + LaunchLimits.RESERVED_SHARED_BYTES;
        int inWholeWarps = (threads + LaunchLimits.WARP - 1) & -LaunchLimits.WARP;
        int byThreads = Math.min(LaunchLimits.PROCESSOR_THREADS / inWholeWarps, LaunchLimits.PROCESSOR_BLOCKS);
        return (int) Math.min(byThreads, LaunchLimits.PROCESSOR_SHARED_BYTES / sharedBytes);
    }

    String summary() {
        return kernel.name() + ": nominally " + LaunchLimits.THREAD_REGISTERS + " registers, "
                + kernel.staticSharedBytes() + " bytes of shared and " + kernel.localBytes() + " of local memory"
                + kernel.whyUnsupported().map(why -> "; " + why).orElse("");
    }
}

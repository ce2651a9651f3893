package jcuda.driver;

import static jcuda.compat.internal.link.Linkers.memory;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import jcuda.Pointer;
import jcuda.compat.internal.arguments.ArrayArguments;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.kernel.ModuleCauses;
import jcuda.compat.internal.kernel.ModuleImages;
import jcuda.compat.internal.link.CStrings;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.pointer.HandleLookup;
import jcuda.compat.internal.pointer.PointerArguments;
import org.jspecify.annotations.Nullable;

/** The hand-written bodies of the linker's functions. The linker writes to its first call's options until it ends. */
final class LinkBodies {
    /** The options of a run, and the frame that holds them, which stays open for as long. */
    private record Run(Frame frame, JitArguments options) {}

    private static final Map<Long, Run> RUNS = new ConcurrentHashMap<>();

    private LinkBodies() {}

    static int cuLinkCreate(@Nullable JITOptions options, CUlinkState state) {
        Frame frame = Frame.open();
        boolean running = false;
        try {
            JitArguments jit = new JitArguments(frame, "cuLinkCreate", options);
            long created = frame.slot();
            int status = Backend.DRIVER.get().cuLinkCreate_v2(jit.count(), jit.keys(), jit.values(), created);
            HandleLookup.found(state, memory().getLong(created));
            running = status == CUresult.CUDA_SUCCESS;
            if (running) {
                RUNS.put(memory().getLong(created), new Run(frame, jit));
            }
            jit.store();
            return status;
        } finally {
            if (!running) {
                frame.close();
            }
        }
    }

    static int cuLinkAddData(
            CUlinkState state, int type, Pointer data, long size, @Nullable String name, @Nullable JITOptions options) {
        String function = "cuLinkAddData";
        try (Frame frame = Frame.open()) {
            long code = ModuleImages.in(frame, function, "data", data, size);
            long label = name == null ? 0 : CStrings.in(frame, name);
            JitArguments jit = new JitArguments(frame, function, options);
            int status = Backend.DRIVER
                    .get()
                    .cuLinkAddData_v2(
                            PointerArguments.filledHandle(state),
                            type,
                            code,
                            size,
                            label,
                            jit.count(),
                            jit.keys(),
                            jit.values());
            jit.store();
            if (status != CUresult.CUDA_SUCCESS) {
                JCudaDriver.SETTINGS.suspect(() -> ModuleCauses.ofLinkerInput(status, code, size));
            }
            return afterStep(state, status);
        }
    }

    static int cuLinkAddFile(CUlinkState state, int type, String path, @Nullable JITOptions options) {
        try (Frame frame = Frame.open()) {
            long file = CStrings.in(frame, path);
            JitArguments jit = new JitArguments(frame, "cuLinkAddFile", options);
            int status = Backend.DRIVER
                    .get()
                    .cuLinkAddFile_v2(
                            PointerArguments.filledHandle(state), type, file, jit.count(), jit.keys(), jit.values());
            jit.store();
            if (status != CUresult.CUDA_SUCCESS) {
                JCudaDriver.SETTINGS.suspect(() -> ModuleCauses.ofLinkerFile(status, path));
            }
            return afterStep(state, status);
        }
    }

    static int cuLinkComplete(CUlinkState state, Pointer cubin, long @Nullable [] size) {
        try (Frame frame = Frame.open()) {
            long address = frame.slot();
            long bytes =
                    size == null ? frame.slot() : ArrayArguments.slot(frame, "cuLinkComplete", "sizeOut", size.length);
            int status = Backend.DRIVER.get().cuLinkComplete(PointerArguments.filledHandle(state), address, bytes);
            HandleLookup.found(cubin, memory().getLong(address));
            if (size != null && status == CUresult.CUDA_SUCCESS) {
                size[0] = memory().getLong(bytes);
            }
            return afterStep(state, status);
        }
    }

    static int cuLinkDestroy(CUlinkState state) {
        // First, because another thread's run may get the same handle as soon as this one is destroyed.
        Run run = RUNS.remove(PointerArguments.filledHandle(state));
        int status = Backend.DRIVER.get().cuLinkDestroy(PointerArguments.filledHandle(state));
        if (run != null && status == CUresult.CUDA_SUCCESS) {
            run.frame().close();
        } else if (run != null) {
            RUNS.put(PointerArguments.filledHandle(state), run);
        }
        return status;
    }

    // Last, because programs pass the same options to a step as to the run, and the logs are the run's.
    private static int afterStep(CUlinkState state, int status) {
        Run run = RUNS.get(PointerArguments.filledHandle(state));
        if (run != null) {
            run.options().store();
        }
        return status;
    }
}

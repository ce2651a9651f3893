package jcuda.driver;

import static jcuda.compat.internal.link.Linkers.memory;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import jcuda.Pointer;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.kernel.LoadedPtx;
import jcuda.compat.internal.kernel.ModuleCauses;
import jcuda.compat.internal.kernel.ModuleImages;
import jcuda.compat.internal.link.CStrings;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.pointer.Bounds;
import jcuda.compat.internal.pointer.HandleLookup;
import jcuda.compat.internal.pointer.ObjectTracking;
import org.jspecify.annotations.Nullable;

/** The hand-written bodies of the functions that load a module. */
final class ModuleBodies {
    /** Calls a function that writes a module's handle to the address. */
    @FunctionalInterface
    private interface Loader {
        int load(DriverApi driver, long module);
    }

    private ModuleBodies() {}

    static int cuModuleLoad(CUmodule module, String name) {
        try (Frame frame = Frame.open()) {
            byte[] content = contentOf(name);
            ModuleImages.requireWhole(ByteBuffer.wrap(content));
            long file = CStrings.in(frame, name);
            return load(
                    frame,
                    module,
                    (driver, loaded) -> driver.cuModuleLoad(loaded, file),
                    status -> ModuleCauses.ofFile(status, name),
                    () -> CStrings.read(frame.copyOf(content)));
        }
    }

    static int cuModuleLoadData(CUmodule module, byte[] code) {
        try (Frame frame = Frame.open()) {
            long image = ModuleImages.in(frame, "cuModuleLoadData", "image", Pointer.to(code), code.length);
            return loadImage(frame, module, image, (driver, loaded) -> driver.cuModuleLoadData(loaded, image));
        }
    }

    static int cuModuleLoadFatBinary(CUmodule module, byte[] code) {
        try (Frame frame = Frame.open()) {
            long image = ModuleImages.in(frame, "cuModuleLoadFatBinary", "fatCubin", Pointer.to(code), code.length);
            return loadImage(frame, module, image, (driver, loaded) -> driver.cuModuleLoadFatBinary(loaded, image));
        }
    }

    static int cuModuleLoadDataJIT(CUmodule module, Pointer code, @Nullable JITOptions options) {
        String function = "cuModuleLoadDataJIT";
        try (Frame frame = Frame.open()) {
            long image = ModuleImages.in(frame, function, "pointer", code, Bounds.remaining(code));
            JitArguments jit = new JitArguments(frame, function, options);
            int status = loadImage(
                    frame,
                    module,
                    image,
                    (driver, loaded) ->
                            driver.cuModuleLoadDataEx(loaded, image, jit.count(), jit.keys(), jit.values()));
            jit.store();
            return status;
        }
    }

    static int cuModuleLoadDataEx(
            CUmodule module, Pointer code, int count, int @Nullable [] options, @Nullable Pointer optionValues) {
        try (Frame frame = Frame.open()) {
            long image = ModuleImages.in(frame, "cuModuleLoadDataEx", "p", code, Bounds.remaining(code));
            RawJitArguments jit = new RawJitArguments(frame, count, options, optionValues);
            int status = loadImage(
                    frame,
                    module,
                    image,
                    (driver, loaded) -> driver.cuModuleLoadDataEx(loaded, image, count, jit.keys(), jit.values()));
            jit.store();
            return status;
        }
    }

    /** Gives nothing for a pipe, which could be read only once. CUDA has a status for a file that cannot be read. */
    private static byte[] contentOf(String name) {
        try {
            Path file = Path.of(name);
            return Files.isRegularFile(file) ? Files.readAllBytes(file) : new byte[0];
        } catch (IOException | InvalidPathException unreadable) {
            return new byte[0];
        }
    }

    private static int loadImage(Frame frame, CUmodule module, long image, Loader loader) {
        return load(frame, module, loader, status -> ModuleCauses.ofImage(status, image), () -> CStrings.read(image));
    }

    private static int load(
            Frame frame, CUmodule module, Loader loader, IntFunction<String> cause, Supplier<String> text) {
        long loaded = frame.slot();
        int status = loader.load(Backend.DRIVER.get(), loaded);
        HandleLookup.found(module, memory().getLong(loaded));
        if (status != CUresult.CUDA_SUCCESS) {
            JCudaDriver.SETTINGS.suspect(() -> cause.apply(status));
        } else {
            ObjectTracking.created(module);
            LoadedPtx.note(module, text.get());
        }
        return status;
    }
}

package jcuda.compat;

import static jcuda.compat.internal.link.Linkers.memory;

import jcuda.Pointer;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.backend.Explanations;
import jcuda.compat.internal.facade.Calls;
import jcuda.compat.internal.facade.Context;
import jcuda.compat.internal.facade.Lifetime;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.marshal.CStrings;
import jcuda.compat.internal.marshal.DriverStatuses;
import jcuda.compat.internal.marshal.Images;
import jcuda.compat.internal.marshal.KernelSignature;
import jcuda.compat.internal.marshal.ModuleCauses;
import jcuda.driver.CUmodule;
import jcuda.driver.CUresult;

/** A function that runs on the device. {@link Device#compile} and {@link Device#load} make them. */
public final class Kernel implements AutoCloseable {
    private final Context context;
    private final long module;
    private final long function;
    private final String name;
    private final KernelParameters parameters;
    private final Lifetime lifetime;

    private Kernel(Context context, long module, String mangledName, String name, Lifetime lifetime) {
        this.context = context;
        this.module = module;
        this.name = name;
        this.lifetime = lifetime;
        this.function = context.call(frame -> find(frame, module, mangledName), lifetime);
        this.parameters = new KernelParameters(name, context.call(frame -> KernelSignature.of(function), lifetime));
    }

    static Kernel load(Context context, byte[] image, String mangledName, String name) {
        Lifetime lifetime = context.own("kernel " + name, CUmodule.class, frame -> loadModule(frame, image), module -> {
            DriverApi driver = Backend.DRIVER.get();
            // Its launches may still be running. An error of theirs is sticky, so unloading reports it.
            driver.cuCtxSynchronize();
            Calls.driver("cuModuleUnload", driver.cuModuleUnload(module));
        });
        try {
            return new Kernel(context, lifetime.value(), mangledName, name, lifetime);
        } catch (RuntimeException | Error failure) {
            Lifetime.closeAfter(failure, lifetime::close);
            throw failure;
        }
    }

    /**
     * Returns another kernel of the same code, which ends when this one does.
     *
     * @param mangledName its name in the compiled code, which is the plain one for an {@code extern "C"} kernel
     */
    public Kernel sibling(String mangledName) {
        return new Kernel(context, module, mangledName, mangledName, lifetime.borrow("kernel " + mangledName));
    }

    /**
     * Enqueues a launch. From CUDA 12.4's driver on, the number and the sizes of the arguments are checked.
     *
     * @param arguments for each parameter a Java primitive of its size, {@link Memory} or a legacy {@code Pointer} for
     *     a pointer, a legacy handle for a texture or a surface, or a {@code ByteBuffer} whose remaining bytes are a
     *     struct
     */
    public void launch(Launch launch, Object... arguments) {
        context.run(
                frame -> {
                    int status = launch.enqueue(frame, function, parameters.table(frame, arguments));
                    if (status != CUresult.CUDA_SUCCESS) {
                        throw Calls.failure(
                                "cuLaunchKernel",
                                status,
                                CUresult.stringFor(status),
                                DriverStatuses.describe(status) + ", for " + name + " in " + launch);
                    }
                },
                lifetime);
    }

    /** Sets its preference between L1 cache and shared memory, which overrides the device's. */
    public void setCachePreference(FuncCache preference) {
        context.run(
                frame -> Calls.driver(
                        "cuFuncSetCacheConfig",
                        Backend.DRIVER.get().cuFuncSetCacheConfig(function, preference.value())),
                lifetime);
    }

    /** Sets an attribute, such as the limit of its dynamic shared memory. */
    public void setAttribute(FuncAttribute attribute, int value) {
        context.run(
                frame -> Calls.driver(
                        "cuFuncSetAttribute",
                        Backend.DRIVER.get().cuFuncSetAttribute(function, attribute.value(), value)),
                lifetime);
    }

    /** Waits for the device, and unloads the code. A sibling has none of its own. */
    @Override
    public void close() {
        lifetime.close();
    }

    @Override
    public String toString() {
        return "kernel " + name;
    }

    private static long loadModule(Frame frame, byte[] image) {
        long code = Images.in(frame, "load", "image", Pointer.to(image), image.length);
        long loaded = frame.slot();
        int status = Backend.DRIVER.get().cuModuleLoadData(loaded, code);
        if (status != CUresult.CUDA_SUCCESS) {
            Explanations.suggest(() -> ModuleCauses.ofImage(status, code));
            Calls.driver("cuModuleLoadData", status);
        }
        return memory().getLong(loaded);
    }

    private static long find(Frame frame, long module, String mangledName) {
        long found = frame.slot();
        int status = Backend.DRIVER.get().cuModuleGetFunction(found, module, CStrings.in(frame, mangledName));
        if (status == CUresult.CUDA_ERROR_NOT_FOUND) {
            throw new IllegalArgumentException("The code has no kernel " + mangledName
                    + ". C++ mangles the name of one that is not extern \"C\".");
        }
        Calls.driver("cuModuleGetFunction", status);
        return memory().getLong(found);
    }
}

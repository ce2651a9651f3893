package jcuda.compat;

import static jcuda.compat.internal.link.Linkers.memory;

import java.util.List;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.facade.DeviceContext;
import jcuda.compat.internal.facade.Region;
import jcuda.compat.internal.facade.Resource;
import jcuda.compat.internal.facade.Statuses;
import jcuda.compat.internal.facade.Symbols;
import jcuda.compat.internal.kernel.ParameterSizes;
import jcuda.compat.internal.kernel.signature.DeclaredType;
import jcuda.compat.internal.link.CStrings;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.pointer.HandleLookup;
import jcuda.compat.internal.shape.Footprint;
import jcuda.driver.CUmodule;
import jcuda.driver.CUresult;

/**
 * Code on the device, with its kernels and variables. Those end with it, and need not be closed. {@link
 * Device#compileModule} and {@link Device#loadModule} make it.
 */
public final class CudaModule implements AutoCloseable {
    private final Device device;
    private final long handle;
    private final Symbols symbols;
    private final Resource resource;

    CudaModule(Device device, long handle, Symbols symbols, Resource resource) {
        this.device = device;
        this.handle = handle;
        this.symbols = symbols;
        this.resource = resource;
    }

    /**
     * Returns a kernel.
     *
     * @param name as C++ has it, such as {@code math::fill<float>}, or its mangled symbol
     */
    public Kernel kernel(String name) {
        return kernel(name, resource.part("kernel " + name));
    }

    /**
     * Returns a {@code __constant__} or {@code __device__} variable as memory. A single number has a length of 1.
     *
     * @param name as C++ has it, such as {@code physics::gravity}
     * @throws IllegalArgumentException if there is none, or if it is known to have elements of another type
     */
    public <A> Memory<A> variable(String name, Class<A> arrayType) {
        Resource ofVariable = resource.part("variable " + name);
        int elementBytes = Region.elementBytesOf(arrayType);
        String symbol = symbols.ofVariable(name);
        Footprint place = context().call(frame -> findVariable(frame, name, symbol), resource);
        DeclaredType pointer = symbols.pointerTo(name);
        if (!pointer.arrays().contains(arrayType)) {
            throw new IllegalArgumentException("The variable " + name + " is declared as "
                    + pointer.text().replaceFirst("\\*$", "") + ", which is no " + arrayType.getTypeName());
        }
        if (place.bytes() % elementBytes != 0 || place.address() % elementBytes != 0) {
            throw new IllegalArgumentException("The variable " + name + " has " + place.bytes()
                    + " bytes, whose number or alignment does not suit a " + arrayType.getTypeName());
        }
        return new Memory<>(
                device,
                Region.of(arrayType, MemoryType.DEVICE, place.address(), place.bytes() / elementBytes),
                ofVariable);
    }

    /** Returns the same module for legacy code, which must not unload it. */
    public CUmodule toLegacy() {
        resource.requireOpen();
        return HandleLookup.found(new CUmodule(), handle);
    }

    /** Waits for the device and unloads the code, unless it is borrowed. */
    @Override
    public void close() {
        resource.close();
    }

    DeviceContext context() {
        return device.context();
    }

    /** Returns a kernel whose closing closes the module. */
    Kernel onlyKernel(String name) {
        try {
            return kernel(name, resource);
        } catch (RuntimeException | Error failure) {
            Resource.closeAfter(failure, this::close);
            throw failure;
        }
    }

    /** The same for a function of this module that has been found already. */
    Kernel onlyKernel(long function, String symbol, String name) {
        return kernel(function, symbol, name, resource);
    }

    private Kernel kernel(String name, Resource ofKernel) {
        List<String> candidates = symbols.ofKernel(name);
        if (candidates.size() > 1) {
            throw new IllegalArgumentException("The kernel " + name + " is overloaded. Name one of " + candidates);
        }
        String symbol = candidates.get(0);
        return kernel(context().call(frame -> findKernel(frame, name, symbol), resource), symbol, name, ofKernel);
    }

    private Kernel kernel(long function, String symbol, String name, Resource ofKernel) {
        ParameterSizes sizes = context().call(frame -> ParameterSizes.of(function), resource);
        return new Kernel(
                this, function, KernelParameters.of(name, sizes, symbols.parametersOf(name, symbol)), ofKernel);
    }

    private long findKernel(Frame frame, String name, String symbol) {
        long found = frame.slot();
        int status = Backend.DRIVER.get().cuModuleGetFunction(found, handle, CStrings.in(frame, symbol));
        requireFound("cuModuleGetFunction", status, "kernel " + name);
        return memory().getLong(found);
    }

    private Footprint findVariable(Frame frame, String name, String symbol) {
        long address = frame.slot();
        long bytes = frame.slot();
        int status = Backend.DRIVER.get().cuModuleGetGlobal_v2(address, bytes, handle, CStrings.in(frame, symbol));
        requireFound("cuModuleGetGlobal", status, "variable " + name);
        return Footprint.linear(memory().getLong(address), memory().getLong(bytes));
    }

    private void requireFound(String function, int status, String what) {
        if (status == CUresult.CUDA_ERROR_NOT_FOUND) {
            String hint = !symbols.hasSource()
                    ? ". Check its namespace, or try its mangled name."
                    : what.contains("<")
                            ? ". An instance of a template exists only if compileModule was given its name."
                            : ". Check its spelling and its namespace.";
            throw new IllegalArgumentException("The code has no " + what + hint);
        }
        Statuses.driver(function, status);
    }
}

package jcuda.compat;

import static jcuda.compat.internal.link.Linkers.memory;

import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.errors.DriverStatuses;
import jcuda.compat.internal.facade.DeviceContext;
import jcuda.compat.internal.facade.Resource;
import jcuda.compat.internal.facade.Statuses;
import jcuda.compat.internal.facade.Submission;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.pointer.HandleLookup;
import jcuda.compat.internal.pointer.ObjectTracking;
import jcuda.driver.CUfunction;
import jcuda.driver.CUresult;
import org.jspecify.annotations.Nullable;

/** A function that runs on the device. {@link Device} and {@link CudaModule} make them. */
public final class Kernel implements AutoCloseable {
    /** CUDA's choice of threads for blocks with that much dynamic shared memory. */
    private record Occupancy(int sharedBytes, int threads) {}

    private final CudaModule module;
    private final DeviceContext context;
    private final long function;
    private final KernelParameters parameters;
    private final Resource resource;
    private volatile @Nullable Occupancy lastOccupancy;

    Kernel(CudaModule module, long function, KernelParameters parameters, Resource resource) {
        this.module = module;
        this.context = module.context();
        this.function = function;
        this.parameters = parameters;
        this.resource = resource;
    }

    /** Returns another kernel of the same code, as {@link CudaModule#kernel} does. It ends when that code does. */
    public Kernel sibling(String name) {
        resource.requireOpen();
        return module.kernel(name);
    }

    /**
     * Enqueues a launch. The arguments are checked against the parameters, and numbers are widened as in Java.
     *
     * @param arguments for each parameter a Java primitive, {@link Memory} or a legacy {@code Pointer} for a pointer, a
     *     legacy handle for a texture or a surface, or a {@code ByteBuffer} whose remaining bytes are a struct
     */
    public void launch(Launch launch, Object... arguments) {
        context.submit(launch.stream(), resource, work -> enqueue(work, launch, parameters.table(work, arguments)));
    }

    /** Sets its preference between L1 cache and shared memory, which overrides the device's. */
    public void setCachePreference(FuncCache preference) {
        context.run(
                frame -> Statuses.driver(
                        "cuFuncSetCacheConfig",
                        Backend.DRIVER.get().cuFuncSetCacheConfig(function, preference.value())),
                resource);
        lastOccupancy = null;
    }

    /** Sets an attribute, such as the limit of its dynamic shared memory. */
    public void setAttribute(FuncAttribute attribute, int value) {
        context.run(
                frame -> Statuses.driver(
                        "cuFuncSetAttribute",
                        Backend.DRIVER.get().cuFuncSetAttribute(function, attribute.value(), value)),
                resource);
        lastOccupancy = null;
    }

    /** Returns the same kernel for legacy code, which must not use it once this is closed. */
    public CUfunction toLegacy() {
        resource.requireOpen();
        CUfunction legacy = HandleLookup.found(new CUfunction(), function);
        ObjectTracking.partOf(legacy, resource.nativeObject());
        return legacy;
    }

    /** Waits for the device and unloads the code, if {@link Device} loaded that for this kernel alone. */
    @Override
    public void close() {
        resource.close();
    }

    @Override
    public String toString() {
        return "kernel " + parameters.kernel();
    }

    private void enqueue(Submission work, Launch asked, long table) {
        Launch launch =
                asked.isByOccupancy() ? asked.withThreads(bestThreads(work.frame(), asked.sharedBytes())) : asked;
        Launch.Size grid = launch.grid();
        Launch.Size block = launch.block();
        if (grid.isEmpty()) {
            return;
        }
        int status = Backend.DRIVER
                .get()
                .cuLaunchKernel(
                        function,
                        grid.x(),
                        grid.y(),
                        grid.z(),
                        block.x(),
                        block.y(),
                        block.z(),
                        launch.sharedBytes(),
                        work.stream(),
                        table,
                        0);
        if (status != CUresult.CUDA_SUCCESS) {
            throw Statuses.failure(
                    "cuLaunchKernel",
                    status,
                    CUresult.stringFor(status),
                    DriverStatuses.describe(status) + ", for " + parameters.kernel() + " in " + launch);
        }
    }

    private int bestThreads(Frame frame, int sharedBytes) {
        Occupancy known = lastOccupancy;
        if (known == null || known.sharedBytes != sharedBytes) {
            long threads = frame.slot();
            Statuses.driver(
                    "cuOccupancyMaxPotentialBlockSize",
                    Backend.DRIVER
                            .get()
                            .cuOccupancyMaxPotentialBlockSize(frame.slot(), threads, function, 0, sharedBytes, 0));
            if (memory().getInt(threads) == 0) {
                throw new IllegalArgumentException(
                        "No block of the " + this + " fits the device with " + sharedBytes + " bytes of shared memory");
            }
            known = new Occupancy(sharedBytes, memory().getInt(threads));
            lastOccupancy = known;
        }
        return known.threads;
    }
}

package jcuda.compat;

import static jcuda.compat.internal.link.Linkers.memory;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import jcuda.Pointer;
import jcuda.compat.internal.api.RuntimeApi;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.copy.CopyRehearsal;
import jcuda.compat.internal.facade.DeviceContext;
import jcuda.compat.internal.facade.FacadeAccess;
import jcuda.compat.internal.facade.Statuses;
import jcuda.compat.internal.link.CStrings;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.platform.VirtualThreads;
import jcuda.compat.internal.pointer.HandleLookup;
import jcuda.compat.internal.pointer.PointerFields;
import jcuda.driver.CUevent;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.driver.CUstream;
import jcuda.runtime.cudaEvent_t;
import jcuda.runtime.cudaStream_t;

/**
 * A GPU, and the maker of everything on it. Closing it closes whatever was made from it and is still open.
 *
 * <p>Memory is typed by the Java array that it is copied from and to, as in {@code Memory<float[]>}.
 */
public final class Device implements AutoCloseable {
    @SuppressWarnings("UnusedVariable") // FacadeAccess reads it.
    private static final FacadeAccess ACCESS = new PackageAccess();

    static {
        CopyRehearsal.arrange();
    }

    private final DeviceContext context;

    private Device(DeviceContext context) {
        this.context = context;
    }

    /** Returns whether there is a usable GPU, with the libraries for it. It never throws. */
    public static boolean isAvailable() {
        try {
            return IntStream.range(0, count())
                    .anyMatch(ordinal ->
                            attribute(ordinal, DeviceAttribute.COMPUTE_MODE) != ComputeMode.PROHIBITED.value());
        } catch (RuntimeException | LinkageError unusable) {
            return false;
        }
    }

    /** Returns the number of GPUs. Without any, it throws and says why. */
    public static int count() {
        return intResult("cudaGetDeviceCount", RuntimeApi::cudaGetDeviceCount);
    }

    /** Opens a GPU in its primary context, which the runtime API and cuBLAS use too. */
    public static Device open(int ordinal) {
        int count = count();
        if (ordinal < 0 || ordinal >= count) {
            throw new IllegalArgumentException(
                    "There is no device " + ordinal + ": the numbers go from 0 to " + (count - 1));
        }
        return new Device(DeviceContext.primary(ordinal));
    }

    /**
     * Opens the GPU that legacy code on this thread is using. If the thread has a context, such as one from {@code
     * cuCtxCreate}, that is borrowed and must outlive this.
     */
    public static Device current() {
        return VirtualThreads.pinned(() -> {
            int ordinal = intResult("cudaGetDevice", RuntimeApi::cudaGetDevice);
            return new Device(DeviceContext.current().orElseGet(() -> DeviceContext.primary(ordinal)));
        });
    }

    /** Returns its number, as {@code cudaSetDevice} takes it. */
    public int ordinal() {
        return context.ordinal();
    }

    /** Returns the name of its model. */
    public String name() {
        int capacity = 256;
        return context.call(frame -> {
            long text = frame.zeroed(capacity + 1);
            Statuses.driver("cuDeviceGetName", Backend.DRIVER.get().cuDeviceGetName(text, capacity, ordinal()));
            return CStrings.read(text);
        });
    }

    /** Returns one fact about it. */
    public int attribute(DeviceAttribute attribute) {
        context.resource().requireOpen();
        return attribute(ordinal(), attribute);
    }

    /** Returns how many contexts may use it at once. Only its administrator can change that. */
    public ComputeMode computeMode() {
        return ComputeMode.of(attribute(DeviceAttribute.COMPUTE_MODE));
    }

    /** Returns whether it takes prefetches and all {@link MemoryAdvice}. On Windows and in WSL it does not. */
    public boolean supportsAdvice() {
        return attribute(DeviceAttribute.CONCURRENT_MANAGED_ACCESS) != 0;
    }

    /** Returns its preference between L1 cache and shared memory. */
    public FuncCache cachePreference() {
        return FuncCache.of(
                (int) context.runtimeResult("cudaDeviceGetCacheConfig", RuntimeApi::cudaDeviceGetCacheConfig));
    }

    /** Sets the preference for the kernels that have none of their own. */
    public void setCachePreference(FuncCache preference) {
        context.runtime("cudaDeviceSetCacheConfig", runtime -> runtime.cudaDeviceSetCacheConfig(preference.value()));
    }

    /** Returns the bytes of its memory that no process is using. */
    public long freeBytes() {
        return context.call(frame -> {
            long free = frame.slot();
            Statuses.runtime("cudaMemGetInfo", Backend.RUNTIME.get().cudaMemGetInfo(free, frame.slot()));
            return memory().getLong(free);
        });
    }

    /** Waits for all its work. */
    public void synchronize() {
        context.runtime("cudaDeviceSynchronize", RuntimeApi::cudaDeviceSynchronize);
    }

    /** Makes a stream. Its work and that of the default stream wait for each other. */
    public CudaStream createStream() {
        return createStream(Set.of());
    }

    /** Makes a stream with flags. */
    public CudaStream createStream(Set<StreamFlag> flags) {
        return CudaStream.create(context, flags);
    }

    /** Returns the stream of all work that is not given another. */
    public CudaStream defaultStream() {
        return wrapStream(0);
    }

    /** Makes an event that can be timed. */
    public CudaEvent createEvent() {
        return createEvent(Set.of());
    }

    /** Makes an event with flags. */
    public CudaEvent createEvent(Set<EventFlag> flags) {
        return CudaEvent.create(context, flags);
    }

    /** Allocates device memory for that many elements, whose values are undefined. */
    public <A> Memory<A> allocate(Class<A> arrayType, long length) {
        return Allocations.onDevice(this, arrayType, length);
    }

    /**
     * Allocates device memory in the order of a stream. Neither this nor closing it waits for the device, unless legacy
     * code has had its address, or a stream that used it has been closed.
     */
    public <A> Memory<A> allocate(Class<A> arrayType, long length, CudaStream stream) {
        return Allocations.inOrderOf(stream, this, arrayType, length);
    }

    /** Allocates device memory that holds a copy of an array of numbers. */
    public <A> Memory<A> upload(A array) {
        return Allocations.holding(this, array);
    }

    /** Allocates pinned host memory, whose copies can overlap with other work. */
    public <A> Memory<A> allocatePinned(Class<A> arrayType, long length) {
        return allocatePinned(arrayType, length, Set.of());
    }

    /** Allocates pinned host memory with flags. */
    public <A> Memory<A> allocatePinned(Class<A> arrayType, long length, Set<HostAllocFlag> flags) {
        return Allocations.pinned(this, arrayType, length, flags);
    }

    /** Allocates memory that moves between the host and the devices as they use it. */
    public <A> ManagedMemory<A> allocateManaged(Class<A> arrayType, long length) {
        return Allocations.managed(this, arrayType, length);
    }

    /**
     * Compiles CUDA C++ for this device, and loads one kernel of it.
     *
     * @param name as C++ would name it, such as {@code add} or {@code math::add<float>}
     * @param options for NVRTC
     */
    public Kernel compile(String source, String name, String... options) {
        return ModuleLoading.compile(this, "kernel " + name, source, List.of(name), options)
                .onlyKernel(name);
    }

    /**
     * Compiles CUDA C++ for this device, and loads all of it.
     *
     * @param names the kernels and variables that are to be used, as C++ would name them. Instances of templates exist
     *     only if they are listed. Others are found anyway, but may cost the compiler a second reading
     * @param options for NVRTC
     */
    public CudaModule compileModule(String source, Collection<String> names, String... options) {
        return ModuleLoading.compile(this, "module", source, names, options);
    }

    /** Loads one kernel from PTX, by its name in C++ or its symbol. */
    public Kernel load(String ptx, String name) {
        return load(CStrings.bytesOf(ptx), name);
    }

    /** Loads one kernel from the content of a PTX, cubin or fatbin file, by its name in C++ or its symbol. */
    public Kernel load(byte[] image, String name) {
        return ModuleLoading.load(this, "kernel " + name, image).onlyKernel(name);
    }

    /** Loads PTX. */
    public CudaModule loadModule(String ptx) {
        return loadModule(CStrings.bytesOf(ptx));
    }

    /** Loads the content of a PTX, cubin or fatbin file. */
    public CudaModule loadModule(byte[] image) {
        return ModuleLoading.load(this, "module", image);
    }

    /** Does what {@code cudaMemcpy} does, on this device. */
    public void copy(Pointer target, Pointer source, long bytes, MemcpyKind kind) {
        MemoryCopies.between(context, target, source, bytes, kind);
    }

    /**
     * Borrows memory from legacy code. Closing the result does not free it.
     *
     * @throws IllegalArgumentException if CUDA does not know the address
     * @throws IndexOutOfBoundsException if its allocation does not hold that many elements
     */
    public <A> Memory<A> wrap(Pointer pointer, Class<A> arrayType, long length) {
        return LegacyWrappers.wrap(this, pointer, arrayType, length);
    }

    /** Borrows the memory at an address, as {@link #wrap(Pointer, Class, long)} does. */
    public <A> Memory<A> wrap(long address, Class<A> arrayType, long length) {
        return wrap(HandleLookup.found(new Pointer(), address), arrayType, length);
    }

    /**
     * Borrows managed memory, as {@link #wrap(Pointer, Class, long)} does.
     *
     * @throws IllegalArgumentException if it is not {@linkplain #isManaged managed}
     */
    public <A> ManagedMemory<A> wrapManaged(Pointer pointer, Class<A> arrayType, long length) {
        return LegacyWrappers.wrapManaged(this, pointer, arrayType, length);
    }

    /** Returns whether a pointer is to managed memory. */
    public boolean isManaged(Pointer pointer) {
        return LegacyWrappers.typeOf(context, pointer) == MemoryType.MANAGED;
    }

    /** Borrows a stream of this device from legacy code. Closing the result does not destroy it. */
    public CudaStream wrap(cudaStream_t stream) {
        return LegacyWrappers.wrapStream(context, stream);
    }

    /** Borrows a stream of the driver API. */
    public CudaStream wrap(CUstream stream) {
        return LegacyWrappers.wrapStream(context, stream);
    }

    /** Borrows an event of the runtime API. */
    public CudaEvent wrap(cudaEvent_t event) {
        return LegacyWrappers.wrapEvent(context, event);
    }

    /** Borrows an event of the driver API. */
    public CudaEvent wrap(CUevent event) {
        return LegacyWrappers.wrapEvent(context, event);
    }

    /** Borrows a module that was loaded in this device's context. */
    public CudaModule wrap(CUmodule module) {
        return ModuleLoading.borrow(this, module);
    }

    /** Borrows a kernel of such a module. */
    public Kernel wrap(CUfunction function) {
        return ModuleLoading.borrow(this, function);
    }

    /** Borrows the stream with this handle. */
    public CudaStream wrapStream(long address) {
        return wrap(PointerFields.withHandle(new cudaStream_t(), address));
    }

    /** Closes all that was made from it. What legacy code has on the same GPU stays. */
    @Override
    public void close() {
        context.resource().close();
    }

    @Override
    public String toString() {
        return "device " + ordinal();
    }

    DeviceContext context() {
        return context;
    }

    private static int attribute(int ordinal, DeviceAttribute attribute) {
        return intResult(
                "cudaDeviceGetAttribute",
                (runtime, value) -> runtime.cudaDeviceGetAttribute(value, attribute.value(), ordinal));
    }

    /** For the functions that need no context. */
    private static int intResult(String function, Statuses.Getter<RuntimeApi> getter) {
        try (Frame frame = Frame.open()) {
            return (int) Statuses.runtimeResult(frame, function, getter);
        }
    }
}

package jcuda.compat;

import java.lang.reflect.Array;
import java.util.Set;
import jcuda.Pointer;
import jcuda.compat.internal.api.LastExplanation;
import jcuda.compat.internal.api.RuntimeApi;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.errors.LikelyCauses;
import jcuda.compat.internal.facade.Capture;
import jcuda.compat.internal.facade.Region;
import jcuda.compat.internal.facade.Resource;
import jcuda.compat.internal.facade.Statuses;
import jcuda.compat.internal.facade.StreamHandle;
import jcuda.compat.internal.facade.StreamOrder;

/** Makes the memory that the facade owns. */
final class Allocations {

    @FunctionalInterface
    private interface Allocator {
        int allocate(RuntimeApi runtime, long result, long bytes);
    }

    private Allocations() {}

    static <A> Memory<A> onDevice(Device device, Class<A> arrayType, long length) {
        return allocate(
                device, Region.of(arrayType, MemoryType.DEVICE, 0, length), "cudaMalloc", RuntimeApi::cudaMalloc);
    }

    /** A capture would tie such memory to its graph's launches, so there it is the ordinary kind. */
    static <A> Memory<A> inOrderOf(CudaStream stream, Device device, Class<A> arrayType, long length) {
        StreamHandle handle = stream.handle();
        if (Capture.current() != null || device.attribute(DeviceAttribute.MEMORY_POOLS_SUPPORTED) == 0) {
            return onDevice(device, arrayType, length);
        }
        Region<A> shape = Region.of(arrayType, MemoryType.DEVICE, 0, length);
        long bytes = Math.max(shape.footprint().bytes(), 1);
        StreamOrder order = new StreamOrder(handle);
        Resource resource = device.context()
                .own(shape.toString(), Pointer.class, frame -> order.allocate(frame, bytes), order::free);
        resource.setOrder(order);
        return new Memory<>(device, shape.at(resource.value()), resource);
    }

    static <A> Memory<A> holding(Device device, A array) {
        @SuppressWarnings("unchecked") // Only arrays of numbers get further, and those have no subclasses.
        Class<A> arrayType = (Class<A>) array.getClass();
        Memory<A> memory = onDevice(device, arrayType, arrayType.isArray() ? Array.getLength(array) : 0);
        try {
            memory.copyFrom(array);
            return memory;
        } catch (RuntimeException | Error failure) {
            Resource.closeAfter(failure, memory::close);
            throw failure;
        }
    }

    static <A> Memory<A> pinned(Device device, Class<A> arrayType, long length, Set<HostAllocFlag> flags) {
        int mask = HostAllocFlag.toMask(flags);
        Allocator allocator = (runtime, result, bytes) -> runtime.cudaHostAlloc(result, bytes, mask);
        return allocate(device, Region.of(arrayType, MemoryType.HOST, 0, length), "cudaHostAlloc", allocator);
    }

    static <A> ManagedMemory<A> managed(Device device, Class<A> arrayType, long length) {
        Allocator allocator =
                (runtime, result, bytes) -> runtime.cudaMallocManaged(result, bytes, MemAttach.GLOBAL.value());
        Region<A> shape = Region.of(arrayType, MemoryType.MANAGED, 0, length);
        Resource resource = own(device, shape, "cudaMallocManaged", allocator);
        return new ManagedMemory<>(device, shape.at(resource.value()), resource);
    }

    private static <A> Memory<A> allocate(Device device, Region<A> shape, String function, Allocator allocator) {
        Resource resource = own(device, shape, function, allocator);
        return new Memory<>(device, shape.at(resource.value()), resource);
    }

    private static Resource own(Device device, Region<?> shape, String function, Allocator allocator) {
        // An empty one gets an address too, which some of the allocators would refuse it.
        long bytes = Math.max(shape.footprint().bytes(), 1);
        boolean pinned = shape.type() == MemoryType.HOST;
        Statuses.Getter<RuntimeApi> explained = (runtime, result) -> {
            int status = allocator.allocate(runtime, result, bytes);
            if (status != 0) {
                LastExplanation.suggest(() -> pinned
                        ? LikelyCauses.ofHostAllocation(status, bytes)
                        : LikelyCauses.ofAllocation(status, bytes));
            }
            return status;
        };
        return device.context()
                .own(
                        shape.toString(),
                        Pointer.class,
                        frame -> Statuses.runtimeResult(frame, function, explained),
                        address -> free(address, pinned));
    }

    private static void free(long address, boolean pinned) {
        if (pinned) {
            Statuses.runtime("cudaFreeHost", Backend.RUNTIME.get().cudaFreeHost(address));
        } else {
            Statuses.runtime("cudaFree", Backend.RUNTIME.get().cudaFree(address));
        }
    }
}

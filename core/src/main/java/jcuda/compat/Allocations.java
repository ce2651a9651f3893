package jcuda.compat;

import java.lang.reflect.Array;
import java.util.Set;
import jcuda.compat.internal.api.RuntimeApi;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.backend.Explanations;
import jcuda.compat.internal.facade.Calls;
import jcuda.compat.internal.facade.Lifetime;
import jcuda.compat.internal.marshal.Causes;

/** Makes the memory that the facade owns. */
final class Allocations {

    @FunctionalInterface
    private interface Allocator {
        int allocate(RuntimeApi runtime, long result, long bytes);
    }

    private Allocations() {}

    static <A> Memory<A> onDevice(Device device, Class<A> arrayType, long length) {
        Region<A> region = allocate(device, "cudaMalloc", arrayType, MemoryType.DEVICE, length, RuntimeApi::cudaMalloc);
        return new Memory<>(device, region, own(device, region));
    }

    static <A> Memory<A> holding(Device device, A array) {
        @SuppressWarnings("unchecked") // Only arrays of numbers get further, and those have no subclasses.
        Class<A> arrayType = (Class<A>) array.getClass();
        Memory<A> memory = onDevice(device, arrayType, arrayType.isArray() ? Array.getLength(array) : 0);
        try {
            memory.copyFrom(array);
            return memory;
        } catch (RuntimeException | Error failure) {
            Lifetime.closeAfter(failure, memory::close);
            throw failure;
        }
    }

    static <A> Memory<A> pinned(Device device, Class<A> arrayType, long length, Set<HostAllocFlag> flags) {
        int mask = HostAllocFlag.toMask(flags);
        Allocator allocator = (runtime, result, bytes) -> runtime.cudaHostAlloc(result, bytes, mask);
        Region<A> region = allocate(device, "cudaHostAlloc", arrayType, MemoryType.HOST, length, allocator);
        return new Memory<>(device, region, own(device, region));
    }

    static <A> ManagedMemory<A> managed(Device device, Class<A> arrayType, long length) {
        Allocator allocator =
                (runtime, result, bytes) -> runtime.cudaMallocManaged(result, bytes, MemAttach.GLOBAL.value());
        Region<A> region = allocate(device, "cudaMallocManaged", arrayType, MemoryType.MANAGED, length, allocator);
        return new ManagedMemory<>(device, region, own(device, region));
    }

    private static <A> Region<A> allocate(
            Device device, String function, Class<A> arrayType, MemoryType type, long length, Allocator allocator) {
        // An empty one gets an address too, which some of the allocators would refuse it.
        long bytes = Math.max(Region.bytesOf(arrayType, length), 1);
        long address = device.context().runtimeResult(function, (runtime, result) -> {
            int status = allocator.allocate(runtime, result, bytes);
            if (status != 0) {
                Explanations.suggest(() -> type == MemoryType.HOST
                        ? Causes.ofHostAllocation(status, bytes)
                        : Causes.ofAllocation(status, bytes));
            }
            return status;
        });
        return new Region<>(arrayType, type, address, length, null);
    }

    private static Lifetime own(Device device, Region<?> region) {
        return device.context().own(region.toString(), frame -> {
            if (region.type() == MemoryType.HOST) {
                Calls.runtime("cudaFreeHost", Backend.RUNTIME.get().cudaFreeHost(region.address()));
            } else {
                Calls.runtime("cudaFree", Backend.RUNTIME.get().cudaFree(region.address()));
            }
        });
    }
}

package io.github.jcudacompat.programs;

import java.util.function.Supplier;
import jcuda.NativePointerObject;
import jcuda.Pointer;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUevent;
import jcuda.driver.CUgraph;
import jcuda.driver.CUstream;
import jcuda.runtime.cudaEvent_t;
import jcuda.runtime.cudaStream_t;

/**
 * Ends a resource, makes another like it, and puts the new one into the old one's object. CUDA tends to give the same
 * value again, so nothing in that object changes, and yet it is live.
 */
final class ReusedValues {
    private ReusedValues() {}

    static void throughTable(Scope scope) {
        AddressTable table = AddressTable.any(scope);
        DeviceMemory first = DeviceMemory.plain(scope);
        CUdeviceptr old = end(first, CUdeviceptr.class);
        DeviceMemory second = DeviceAllocations.plain(scope, first.size());
        table.pass(new Pointer[] {second.at(0)}, new Pointer[] {old});
        second.aliases.adopt(old);
    }

    static void byReflection(Scope scope) {
        int flags = scope.choose.below(2);
        int size = Memory.drawSize(scope);
        switch (scope.choose.below(scope.has(Feature.GRAPHS) ? 6 : 5)) {
            case 0 -> refill(CUstream.class, () -> WorkStream.create(scope, flags));
            case 1 -> refill(cudaStream_t.class, () -> WorkStream.create(scope, flags));
            case 2 -> refill(CUevent.class, () -> Event.create(scope, flags));
            case 3 -> refill(cudaEvent_t.class, () -> Event.create(scope, flags));
            case 4 -> refill(CUdeviceptr.class, () -> DeviceAllocations.plain(scope, size));
            default -> refill(CUgraph.class, () -> Graph.create(scope));
        }
    }

    private static void refill(Class<? extends NativePointerObject> type, Supplier<Resource> create) {
        NativePointerObject old = end(create.get(), type);
        create.get().aliases.refill(old);
    }

    private static <T extends NativePointerObject> T end(Resource resource, Class<T> type) {
        T object = resource.aliases.as(type);
        resource.scope.release(resource);
        return resource.scope.spares.withdraw(object);
    }
}

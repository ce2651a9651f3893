package jcuda.compat.cpu.internal.kernel;

import static jcuda.driver.CUlimit.CU_LIMIT_MALLOC_HEAP_SIZE;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import jcuda.compat.cpu.internal.device.CpuContext;
import jcuda.compat.cpu.internal.memory.Allocation;
import jcuda.compat.cpu.internal.memory.Kind;
import jcuda.compat.ptx.internal.device.Heap;
import org.jspecify.annotations.Nullable;

/** The memory from which the kernels of each context {@code malloc}. It is made when the first of them runs. */
public final class KernelHeaps {
    /** A heap and its allocation, which the context owns. */
    record Made(Heap heap, Allocation allocation) {}

    private static final Map<CpuContext, Made> OF_CONTEXT = new ConcurrentHashMap<>();

    private KernelHeaps() {}

    /** From then on, its size cannot change. */
    public static boolean existsIn(CpuContext context) {
        return OF_CONTEXT.containsKey(context);
    }

    static @Nullable Made find(CpuContext context) {
        return OF_CONTEXT.get(context);
    }

    static void ensure(CpuContext context) {
        OF_CONTEXT.computeIfAbsent(context, KernelHeaps::make);
    }

    private static Made make(CpuContext context) {
        Allocation allocation =
                context.allocate(Kind.DEVICE, Math.max(context.limit(CU_LIMIT_MALLOC_HEAP_SIZE), 1), 0, 0);
        allocation.reserveFor("the kernels' heap");
        context.endings().add(() -> OF_CONTEXT.remove(context));
        return new Made(new Heap(new AllocationRegion(allocation)), allocation);
    }
}

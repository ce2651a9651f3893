package jcuda.compat.cpu.internal.kernel;

import static jcuda.driver.CUgraphNodeType.CU_GRAPH_NODE_TYPE_KERNEL;
import static jcuda.driver.CUkernelNodeAttrID.CU_KERNEL_NODE_ATTRIBUTE_COOPERATIVE;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Map;
import jcuda.compat.cpu.internal.device.Command;
import jcuda.compat.cpu.internal.device.CpuStream;
import jcuda.compat.cpu.internal.device.Work;
import jcuda.compat.cpu.internal.device.WorkKind;
import jcuda.compat.cpu.internal.dispatch.Status;
import jcuda.compat.cpu.internal.dispatch.StatusException;
import jcuda.compat.ptx.internal.Kernel;
import jcuda.compat.ptx.internal.device.Dimensions;

/**
 * A launch whose sizes have been checked, on a stream or in a graph.
 *
 * @param attributes those that have been set for its node, by {@code CUkernelNodeAttrID}
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record KernelLaunch(
        CpuFunction function,
        Dimensions grid,
        Dimensions block,
        int sharedBytes,
        byte[] parameters,
        Map<Integer, ByteBuffer> attributes)
        implements Command {
    /** The attributes of a cooperative launch. */
    static final Map<Integer, ByteBuffer> COOPERATIVE = Map.of(
            CU_KERNEL_NODE_ATTRIBUTE_COOPERATIVE,
            ByteBuffer.allocate(Integer.BYTES).order(ByteOrder.nativeOrder()).putInt(0, 1));

    KernelLaunch {
        Kernel kernel = function.kernel();
        kernel.whyUnsupported().ifPresent(why -> {
            throw Status.NOT_SUPPORTED.because(why);
        });
        requireWithin(
                "grid", grid, new Dimensions(Integer.MAX_VALUE, LaunchLimits.GRID_HEIGHT, LaunchLimits.GRID_HEIGHT));
        requireBlock(block);
        if (block.count() > function.maxThreads()) {
            throw Status.INVALID_VALUE.because(
                    "the block has " + block.count() + " threads, and the kernel takes " + function.maxThreads());
        }
        kernel.requiredBlock().filter(required -> !required.equals(block)).ifPresent(required -> {
            throw Status.INVALID_VALUE.because("the kernel requires blocks of " + textOf(required));
        });
        if (sharedBytes < 0 || sharedBytes > function.maxDynamicSharedBytes()) {
            throw Status.INVALID_VALUE.because("the launch asks for " + Integer.toUnsignedString(sharedBytes)
                    + " bytes of dynamic shared memory, and the kernel may have " + function.maxDynamicSharedBytes()
                    + ". cuFuncSetAttribute raises that");
        }
        if (isCooperative(attributes)) {
            long most = (long) function.residentBlocks((int) block.count(), sharedBytes)
                    * LaunchLimits.COOPERATING_PROCESSORS;
            if (grid.count() > most) {
                throw Status.COOPERATIVE_TOO_LARGE.because("at most " + most + " such blocks can run together");
            }
        }
    }

    static void requireBlock(Dimensions block) {
        int threads = LaunchLimits.BLOCK_THREADS;
        requireWithin("block", block, new Dimensions(threads, threads, LaunchLimits.BLOCK_DEPTH));
    }

    @Override
    public int nodeType() {
        return CU_GRAPH_NODE_TYPE_KERNEL;
    }

    @Override
    public void enqueueOn(CpuStream stream) {
        StatusException.require(!function.module().hasEnded(), "the kernel's module has been unloaded");
        try (Work work = new Work(stream)) {
            work.submit(kindOfWork(), () -> KernelRun.run(this, stream.context()));
        }
    }

    @Override
    public boolean canBecome(Command other) {
        return !(other instanceof KernelLaunch launch)
                || launch.function.module().context() == function.module().context();
    }

    boolean isCooperative() {
        return isCooperative(attributes);
    }

    KernelLaunch withAttributes(Map<Integer, ByteBuffer> others) {
        return new KernelLaunch(function, grid, block, sharedBytes, parameters, Map.copyOf(others));
    }

    private WorkKind kindOfWork() {
        try {
            return function.kernel().mayWait() ? WorkKind.WAIT : WorkKind.COMPUTATION;
        } catch (RuntimeException | StackOverflowError compilerFailure) {
            // The run meets it again, and makes it the context's fault.
            return WorkKind.COMPUTATION;
        }
    }

    private static boolean isCooperative(Map<Integer, ByteBuffer> attributes) {
        ByteBuffer value = attributes.get(CU_KERNEL_NODE_ATTRIBUTE_COOPERATIVE);
        return value != null && value.getInt(0) != 0;
    }

    private static void requireWithin(String name, Dimensions size, Dimensions most) {
        if (Math.min(size.x(), Math.min(size.y(), size.z())) < 1
                || size.x() > most.x()
                || size.y() > most.y()
                || size.z() > most.z()) {
            throw Status.INVALID_VALUE.because(
                    "the " + name + " is " + textOf(size) + ", and must be from 1 x 1 x 1 to " + textOf(most));
        }
    }

    private static String textOf(Dimensions size) {
        return size.x() + " x " + size.y() + " x " + size.z();
    }
}

package jcuda.compat.cpu.internal.kernel;

import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.driver.CUgraphNodeType.CU_GRAPH_NODE_TYPE_KERNEL;
import static jcuda.driver.CUkernelNodeAttrID.CU_KERNEL_NODE_ATTRIBUTE_ACCESS_POLICY_WINDOW;
import static jcuda.driver.CUkernelNodeAttrID.CU_KERNEL_NODE_ATTRIBUTE_COOPERATIVE;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jcuda.compat.cpu.internal.device.GraphNode;
import jcuda.compat.cpu.internal.dispatch.Implements;
import jcuda.compat.cpu.internal.dispatch.Status;
import jcuda.compat.cpu.internal.graph.ExecutableFunctions;
import jcuda.compat.cpu.internal.graph.GraphFunctions;
import jcuda.compat.cpu.internal.memory.Host;
import jcuda.compat.cpu.internal.memory.OwnedMemory;
import jcuda.compat.internal.api.DriverLayouts.CUDA_KERNEL_NODE_PARAMS;
import jcuda.compat.internal.api.DriverLayouts.CUaccessPolicyWindow;
import jcuda.compat.ptx.internal.Kernel;
import jcuda.compat.ptx.internal.device.Dimensions;

/** The nodes of graphs that launch a kernel. */
public final class KernelNodes {
    private KernelNodes() {}

    @Implements("cuGraphAddKernelNode")
    static void add(long node, long graph, long dependencies, long count, long launch) {
        GraphFunctions.add(node, graph, dependencies, count, launchAt(launch, Map.of()));
    }

    @Implements("cuGraphKernelNodeGetParams")
    static void describe(long node, long result) {
        KernelLaunch launch = launchOf(node);
        memory().zero(Host.checked("the result", result, CUDA_KERNEL_NODE_PARAMS.BYTES), CUDA_KERNEL_NODE_PARAMS.BYTES);
        memory().putLong(
                        result + CUDA_KERNEL_NODE_PARAMS.func, launch.function().handle());
        put(result + CUDA_KERNEL_NODE_PARAMS.gridDimX, launch.grid());
        put(result + CUDA_KERNEL_NODE_PARAMS.blockDimX, launch.block());
        memory().putInt(result + CUDA_KERNEL_NODE_PARAMS.sharedMemBytes, launch.sharedBytes());
        memory().putLong(result + CUDA_KERNEL_NODE_PARAMS.kernelParams, tableOf(launch));
    }

    @Implements("cuGraphKernelNodeSetParams")
    static void set(long node, long launch) {
        GraphNode.HANDLES.get(node).setCommand(launchAt(launch, launchOf(node).attributes()));
    }

    @Implements("cuGraphExecKernelNodeSetParams")
    static void set(long executable, long node, long launch) {
        ExecutableFunctions.set(
                executable, node, launchAt(launch, launchOf(node).attributes()));
    }

    @Implements("cuGraphKernelNodeGetAttribute")
    static void attribute(long node, int attribute, long value) {
        ByteBuffer result = valueAt(value, attribute);
        result.put(launchOf(node)
                .attributes()
                .getOrDefault(attribute, ByteBuffer.allocate(result.limit()))
                .duplicate());
    }

    @Implements("cuGraphKernelNodeSetAttribute")
    static void setAttribute(long node, int attribute, long value) {
        ByteBuffer given = valueAt(value, attribute);
        Map<Integer, ByteBuffer> attributes = new HashMap<>(launchOf(node).attributes());
        attributes.put(attribute, ByteBuffer.allocate(given.limit()).put(given).flip());
        GraphNode.HANDLES.get(node).setCommand(launchOf(node).withAttributes(attributes));
    }

    @Implements("cuGraphKernelNodeCopyAttributes")
    static void copyAttributes(long target, long source) {
        GraphNode.HANDLES
                .get(target)
                .setCommand(launchOf(target).withAttributes(launchOf(source).attributes()));
    }

    private static KernelLaunch launchOf(long handle) {
        GraphNode node = GraphNode.HANDLES.get(handle);
        if (node.command().nodeType() == CU_GRAPH_NODE_TYPE_KERNEL && !(node.command() instanceof KernelLaunch)) {
            throw Status.NOT_SUPPORTED.because("the node is the captured call of a library, which has no kernel here");
        }
        return node.command(KernelLaunch.class);
    }

    private static KernelLaunch launchAt(long launch, Map<Integer, ByteBuffer> attributes) {
        Host.checked("the parameters", launch, CUDA_KERNEL_NODE_PARAMS.BYTES);
        CpuFunction function = CpuFunction.of(memory().getLong(launch + CUDA_KERNEL_NODE_PARAMS.func));
        return new KernelLaunch(
                function,
                dimensionsAt(launch + CUDA_KERNEL_NODE_PARAMS.gridDimX),
                dimensionsAt(launch + CUDA_KERNEL_NODE_PARAMS.blockDimX),
                memory().getInt(launch + CUDA_KERNEL_NODE_PARAMS.sharedMemBytes),
                ParameterBytes.of(
                        function.kernel(),
                        memory().getLong(launch + CUDA_KERNEL_NODE_PARAMS.kernelParams),
                        memory().getLong(launch + CUDA_KERNEL_NODE_PARAMS.extra)),
                attributes);
    }

    /** The addresses of the parameters, followed by their values. It lasts for as long as the node has this launch. */
    private static long tableOf(KernelLaunch launch) {
        List<Kernel.Parameter> parameters = launch.function().kernel().parameters();
        if (parameters.isEmpty()) {
            return 0;
        }
        long tableBytes = (long) parameters.size() * Long.BYTES;
        long table = memory().allocate(tableBytes + launch.parameters().length);
        OwnedMemory.freeWith(launch, List.of(table));
        memory().view(table + tableBytes, launch.parameters().length).put(launch.parameters());
        for (int i = 0; i < parameters.size(); i++) {
            memory().putLong(
                            table + (long) i * Long.BYTES,
                            table + tableBytes + parameters.get(i).offset());
        }
        return table;
    }

    private static Dimensions dimensionsAt(long x) {
        return new Dimensions(
                memory().getInt(x), memory().getInt(x + Integer.BYTES), memory().getInt(x + 2L * Integer.BYTES));
    }

    private static void put(long x, Dimensions size) {
        memory().view(x, 3 * Integer.BYTES).putInt(size.x()).putInt(size.y()).putInt(size.z());
    }

    private static ByteBuffer valueAt(long address, int attribute) {
        int bytes = switch (attribute) {
            case CU_KERNEL_NODE_ATTRIBUTE_ACCESS_POLICY_WINDOW -> CUaccessPolicyWindow.BYTES;
            case CU_KERNEL_NODE_ATTRIBUTE_COOPERATIVE -> Integer.BYTES;
            default -> throw Status.INVALID_VALUE.because("the CPU back end has no node attribute " + attribute);
        };
        return memory().view(Host.checked("the value", address, bytes), bytes);
    }
}

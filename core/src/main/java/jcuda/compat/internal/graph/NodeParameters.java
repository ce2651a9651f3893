package jcuda.compat.internal.graph;

import static jcuda.compat.internal.link.Linkers.memory;

import java.util.function.IntConsumer;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.api.DriverLayouts.CUDA_KERNEL_NODE_PARAMS;
import jcuda.compat.internal.api.DriverLayouts.CUDA_MEMCPY3D;
import jcuda.compat.internal.api.DriverLayouts.CUDA_MEMSET_NODE_PARAMS;
import jcuda.compat.internal.api.DriverLayouts.HostNode;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.backend.Queries;
import jcuda.compat.internal.callback.Callbacks;
import jcuda.compat.internal.lifetime.NativeObject;
import jcuda.compat.internal.lifetime.ObjectKind;
import jcuda.compat.internal.link.Frame;
import jcuda.driver.CUgraphNodeType;
import jcuda.driver.CUmemorytype;
import jcuda.driver.CUpointer_attribute;
import org.jspecify.annotations.Nullable;

/** Finds what a node refers to, in the C struct of its parameters. */
public final class NodeParameters {
    private NodeParameters() {}

    public static NodeReferences ofKernel(long struct) {
        return NodeReferences.to(functionIn(struct));
    }

    /** A fill goes by its address alone, so its memory may be freed and allocated again. */
    public static NodeReferences ofFill(long struct) {
        NativeObject allocation = allocationAt(memory().getLong(struct + CUDA_MEMSET_NODE_PARAMS.dst));
        return NodeReferences.to(allocation == null ? null : allocation.context());
    }

    public static NodeReferences ofCopy(long struct) {
        return NodeReferences.to(
                endOfCopy(
                        struct + CUDA_MEMCPY3D.srcMemoryType,
                        struct + CUDA_MEMCPY3D.srcHost,
                        struct + CUDA_MEMCPY3D.srcDevice,
                        struct + CUDA_MEMCPY3D.srcArray),
                endOfCopy(
                        struct + CUDA_MEMCPY3D.dstMemoryType,
                        struct + CUDA_MEMCPY3D.dstHost,
                        struct + CUDA_MEMCPY3D.dstDevice,
                        struct + CUDA_MEMCPY3D.dstArray));
    }

    public static NodeReferences ofEvent(long event) {
        return NodeReferences.to(ObjectKind.EVENT.findLive(event));
    }

    /** The action of a host node, or null if the node calls native code. */
    public static @Nullable IntConsumer actionIn(long struct) {
        long function = memory().getLong(struct + HostNode.fn);
        return function != 0 && function == Callbacks.hostFunction()
                ? Callbacks.actionOf(memory().getLong(struct + HostNode.userData))
                : null;
    }

    /**
     * Asks CUDA about a node that we did not see added.
     *
     * @param context stands in for the module of a kernel that we do not know, such as one of cuBLAS's
     */
    static NodeReferences ofNode(long node, int type, @Nullable NativeObject context) {
        DriverApi driver = Backend.DRIVER.get();
        try (Frame frame = Frame.open()) {
            // The largest of the structs. A getter that fails leaves it zero, which refers to nothing.
            long struct = frame.zeroed(CUDA_MEMCPY3D.BYTES);
            switch (type) {
                case CUgraphNodeType.CU_GRAPH_NODE_TYPE_KERNEL -> {
                    driver.cuGraphKernelNodeGetParams_v2(node, struct);
                    NativeObject function = functionIn(struct);
                    return NodeReferences.to(function != null ? function : context);
                }
                case CUgraphNodeType.CU_GRAPH_NODE_TYPE_MEMCPY -> {
                    driver.cuGraphMemcpyNodeGetParams(node, struct);
                    return ofCopy(struct);
                }
                case CUgraphNodeType.CU_GRAPH_NODE_TYPE_MEMSET -> {
                    driver.cuGraphMemsetNodeGetParams(node, struct);
                    return ofFill(struct);
                }
                case CUgraphNodeType.CU_GRAPH_NODE_TYPE_HOST -> {
                    driver.cuGraphHostNodeGetParams(node, struct);
                    IntConsumer action = actionIn(struct);
                    return action == null ? NodeReferences.NONE : NodeReferences.toHostFunction(action);
                }
                case CUgraphNodeType.CU_GRAPH_NODE_TYPE_EVENT_RECORD -> {
                    driver.cuGraphEventRecordNodeGetEvent(node, struct);
                    return ofEvent(memory().getLong(struct));
                }
                case CUgraphNodeType.CU_GRAPH_NODE_TYPE_WAIT_EVENT -> {
                    driver.cuGraphEventWaitNodeGetEvent(node, struct);
                    return ofEvent(memory().getLong(struct));
                }
                default -> {
                    return NodeReferences.NONE;
                }
            }
        }
    }

    private static @Nullable NativeObject functionIn(long struct) {
        return ObjectKind.FUNCTION.findLive(memory().getLong(struct + CUDA_KERNEL_NODE_PARAMS.func));
    }

    private static @Nullable NativeObject endOfCopy(long typeAt, long hostAt, long deviceAt, long arrayAt) {
        return switch (memory().getInt(typeAt)) {
            case CUmemorytype.CU_MEMORYTYPE_ARRAY -> ObjectKind.ARRAY.findLive(memory().getLong(arrayAt));
            case CUmemorytype.CU_MEMORYTYPE_HOST -> allocationAt(memory().getLong(hostAt));
            default -> allocationAt(memory().getLong(deviceAt));
        };
    }

    /** Leaves out the memory of pools and graphs, which no context owns. Its addresses outlast a free. */
    private static @Nullable NativeObject allocationAt(long address) {
        NativeObject allocation = ObjectKind.MEMORY.findLive(address);
        if (allocation == null && address != 0) {
            allocation = ObjectKind.MEMORY.findLive(
                    Queries.attributeOf(address, CUpointer_attribute.CU_POINTER_ATTRIBUTE_RANGE_START_ADDR));
        }
        return allocation == null || allocation.context() == null ? null : allocation;
    }
}

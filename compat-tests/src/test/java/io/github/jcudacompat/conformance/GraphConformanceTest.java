package io.github.jcudacompat.conformance;

import static io.github.jcudacompat.kit.conformance.Results.failureOf;
import static io.github.jcudacompat.kit.conformance.Results.filled;
import static io.github.jcudacompat.kit.conformance.Results.floatOf;
import static io.github.jcudacompat.kit.conformance.Results.intOf;
import static io.github.jcudacompat.kit.conformance.Results.longOf;
import static jcuda.driver.CUaccessProperty.CU_ACCESS_PROPERTY_PERSISTING;
import static jcuda.driver.CUaccessProperty.CU_ACCESS_PROPERTY_STREAMING;
import static jcuda.driver.CUevent_flags.CU_EVENT_DEFAULT;
import static jcuda.driver.CUgraphExecUpdateResult.CU_GRAPH_EXEC_UPDATE_ERROR_NODE_TYPE_CHANGED;
import static jcuda.driver.CUgraphExecUpdateResult.CU_GRAPH_EXEC_UPDATE_SUCCESS;
import static jcuda.driver.CUgraphNodeType.CU_GRAPH_NODE_TYPE_GRAPH;
import static jcuda.driver.CUkernelNodeAttrID.CU_KERNEL_NODE_ATTRIBUTE_ACCESS_POLICY_WINDOW;
import static jcuda.driver.CUkernelNodeAttrID.CU_KERNEL_NODE_ATTRIBUTE_COOPERATIVE;
import static jcuda.driver.CUmemorytype.CU_MEMORYTYPE_DEVICE;
import static jcuda.driver.CUmemorytype.CU_MEMORYTYPE_HOST;
import static jcuda.driver.CUresult.CUDA_SUCCESS;
import static jcuda.driver.CUstreamCaptureMode.CU_STREAM_CAPTURE_MODE_GLOBAL;
import static jcuda.driver.CUstreamCaptureMode.CU_STREAM_CAPTURE_MODE_RELAXED;
import static jcuda.driver.CUstreamCaptureStatus.CU_STREAM_CAPTURE_STATUS_ACTIVE;
import static jcuda.driver.JCudaDriver.cuEventElapsedTime;
import static jcuda.driver.JCudaDriver.cuEventRecord;
import static jcuda.driver.JCudaDriver.cuGraphAddChildGraphNode;
import static jcuda.driver.JCudaDriver.cuGraphAddDependencies;
import static jcuda.driver.JCudaDriver.cuGraphAddEmptyNode;
import static jcuda.driver.JCudaDriver.cuGraphAddEventRecordNode;
import static jcuda.driver.JCudaDriver.cuGraphAddEventWaitNode;
import static jcuda.driver.JCudaDriver.cuGraphAddMemcpyNode;
import static jcuda.driver.JCudaDriver.cuGraphAddMemsetNode;
import static jcuda.driver.JCudaDriver.cuGraphChildGraphNodeGetGraph;
import static jcuda.driver.JCudaDriver.cuGraphClone;
import static jcuda.driver.JCudaDriver.cuGraphCreate;
import static jcuda.driver.JCudaDriver.cuGraphDestroyNode;
import static jcuda.driver.JCudaDriver.cuGraphEventRecordNodeGetEvent;
import static jcuda.driver.JCudaDriver.cuGraphEventRecordNodeSetEvent;
import static jcuda.driver.JCudaDriver.cuGraphEventWaitNodeGetEvent;
import static jcuda.driver.JCudaDriver.cuGraphEventWaitNodeSetEvent;
import static jcuda.driver.JCudaDriver.cuGraphExecChildGraphNodeSetParams;
import static jcuda.driver.JCudaDriver.cuGraphExecEventRecordNodeSetEvent;
import static jcuda.driver.JCudaDriver.cuGraphExecEventWaitNodeSetEvent;
import static jcuda.driver.JCudaDriver.cuGraphExecKernelNodeSetParams;
import static jcuda.driver.JCudaDriver.cuGraphExecMemcpyNodeSetParams;
import static jcuda.driver.JCudaDriver.cuGraphExecMemsetNodeSetParams;
import static jcuda.driver.JCudaDriver.cuGraphExecUpdate;
import static jcuda.driver.JCudaDriver.cuGraphGetEdges;
import static jcuda.driver.JCudaDriver.cuGraphGetNodes;
import static jcuda.driver.JCudaDriver.cuGraphGetRootNodes;
import static jcuda.driver.JCudaDriver.cuGraphInstantiate;
import static jcuda.driver.JCudaDriver.cuGraphKernelNodeCopyAttributes;
import static jcuda.driver.JCudaDriver.cuGraphKernelNodeGetAttribute;
import static jcuda.driver.JCudaDriver.cuGraphKernelNodeGetParams;
import static jcuda.driver.JCudaDriver.cuGraphKernelNodeSetAttribute;
import static jcuda.driver.JCudaDriver.cuGraphKernelNodeSetParams;
import static jcuda.driver.JCudaDriver.cuGraphMemcpyNodeGetParams;
import static jcuda.driver.JCudaDriver.cuGraphMemcpyNodeSetParams;
import static jcuda.driver.JCudaDriver.cuGraphMemsetNodeGetParams;
import static jcuda.driver.JCudaDriver.cuGraphMemsetNodeSetParams;
import static jcuda.driver.JCudaDriver.cuGraphNodeFindInClone;
import static jcuda.driver.JCudaDriver.cuGraphNodeGetDependencies;
import static jcuda.driver.JCudaDriver.cuGraphNodeGetDependentNodes;
import static jcuda.driver.JCudaDriver.cuGraphNodeGetType;
import static jcuda.driver.JCudaDriver.cuGraphRemoveDependencies;
import static jcuda.driver.JCudaDriver.cuGraphUpload;
import static jcuda.driver.JCudaDriver.cuLaunchKernel;
import static jcuda.driver.JCudaDriver.cuMemcpyHtoDAsync;
import static jcuda.driver.JCudaDriver.cuStreamBeginCapture;
import static jcuda.driver.JCudaDriver.cuStreamEndCapture;
import static jcuda.driver.JCudaDriver.cuStreamGetCaptureInfo;
import static jcuda.driver.JCudaDriver.cuStreamIsCapturing;
import static jcuda.driver.JCudaDriver.cuThreadExchangeStreamCaptureMode;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.jcudacompat.kit.conformance.Conformance;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import jcuda.Pointer;
import jcuda.Sizeof;
import jcuda.driver.CUDA_KERNEL_NODE_PARAMS;
import jcuda.driver.CUDA_MEMCPY3D;
import jcuda.driver.CUDA_MEMSET_NODE_PARAMS;
import jcuda.driver.CUaccessPolicyWindow;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUevent;
import jcuda.driver.CUgraph;
import jcuda.driver.CUgraphExec;
import jcuda.driver.CUgraphNode;
import jcuda.driver.CUkernelNodeAttrValue;
import jcuda.driver.JCudaDriver;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Conformance
@SuppressWarnings("deprecation")
class GraphConformanceTest extends GraphBuilding {

    @Test
    void launchesRunEachTimeWithTheValuesThatTheyWereGiven() {
        CUgraphNode first = addKernel(graph, 1);
        addKernel(graph, 10, node(blank -> cuGraphAddEmptyNode(blank, graph, new CUgraphNode[] {first}, 1)));
        CUgraphExec executable = executable(graph);
        cuGraphUpload(executable, stream);

        assertEquals(List.of(11, 22), List.of(run(executable), run(executable)));
        cuGraphExecKernelNodeSetParams(executable, first, adding(100));
        assertEquals(132, run(executable));
        cuGraphKernelNodeSetParams(first, adding(1000));
        assertEquals(1142, run(executable(graph)));
    }

    @Test
    @Tag(Conformance.CORRECTED)
    void launchThatIsReadBackCanBeSetAgain() {
        CUgraphNode first = addKernel(graph, 5);
        CUgraphNode second = addKernel(graph, 100, first);
        CUDA_KERNEL_NODE_PARAMS own = adding(7);
        Pointer ownTable = own.kernelParams;

        cuGraphKernelNodeSetParams(
                second, filled(new CUDA_KERNEL_NODE_PARAMS(), blank -> cuGraphKernelNodeGetParams(first, blank)));
        cuGraphKernelNodeGetParams(first, own);

        assertEquals(10, run(executable(graph)));
        assertSame(ownTable, own.kernelParams);
    }

    @Test
    @Tag(Conformance.CORRECTED)
    void launchHasAttributes() {
        CUgraphNode first = addKernel(graph, 1);
        CUgraphNode second = addKernel(graph, 1);
        CUaccessPolicyWindow window =
                new CUaccessPolicyWindow(data, 4096, 0.5f, CU_ACCESS_PROPERTY_PERSISTING, CU_ACCESS_PROPERTY_STREAMING);
        CUkernelNodeAttrValue value = new CUkernelNodeAttrValue(window, 1);
        CUkernelNodeAttrValue back = new CUkernelNodeAttrValue();

        for (int attribute :
                new int[] {CU_KERNEL_NODE_ATTRIBUTE_ACCESS_POLICY_WINDOW, CU_KERNEL_NODE_ATTRIBUTE_COOPERATIVE}) {
            cuGraphKernelNodeSetAttribute(first, attribute, value);
            cuGraphKernelNodeGetAttribute(first, attribute, back);
        }

        assertEquals(value.toString().replace("CUdeviceptr", "Pointer"), back.toString());
        assertEquals(CUDA_SUCCESS, cuGraphKernelNodeCopyAttributes(second, addKernel(graph, 1)));
    }

    @Test
    @Tag(Conformance.CORRECTED)
    void fillingIsChangedAndRespectsTheOffset() {
        CUdeviceptr memory = zeroed(8);
        CUgraphNode node = node(
                blank -> cuGraphAddMemsetNode(blank, graph, null, 0, filling(memory.withByteOffset(4), 1), context));

        cuGraphMemsetNodeSetParams(node, filling(memory.withByteOffset(4), 2));
        CUgraphExec executable = executable(graph);
        run(executable);
        cuGraphExecMemsetNodeSetParams(executable, node, filling(data, 3), context);

        assertArrayEquals(new int[] {0, 2}, ints(memory, 2));
        assertEquals(3, run(executable));
        assertEquals(2, filled(new CUDA_MEMSET_NODE_PARAMS(), blank -> cuGraphMemsetNodeGetParams(node, blank)).value);
    }

    @Test
    void copyReadsHostMemoryAtEachLaunch() {
        Pointer first = pinned(4);
        ByteBuffer second =
                ByteBuffer.allocateDirect(4).order(ByteOrder.nativeOrder()).putInt(0, 3);
        CUgraphNode node = node(blank -> cuGraphAddMemcpyNode(blank, graph, null, 0, uploading(pinned(4)), context));
        cuGraphMemcpyNodeSetParams(node, uploading(first));
        CUgraphExec executable = executable(graph);

        for (int value = 1; value <= 2; value++) {
            first.getByteBuffer().putInt(value);
            assertEquals(value, run(executable));
        }
        Pointer third = pinned(4);
        third.getByteBuffer().putInt(4);
        cuGraphExecMemcpyNodeSetParams(executable, node, uploading(third), context);
        assertEquals(4, run(executable));
        cuGraphMemcpyNodeSetParams(node, uploading(Pointer.to(second)));
        assertEquals(3, run(executable(graph)));
        assertEquals(4, filled(new CUDA_MEMCPY3D(), blank -> cuGraphMemcpyNodeGetParams(node, blank)).WidthInBytes);
        Reference.reachabilityFence(second);
    }

    @Test
    @Tag(Conformance.CORRECTED)
    void structureIsListedAndChanged() {
        CUgraphNode first = addKernel(graph, 1);
        CUgraphNode second = addKernel(graph, 10);
        CUgraphNode third = addKernel(graph, 100, second);
        CUgraphNode[] ends = new CUgraphNode[1];
        cuGraphAddDependencies(graph, new CUgraphNode[] {first}, new CUgraphNode[] {second}, 1);
        cuGraphRemoveDependencies(graph, new CUgraphNode[] {second}, new CUgraphNode[] {third}, 1);

        assertEquals(Set.of(first, second, third), listed((nodes, count) -> cuGraphGetNodes(graph, nodes, count)));
        assertEquals(Set.of(first, third), listed((nodes, count) -> cuGraphGetRootNodes(graph, nodes, count)));
        assertEquals(Set.of(first), listed((nodes, count) -> cuGraphNodeGetDependencies(second, nodes, count)));
        assertEquals(Set.of(second), listed((nodes, count) -> cuGraphNodeGetDependentNodes(first, nodes, count)));
        assertEquals(
                Set.of(first),
                listed((nodes, count) -> cuGraphGetEdges(graph, nodes, nodes == null ? null : ends, count)));
        assertEquals(second, ends[0]);
        assertEquals(Set.of(), listed((nodes, count) -> cuGraphNodeGetDependencies(first, nodes, count)));
    }

    @Test
    void cloneIsIndependent() {
        CUgraphNode dropped = addKernel(graph, 10, addKernel(graph, 1));
        CUgraph clone = graph(blank -> cuGraphClone(blank, graph));

        cuGraphDestroyNode(node(blank -> cuGraphNodeFindInClone(blank, dropped, clone)));

        assertEquals(List.of(1, 12), List.of(run(executable(clone)), run(executable(graph))));
    }

    @Test
    void childRunsAndIsReplaced() {
        CUgraph parent = graph(blank -> cuGraphCreate(blank, 0));
        CUgraph replacement = graph(blank -> cuGraphCreate(blank, 0));
        addKernel(graph, 1);
        addKernel(replacement, 1000);
        CUgraphNode child = node(blank -> cuGraphAddChildGraphNode(blank, parent, null, 0, graph));
        CUgraph inner = filled(new CUgraph(), blank -> cuGraphChildGraphNodeGetGraph(child, blank));
        CUgraphExec executable = executable(parent);

        assertEquals(CU_GRAPH_NODE_TYPE_GRAPH, intOf(type -> cuGraphNodeGetType(child, type)));
        assertEquals(1, longOf(count -> cuGraphGetNodes(inner, null, count)));
        assertEquals(1, run(executable));
        cuGraphExecChildGraphNodeSetParams(executable, child, replacement);
        assertEquals(1001, run(executable));
    }

    @Test
    void eventsOfNodesAreChanged() {
        List<CUevent> events =
                Stream.generate(() -> event(CU_EVENT_DEFAULT)).limit(4).toList();
        CUgraphNode wait = node(blank -> cuGraphAddEventWaitNode(blank, graph, null, 0, events.get(0)));
        CUgraphNode record =
                node(blank -> cuGraphAddEventRecordNode(blank, graph, new CUgraphNode[] {wait}, 1, events.get(1)));

        cuGraphEventWaitNodeSetEvent(wait, events.get(1));
        cuGraphEventRecordNodeSetEvent(record, events.get(0));
        CUgraphExec executable = executable(graph);
        cuGraphExecEventWaitNodeSetEvent(executable, wait, events.get(2));
        cuGraphExecEventRecordNodeSetEvent(executable, record, events.get(3));
        cuEventRecord(events.get(2), stream);
        run(executable);

        assertEquals(events.get(1), filled(new CUevent(), event -> cuGraphEventWaitNodeGetEvent(wait, event)));
        assertEquals(events.get(0), filled(new CUevent(), event -> cuGraphEventRecordNodeGetEvent(record, event)));
        assertTrue(floatOf(milliseconds -> cuEventElapsedTime(milliseconds, events.get(2), events.get(3))) >= 0);
    }

    @Test
    void capturedWorkRunsOnlyWhenLaunched() {
        int[] mode = {CU_STREAM_CAPTURE_MODE_RELAXED};
        cuThreadExchangeStreamCaptureMode(mode);
        cuThreadExchangeStreamCaptureMode(mode);

        cuStreamBeginCapture(stream, CU_STREAM_CAPTURE_MODE_GLOBAL);
        cuLaunchKernel(adding(0).func, 1, 1, 1, 1, 1, 1, 0, stream, adding(4).kernelParams, null);
        int during = intOf(status -> cuStreamIsCapturing(stream, status));
        CUgraph captured = graph(blank -> cuStreamEndCapture(stream, blank));

        assertEquals(
                List.of(CU_STREAM_CAPTURE_MODE_RELAXED, CU_STREAM_CAPTURE_STATUS_ACTIVE), List.of(mode[0], during));
        assertEquals(4, run(executable(captured)));
    }

    @Test
    @Tag(Conformance.CORRECTED)
    void captureHasANumberAndRefusesTables() {
        int[] status = {0};

        cuStreamBeginCapture(stream, CU_STREAM_CAPTURE_MODE_GLOBAL);
        long number = longOf(id -> cuStreamGetCaptureInfo(stream, status, id));
        assertThrows(IllegalArgumentException.class, () -> cuMemcpyHtoDAsync(data, Pointer.to(data), 4, stream));
        graph(blank -> cuStreamEndCapture(stream, blank));

        assertEquals(CU_STREAM_CAPTURE_STATUS_ACTIVE, status[0]);
        assertTrue(number > 0);
    }

    @Test
    @Tag(Conformance.CORRECTED)
    void executableIsUpdatedOrSaysWhyNot() {
        addKernel(graph, 1);
        CUgraphExec executable = owned(
                new CUgraphExec(),
                blank -> cuGraphInstantiate(blank, graph, new CUgraphNode(), new byte[64], 64),
                JCudaDriver::cuGraphExecDestroy);
        CUgraph alike = graph(blank -> cuGraphCreate(blank, 0));
        CUgraph unlike = graph(blank -> cuGraphCreate(blank, 0));
        addKernel(alike, 20);
        CUgraphNode otherKind = node(blank -> cuGraphAddMemsetNode(blank, unlike, null, 0, filling(data, 1), context));
        CUgraphNode culprit = new CUgraphNode();
        int[] why = {0};

        assertEquals(
                CU_GRAPH_EXEC_UPDATE_SUCCESS, intOf(result -> cuGraphExecUpdate(executable, alike, culprit, result)));
        assertEquals(20, run(executable));
        failureOf(() -> cuGraphExecUpdate(executable, unlike, culprit, why));
        assertEquals(List.of(CU_GRAPH_EXEC_UPDATE_ERROR_NODE_TYPE_CHANGED, otherKind), List.of(why[0], culprit));
    }

    private static Set<CUgraphNode> listed(BiConsumer<CUgraphNode[], long[]> list) {
        long[] count = filled(new long[1], blank -> list.accept(null, blank));
        return Set.of(filled(new CUgraphNode[(int) count[0]], nodes -> list.accept(nodes, count)));
    }

    private static CUDA_MEMSET_NODE_PARAMS filling(CUdeviceptr target, int value) {
        CUDA_MEMSET_NODE_PARAMS filling = new CUDA_MEMSET_NODE_PARAMS();
        filling.dst = target;
        filling.value = value;
        filling.elementSize = Sizeof.INT;
        filling.width = 1;
        filling.height = 1;
        return filling;
    }

    private CUDA_MEMCPY3D uploading(Pointer host) {
        CUDA_MEMCPY3D copy = new CUDA_MEMCPY3D();
        copy.srcMemoryType = CU_MEMORYTYPE_HOST;
        copy.srcHost = host;
        copy.dstMemoryType = CU_MEMORYTYPE_DEVICE;
        copy.dstDevice = data;
        copy.WidthInBytes = Sizeof.INT;
        copy.Height = 1;
        copy.Depth = 1;
        return copy;
    }
}

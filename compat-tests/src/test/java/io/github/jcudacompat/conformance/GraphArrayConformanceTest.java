package io.github.jcudacompat.conformance;

import static io.github.jcudacompat.kit.conformance.Results.filled;
import static io.github.jcudacompat.kit.conformance.Results.intOf;
import static jcuda.driver.CUmemorytype.CU_MEMORYTYPE_DEVICE;
import static jcuda.driver.CUmemorytype.CU_MEMORYTYPE_HOST;
import static jcuda.driver.JCudaDriver.cuGraphAddDependencies;
import static jcuda.driver.JCudaDriver.cuGraphAddMemcpyNode;
import static jcuda.driver.JCudaDriver.cuGraphClone;
import static jcuda.driver.JCudaDriver.cuGraphCreate;
import static jcuda.driver.JCudaDriver.cuGraphExecMemcpyNodeSetParams;
import static jcuda.driver.JCudaDriver.cuGraphGetNodes;
import static jcuda.driver.JCudaDriver.cuGraphInstantiate;
import static jcuda.driver.JCudaDriver.cuGraphLaunch;
import static jcuda.driver.JCudaDriver.cuGraphMemcpyNodeGetParams;
import static jcuda.driver.JCudaDriver.cuGraphMemcpyNodeSetParams;
import static jcuda.driver.JCudaDriver.cuGraphNodeFindInClone;
import static jcuda.driver.JCudaDriver.cuGraphNodeGetType;
import static jcuda.driver.JCudaDriver.cuLaunchHostFunc;
import static jcuda.driver.JCudaDriver.cuMemcpyHtoDAsync;
import static jcuda.driver.JCudaDriver.cuStreamBeginCapture;
import static jcuda.driver.JCudaDriver.cuStreamEndCapture;
import static jcuda.driver.JCudaDriver.cuStreamSynchronize;
import static jcuda.runtime.JCuda.cudaMemcpyAsync;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jcudacompat.kit.conformance.Conformance;
import io.github.jcudacompat.kit.conformance.InPrimaryContext;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import jcuda.Pointer;
import jcuda.Sizeof;
import jcuda.driver.CUDA_MEMCPY3D;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUgraph;
import jcuda.driver.CUgraphExec;
import jcuda.driver.CUgraphNode;
import jcuda.driver.CUgraphNodeType;
import jcuda.driver.CUstreamCaptureMode;
import jcuda.driver.JCudaDriver;
import jcuda.runtime.cudaMemcpyKind;
import jcuda.runtime.cudaStream_t;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A graph copies Java arrays at each launch. Upstream does so only until the garbage collector moves them. */
@Conformance
@Tag(Conformance.CORRECTED)
class GraphArrayConformanceTest extends InPrimaryContext {
    private static final int BYTES = 2 * Sizeof.INT;

    private final int[] source = {1, 2};
    private final int[] target = new int[3];
    private final CUgraphNode upload = new CUgraphNode();
    private final CUgraphNode download = new CUgraphNode();
    private CUdeviceptr memory;

    @BeforeEach
    void allocate() {
        memory = zeroed(BYTES);
    }

    @Test
    void capturedCopies() {
        List<Integer> seen = new CopyOnWriteArrayList<>();
        cuStreamBeginCapture(stream, CUstreamCaptureMode.CU_STREAM_CAPTURE_MODE_GLOBAL);
        cuMemcpyHtoDAsync(memory, Pointer.to(source), BYTES, stream);
        cudaMemcpyAsync(intoTarget(), memory, BYTES, cudaMemcpyKind.cudaMemcpyDeviceToHost, new cudaStream_t(stream));
        cuLaunchHostFunc(stream, none -> seen.add(target[1]), null);
        CUgraphExec executable = instantiated(
                owned(new CUgraph(), made -> cuStreamEndCapture(stream, made), JCudaDriver::cuGraphDestroy));

        assertLaunchGives(executable, 1, 2);
        source[0] = 7;
        assertLaunchGives(executable, 7, 2);
        assertEquals(List.of(1, 7), seen);
    }

    @Test
    void addedNodes() {
        CUgraph graph = roundTrip();
        CUgraphExec executable = instantiated(graph);

        assertLaunchGives(executable, 1, 2);
        source[0] = 7;
        assertLaunchGives(executable, 7, 2);
        assertEquals(CUgraphNodeType.CU_GRAPH_NODE_TYPE_MEMCPY, intOf(type -> cuGraphNodeGetType(download, type)));
        assertEquals(2, filled(new long[1], count -> cuGraphGetNodes(graph, null, count))[0]);
    }

    @Test
    void nodesGetOtherArrays() {
        CUgraph graph = roundTrip();
        CUgraphExec executable = instantiated(graph);
        CUgraph clone = owned(new CUgraph(), made -> cuGraphClone(made, graph), JCudaDriver::cuGraphDestroy);
        CUgraphNode cloned = filled(new CUgraphNode(), found -> cuGraphNodeFindInClone(found, upload, clone));
        CUDA_MEMCPY3D copy = filled(new CUDA_MEMCPY3D(), read -> cuGraphMemcpyNodeGetParams(cloned, read));

        cuGraphMemcpyNodeSetParams(upload, copy);
        copy.srcHost = Pointer.to(new int[] {3, 4});
        cuGraphMemcpyNodeSetParams(cloned, copy);
        copy.srcHost = Pointer.to(new int[] {5, 6});
        cuGraphExecMemcpyNodeSetParams(executable, upload, copy, context);

        assertLaunchGives(instantiated(graph), 1, 2);
        assertLaunchGives(instantiated(clone), 3, 4);
        assertLaunchGives(executable, 5, 6);
    }

    @Test
    void nodesGetOtherTargets() {
        CUgraph graph = roundTrip();
        CUgraphExec executable = instantiated(graph);
        CUDA_MEMCPY3D copy = filled(new CUDA_MEMCPY3D(), read -> cuGraphMemcpyNodeGetParams(download, read));
        int[] ofGraph = new int[2];
        int[] ofExecutable = new int[2];

        copy.dstHost = Pointer.to(ofGraph);
        cuGraphMemcpyNodeSetParams(download, copy);
        copy.dstHost = Pointer.to(ofExecutable);
        cuGraphExecMemcpyNodeSetParams(executable, download, copy, context);

        assertLaunchGives(instantiated(graph), 0, 0);
        assertLaunchGives(executable, 0, 0);
        assertArrayEquals(source, ofGraph);
        assertArrayEquals(source, ofExecutable);
    }

    private CUgraph roundTrip() {
        CUDA_MEMCPY3D up = copy(CU_MEMORYTYPE_HOST, CU_MEMORYTYPE_DEVICE);
        CUDA_MEMCPY3D down = copy(CU_MEMORYTYPE_DEVICE, CU_MEMORYTYPE_HOST);
        up.srcHost = Pointer.to(source);
        down.dstHost = intoTarget();
        CUgraph graph = owned(new CUgraph(), made -> cuGraphCreate(made, 0), JCudaDriver::cuGraphDestroy);
        cuGraphAddMemcpyNode(download, graph, null, 0, down, context);
        cuGraphAddMemcpyNode(upload, graph, null, 0, up, context);
        cuGraphAddDependencies(graph, new CUgraphNode[] {upload}, new CUgraphNode[] {download}, 1);
        return graph;
    }

    private CUDA_MEMCPY3D copy(int from, int to) {
        CUDA_MEMCPY3D copy = new CUDA_MEMCPY3D();
        copy.srcMemoryType = from;
        copy.dstMemoryType = to;
        copy.srcDevice = copy.dstDevice = memory;
        copy.WidthInBytes = BYTES;
        copy.Height = copy.Depth = 1;
        return copy;
    }

    private Pointer intoTarget() {
        return Pointer.to(target).withByteOffset(Sizeof.INT);
    }

    private CUgraphExec instantiated(CUgraph graph) {
        return owned(new CUgraphExec(), made -> cuGraphInstantiate(made, graph, 0), JCudaDriver::cuGraphExecDestroy);
    }

    private void assertLaunchGives(CUgraphExec executable, int first, int second) {
        System.gc();
        cuGraphLaunch(executable, stream);
        cuStreamSynchronize(stream);
        assertArrayEquals(new int[] {0, first, second}, target);
    }
}

package io.github.jcudacompat.conformance;

import static io.github.jcudacompat.kit.conformance.Results.filled;
import static jcuda.driver.CUstreamCaptureMode.CU_STREAM_CAPTURE_MODE_GLOBAL;
import static jcuda.driver.JCudaDriver.cuCtxSynchronize;
import static jcuda.driver.JCudaDriver.cuGraphAddChildGraphNode;
import static jcuda.driver.JCudaDriver.cuGraphAddHostNode;
import static jcuda.driver.JCudaDriver.cuGraphClone;
import static jcuda.driver.JCudaDriver.cuGraphCreate;
import static jcuda.driver.JCudaDriver.cuGraphDestroy;
import static jcuda.driver.JCudaDriver.cuGraphExecChildGraphNodeSetParams;
import static jcuda.driver.JCudaDriver.cuGraphExecDestroy;
import static jcuda.driver.JCudaDriver.cuGraphExecHostNodeSetParams;
import static jcuda.driver.JCudaDriver.cuGraphExecUpdate;
import static jcuda.driver.JCudaDriver.cuGraphHostNodeGetParams;
import static jcuda.driver.JCudaDriver.cuGraphHostNodeSetParams;
import static jcuda.driver.JCudaDriver.cuGraphInstantiate;
import static jcuda.driver.JCudaDriver.cuLaunchHostFunc;
import static jcuda.driver.JCudaDriver.cuStreamBeginCapture;
import static jcuda.driver.JCudaDriver.cuStreamEndCapture;
import static jcuda.runtime.JCuda.cudaLaunchHostFunc;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jcudacompat.kit.conformance.Conformance;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import jcuda.driver.CUDA_HOST_NODE_PARAMS;
import jcuda.driver.CUgraph;
import jcuda.driver.CUgraphExec;
import jcuda.driver.CUgraphNode;
import jcuda.driver.CUhostFn;
import jcuda.runtime.cudaStream_t;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Upstream frees a host node's function after its first run, and dies of the second. */
@Conformance
@Tag(Conformance.CORRECTED)
class HostNodeConformanceTest extends GraphBuilding {
    private final List<String> runs = new CopyOnWriteArrayList<>();
    private final CUhostFn record = userData -> runs.add(userData.toString());

    @Test
    void functionOutlivesItsGraphInExecutablesClonesAndParents() {
        CUgraph source = filled(new CUgraph(), blank -> cuGraphCreate(blank, 0));
        addHostNode(source, "node");
        CUgraph clone = filled(new CUgraph(), blank -> cuGraphClone(blank, source));
        cuGraphDestroy(source);
        letGo();
        CUgraph parent = filled(new CUgraph(), blank -> cuGraphCreate(blank, 0));
        node(blank -> cuGraphAddChildGraphNode(blank, parent, null, 0, clone));
        cuGraphDestroy(clone);
        letGo();
        CUgraphExec executable = executable(parent);
        cuGraphDestroy(parent);
        letGo();

        run(executable);
        run(executable);

        assertEquals(List.of("node", "node"), runs);
    }

    @Test
    void functionIsReadBackAndReplaced() {
        CUgraphNode node = addHostNode(graph, "added");
        CUgraphExec before = executable(graph);
        cuGraphHostNodeSetParams(node, calling("set"));
        CUgraphExec after = executable(graph);
        CUDA_HOST_NODE_PARAMS back =
                filled(new CUDA_HOST_NODE_PARAMS(), blank -> cuGraphHostNodeGetParams(node, blank));

        run(before);
        run(after);
        cuGraphExecHostNodeSetParams(before, node, calling("set in the executable"));
        run(before);

        assertEquals(List.of("added", "set", "set in the executable"), runs);
        assertEquals(List.of(record, "set"), List.of(back.fn, back.userData));
    }

    @Test
    void updatedExecutableKeepsTheOtherGraphsFunction() {
        addHostNode(graph, "old");
        CUgraphExec executable = executable(graph);
        CUgraph other = filled(new CUgraph(), blank -> cuGraphCreate(blank, 0));
        addHostNode(other, "new");

        cuGraphExecUpdate(executable, other, null, null);
        cuGraphDestroy(other);
        letGo();
        run(executable);

        assertEquals(List.of("new"), runs);
    }

    @Test
    void updatedChildKeepsTheOtherGraphsFunction() {
        CUgraph inner = graph(blank -> cuGraphCreate(blank, 0));
        addHostNode(inner, "old");
        CUgraphNode child = node(blank -> cuGraphAddChildGraphNode(blank, graph, null, 0, inner));
        CUgraphExec executable = executable(graph);
        CUgraph other = filled(new CUgraph(), blank -> cuGraphCreate(blank, 0));
        addHostNode(other, "new");

        cuGraphExecChildGraphNodeSetParams(executable, child, other);
        cuGraphDestroy(other);
        letGo();
        run(executable);

        assertEquals(List.of("new"), runs);
    }

    @Test
    @Timeout(60)
    void capturedFunctionsRunAtEachLaunchAndEndWithTheExecutable() {
        WeakReference<Object> userData = captureAndRunTwice();

        while (userData.get() != null) {
            letGo();
        }

        assertEquals(List.of("data", "data", "data", "data"), runs);
    }

    private WeakReference<Object> captureAndRunTwice() {
        Object userData = new StringBuilder("data");
        cuStreamBeginCapture(stream, CU_STREAM_CAPTURE_MODE_GLOBAL);
        cuLaunchHostFunc(stream, record, userData);
        cudaLaunchHostFunc(new cudaStream_t(stream), record::call, userData);
        CUgraph captured = filled(new CUgraph(), blank -> cuStreamEndCapture(stream, blank));
        CUgraphExec executable = filled(new CUgraphExec(), blank -> cuGraphInstantiate(blank, captured, 0));
        cuGraphDestroy(captured);
        letGo();
        run(executable);
        run(executable);
        cuGraphExecDestroy(executable);
        return new WeakReference<>(userData);
    }

    /** Gives whatever CUDA has finished with every chance to be released. */
    private static void letGo() {
        cuCtxSynchronize();
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(50));
        cuGraphDestroy(filled(new CUgraph(), blank -> cuGraphCreate(blank, 0)));
        System.gc();
    }

    private CUgraphNode addHostNode(CUgraph target, Object userData) {
        return node(blank -> cuGraphAddHostNode(blank, target, null, 0, calling(userData)));
    }

    private CUDA_HOST_NODE_PARAMS calling(Object userData) {
        CUDA_HOST_NODE_PARAMS parameters = new CUDA_HOST_NODE_PARAMS();
        parameters.fn = record;
        parameters.userData = userData;
        return parameters;
    }
}

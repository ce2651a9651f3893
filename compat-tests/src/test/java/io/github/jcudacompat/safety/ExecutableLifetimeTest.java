package io.github.jcudacompat.safety;

import static io.github.jcudacompat.kit.Collected.assertKept;
import static io.github.jcudacompat.kit.Collected.assertReleased;
import static io.github.jcudacompat.kit.Refusals.assertRefused;
import static jcuda.driver.CUstreamCaptureMode.CU_STREAM_CAPTURE_MODE_GLOBAL;
import static jcuda.driver.JCudaDriver.cuCtxCreate;
import static jcuda.driver.JCudaDriver.cuCtxDestroy;
import static jcuda.driver.JCudaDriver.cuCtxPopCurrent;
import static jcuda.driver.JCudaDriver.cuGraphAddChildGraphNode;
import static jcuda.driver.JCudaDriver.cuGraphAddMemcpyNode;
import static jcuda.driver.JCudaDriver.cuGraphDestroy;
import static jcuda.driver.JCudaDriver.cuGraphExecChildGraphNodeSetParams;
import static jcuda.driver.JCudaDriver.cuGraphExecDestroy;
import static jcuda.driver.JCudaDriver.cuGraphExecHostNodeSetParams;
import static jcuda.driver.JCudaDriver.cuGraphExecMemcpyNodeSetParams;
import static jcuda.driver.JCudaDriver.cuGraphExecUpdate;
import static jcuda.driver.JCudaDriver.cuGraphHostNodeSetParams;
import static jcuda.driver.JCudaDriver.cuGraphInstantiate;
import static jcuda.driver.JCudaDriver.cuGraphLaunch;
import static jcuda.driver.JCudaDriver.cuStreamBeginCapture;
import static jcuda.driver.JCudaDriver.cuStreamCreate;
import static jcuda.driver.JCudaDriver.cuStreamEndCapture;
import static jcuda.driver.JCudaDriver.cuStreamSynchronize;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.jcudacompat.kit.Collected;
import io.github.jcudacompat.kit.conformance.Conformance;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import jcuda.CudaException;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdevice;
import jcuda.driver.CUgraph;
import jcuda.driver.CUgraphNode;
import jcuda.driver.CUresult;
import jcuda.driver.CUstream;
import jcuda.driver.CUstream_flags;
import jcuda.driver.JCudaDriver;
import org.junit.jupiter.api.Test;

/** What an executable graph uses lives while CUDA may run it, and no longer. */
@Conformance
@SuppressWarnings("try") // A gate does its work by being there.
class ExecutableLifetimeTest extends WithGraph {
    @Test
    void bufferThatItIsGiven() {
        handOverUpload(1, copy -> cuGraphAddMemcpyNode(node, graph, null, 0, copy, context));
        cuGraphInstantiate(executable, graph, 0);

        Reference<ByteBuffer> buffer =
                handOverUpload(42, copy -> cuGraphExecMemcpyNodeSetParams(executable, node, copy, context));

        assertLastsAsLongAsTheExecutable(buffer);
        assertEquals(42, firstInt());
    }

    @Test
    void updateReplacesAllThatItHad() {
        CUgraph earlier = newGraph();
        Reference<Object> first = addCall(earlier, "first");
        cuGraphInstantiate(executable, earlier, 0);
        Reference<Object> second = handOverCall("second", call -> cuGraphExecHostNodeSetParams(executable, node, call));
        cuGraphDestroy(earlier);
        Reference<Object> third = addCall(graph, "third");

        cuGraphExecUpdate(executable, graph, new CUgraphNode(), new int[1]);

        assertReleased(first);
        assertReleased(second);
        assertLastsAsLongAsTheExecutable(third);
        assertEquals(List.of("third"), runs);
    }

    @Test
    void updateThatFailsReplacesNothing() {
        Reference<Object> data = addCall(graph, "kept");
        cuGraphInstantiate(executable, graph, 0);

        assertThrows(
                CudaException.class, () -> cuGraphExecUpdate(executable, newGraph(), new CUgraphNode(), new int[1]));

        assertLastsAsLongAsTheExecutable(data);
        assertEquals(List.of("kept"), runs);
    }

    @Test
    void functionOfAChildThatItIsGiven() {
        CUgraph child = newGraph();
        CUgraphNode parent = new CUgraphNode();
        addCall(child, "first");
        cuGraphAddChildGraphNode(parent, graph, null, 0, child);
        cuGraphInstantiate(executable, graph, 0);
        Reference<Object> second = handOverCall("second", call -> cuGraphHostNodeSetParams(node, call));

        cuGraphExecChildGraphNodeSetParams(executable, parent, child);

        cuGraphDestroy(child);
        assertLastsAsLongAsTheExecutable(second);
        assertEquals(List.of("second"), runs);
    }

    @Test
    void replacedFunctionsLastUntilTheirLaunchesHaveRun() {
        addCall(graph, "added");
        cuGraphInstantiate(executable, graph, 0);
        List<Reference<Object>> data = new ArrayList<>();
        try (Gate gate = new Gate(stream)) {
            for (String name : List.of("first", "second")) {
                data.add(handOverCall(name, call -> cuGraphExecHostNodeSetParams(executable, node, call)));
                cuGraphLaunch(executable, stream);
            }
            assertKept(data.get(0));
        }

        cuGraphExecDestroy(executable);

        assertEquals(List.of("first", "second"), runs);
        data.forEach(Collected::assertReleased);
    }

    @Test
    void launchOutlivesItsExecutable() {
        Reference<Object> data = destroyWhileLaunched();

        cuGraphDestroy(newGraph());

        assertEquals(List.of("late"), runs);
        assertReleased(data);
    }

    @Test
    void launchThatNobodyAsksAboutEndsWithItsContext() {
        Reference<Object> data = destroyWhileLaunched();

        replaceContext();

        assertReleased(data);
    }

    @Test
    void askingAboutALaunchSpoilsNoCapture() {
        Reference<Object> data = destroyWhileLaunched();
        CUgraph spare = newGraph();
        cuStreamBeginCapture(stream, CU_STREAM_CAPTURE_MODE_GLOBAL);

        cuGraphDestroy(spare);

        assertEquals(CUresult.CUDA_SUCCESS, cuStreamEndCapture(stream, graph));
        assertReleased(data);
    }

    @Test
    void launchesOnTwoStreams() {
        CUstream other = new CUstream();
        cuStreamCreate(other, CUstream_flags.CU_STREAM_NON_BLOCKING);
        Reference<Object> data = instantiateWithCall("each");
        try (Gate gate = new Gate(stream)) {
            cuGraphLaunch(executable, stream);
            cuGraphLaunch(executable, other);
            assertKept(data);

            cuGraphExecDestroy(executable);

            assertKept(data);
        }
        cuStreamSynchronize(other);
        assertEquals(List.of("each", "each"), runs);
    }

    @Test
    void launchOnTheStreamOfAnotherContext() {
        Reference<Object> data = instantiateWithCall("each");
        cuGraphLaunch(executable, stream);
        cuStreamSynchronize(stream);
        CUcontext other = new CUcontext();
        CUstream foreign = new CUstream();
        cuCtxCreate(other, 0, new CUdevice());
        cuStreamCreate(foreign, 0);
        cuCtxPopCurrent(new CUcontext());
        try (Gate gate = new Gate(foreign)) {
            cuGraphLaunch(executable, foreign);

            cuGraphExecDestroy(executable);

            assertKept(data);
        }
        cuCtxDestroy(other);
        assertEquals(List.of("each", "each"), runs);
        assertReleased(data);
    }

    /** So an executable never becomes part of a graph. */
    @Test
    void launchCannotBeCaptured() {
        instantiateWithCall("never");
        cuStreamBeginCapture(stream, CU_STREAM_CAPTURE_MODE_GLOBAL);

        assertRefused(
                CudaException.class, "CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED", () -> cuGraphLaunch(executable, stream));

        JCudaDriver.setExceptionsEnabled(false);
        cuStreamEndCapture(stream, graph);
        JCudaDriver.setExceptionsEnabled(true);
    }

    /** Returns the user data of a launch that has run by now. */
    private Reference<Object> destroyWhileLaunched() {
        Reference<Object> data = instantiateWithCall("late");
        try (Gate gate = new Gate(stream)) {
            cuGraphLaunch(executable, stream);
            cuGraphExecDestroy(executable);
            assertKept(data);
        }
        return data;
    }

    /** Returns user data that only the executable has. */
    private Reference<Object> instantiateWithCall(String name) {
        Reference<Object> data = addCall(graph, name);
        cuGraphInstantiate(executable, graph, 0);
        cuGraphDestroy(graph);
        return data;
    }
}

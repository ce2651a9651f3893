package io.github.jcudacompat.safety;

import static io.github.jcudacompat.kit.Collected.assertKept;
import static io.github.jcudacompat.kit.Collected.assertReleased;
import static io.github.jcudacompat.kit.Collected.handOver;
import static io.github.jcudacompat.kit.Refusals.assertRefused;
import static jcuda.driver.CUstreamCaptureMode.CU_STREAM_CAPTURE_MODE_GLOBAL;
import static jcuda.driver.JCudaDriver.CU_LAUNCH_PARAM_BUFFER_POINTER;
import static jcuda.driver.JCudaDriver.CU_LAUNCH_PARAM_BUFFER_SIZE;
import static jcuda.driver.JCudaDriver.CU_LAUNCH_PARAM_END;
import static jcuda.driver.JCudaDriver.cuEventCreate;
import static jcuda.driver.JCudaDriver.cuEventRecord;
import static jcuda.driver.JCudaDriver.cuGraphAddChildGraphNode;
import static jcuda.driver.JCudaDriver.cuGraphAddKernelNode;
import static jcuda.driver.JCudaDriver.cuGraphAddMemcpyNode;
import static jcuda.driver.JCudaDriver.cuGraphChildGraphNodeGetGraph;
import static jcuda.driver.JCudaDriver.cuGraphClone;
import static jcuda.driver.JCudaDriver.cuGraphDestroy;
import static jcuda.driver.JCudaDriver.cuGraphDestroyNode;
import static jcuda.driver.JCudaDriver.cuGraphHostNodeSetParams;
import static jcuda.driver.JCudaDriver.cuGraphInstantiate;
import static jcuda.driver.JCudaDriver.cuGraphKernelNodeGetParams;
import static jcuda.driver.JCudaDriver.cuGraphMemcpyNodeSetParams;
import static jcuda.driver.JCudaDriver.cuLaunchHostFunc;
import static jcuda.driver.JCudaDriver.cuLaunchKernel;
import static jcuda.driver.JCudaDriver.cuMemcpyHtoDAsync;
import static jcuda.driver.JCudaDriver.cuModuleGetFunction;
import static jcuda.driver.JCudaDriver.cuModuleLoadData;
import static jcuda.driver.JCudaDriver.cuStreamBeginCapture;
import static jcuda.driver.JCudaDriver.cuStreamCreate;
import static jcuda.driver.JCudaDriver.cuStreamEndCapture;
import static jcuda.driver.JCudaDriver.cuStreamSynchronize;
import static jcuda.driver.JCudaDriver.cuStreamWaitEvent;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.jcudacompat.kit.Legacy;
import io.github.jcudacompat.kit.conformance.Conformance;
import io.github.jcudacompat.kit.sweep.ValidArguments;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.Stream;
import jcuda.CudaException;
import jcuda.Pointer;
import jcuda.driver.CUDA_KERNEL_NODE_PARAMS;
import jcuda.driver.CUevent;
import jcuda.driver.CUfunction;
import jcuda.driver.CUgraph;
import jcuda.driver.CUgraphNode;
import jcuda.driver.CUmodule;
import jcuda.driver.CUstream;
import org.junit.jupiter.api.Test;

/** What a node uses lives as long as a graph has it, or anything that was made from that graph. */
@Conformance
class GraphLifetimeTest extends WithGraph {
    @Test
    void bufferOfACapturedCopy() {
        Reference<ByteBuffer> buffer = beginCaptureWithUpload();
        cuStreamEndCapture(stream, graph);

        instantiateAndEnd(buffer);

        assertEquals(42, firstInt());
    }

    @Test
    void bufferOfACaptureThatFailsGoesWithIt() {
        Reference<ByteBuffer> buffer = beginCaptureWithUpload();
        assertThrows(CudaException.class, () -> cuStreamSynchronize(stream));

        assertRefused(
                CudaException.class, "CUDA_ERROR_STREAM_CAPTURE_INVALIDATED", () -> cuStreamEndCapture(stream, graph));

        assertReleased(buffer);
    }

    @Test
    void functionOfAStreamThatHasJoinedTheCapture() {
        CUstream side = new CUstream();
        CUevent event = new CUevent();
        cuStreamCreate(side, 0);
        cuEventCreate(event, 0);
        cuStreamBeginCapture(stream, CU_STREAM_CAPTURE_MODE_GLOBAL);
        cuEventRecord(event, stream);
        cuStreamWaitEvent(side, event, 0);
        Reference<Object> data = handOverCall("side", call -> cuLaunchHostFunc(side, call.fn, call.userData));
        cuEventRecord(event, side);
        cuStreamWaitEvent(stream, event, 0);
        cuStreamEndCapture(stream, graph);

        instantiateAndEnd(data);

        assertEquals(List.of("side"), runs);
    }

    @Test
    void bufferOfANodeAndTheOneThatItReplaced() {
        Reference<ByteBuffer> first =
                handOverUpload(1, copy -> cuGraphAddMemcpyNode(node, graph, null, 0, copy, context));
        assertKept(first);

        Reference<ByteBuffer> second = handOverUpload(42, copy -> cuGraphMemcpyNodeSetParams(node, copy));

        assertReleased(first);
        instantiateAndEnd(second);
        assertEquals(42, firstInt());
    }

    @Test
    void replacedFunctionLastsAsLongAsAnExecutableHasIt() {
        Reference<Object> first = addCall(graph, "first");
        cuGraphInstantiate(executable, graph, 0);
        Reference<Object> second = handOverCall("second", call -> cuGraphHostNodeSetParams(node, call));

        cuGraphDestroyNode(node);

        assertReleased(second);
        assertLastsAsLongAsTheExecutable(first);
        assertEquals(List.of("first"), runs);
    }

    @Test
    void cloneOutlivesItsOriginal() {
        CUgraph original = newGraph();
        Reference<Object> data = addCall(original, "cloned");
        cuGraphClone(graph, original);

        cuGraphDestroy(original);

        instantiateAndEnd(data);
        assertEquals(List.of("cloned"), runs);
    }

    @Test
    void childNodeOutlivesTheGraphThatItCopied() {
        CUgraph child = newGraph();
        Reference<Object> data = addCall(child, "child");
        cuGraphAddChildGraphNode(node, graph, null, 0, child);

        cuGraphDestroy(child);

        instantiateAndEnd(data);
        assertEquals(List.of("child"), runs);
    }

    @Test
    void functionInsideAChildNodeGoesWithThatNode() {
        CUgraphNode parent = new CUgraphNode();
        CUgraph inside = new CUgraph();
        cuGraphAddChildGraphNode(parent, graph, null, 0, newGraph());
        cuGraphChildGraphNodeGetGraph(parent, inside);
        Reference<Object> added = addCall(inside, "added");
        cuGraphInstantiate(executable, graph, 0);
        Reference<Object> replaced = handOverCall("replaced", call -> cuGraphHostNodeSetParams(node, call));
        assertKept(replaced);

        cuGraphDestroyNode(parent);

        assertReleased(replaced);
        assertLastsAsLongAsTheExecutable(added);
        assertEquals(List.of("added"), runs);
    }

    @Test
    void kernelParametersThatWereReadBackOutliveTheirNode() {
        CUDA_KERNEL_NODE_PARAMS launch = new CUDA_KERNEL_NODE_PARAMS();
        CUmodule module = new CUmodule();
        cuModuleLoadData(
                module,
                ValidArguments.PTX.replace(
                        "ret;",
                        ".reg .u64 p; .reg .u32 v; ld.param.u64 p, [a]; ld.param.u32 v, [b]; st.u32 [p], v; ret;"));
        launch.func = new CUfunction();
        cuModuleGetFunction(launch.func, module, "kernel");
        Stream.of("gridDimX", "gridDimY", "gridDimZ", "blockDimX", "blockDimY", "blockDimZ")
                .forEach(size -> Legacy.set(launch, size, 1));
        for (boolean packed : List.of(false, true)) {
            Pointer buffer = Pointer.to(new long[] {Legacy.valueOf(memory), 43});
            launch.kernelParams = packed ? null : Pointer.to(Pointer.to(memory), Pointer.to(new int[] {42}));
            launch.extra = packed
                    ? Pointer.to(
                            CU_LAUNCH_PARAM_BUFFER_POINTER,
                            buffer,
                            CU_LAUNCH_PARAM_BUFFER_SIZE,
                            Pointer.to(new long[] {12}),
                            CU_LAUNCH_PARAM_END)
                    : null;
            cuGraphAddKernelNode(node, graph, null, 0, launch);
            CUDA_KERNEL_NODE_PARAMS read = new CUDA_KERNEL_NODE_PARAMS();
            cuGraphKernelNodeGetParams(node, read);
            cuGraphDestroyNode(node);

            cuLaunchKernel(read.func, 1, 1, 1, 1, 1, 1, 0, stream, read.kernelParams, read.extra);

            assertEquals(packed ? 43 : 42, firstInt());
        }
    }

    @Test
    void functionOutlivesTheContextThatWasCurrent() {
        Reference<Object> data = addCall(graph, "later");

        replaceContext();

        instantiateAndEnd(data);
        assertEquals(List.of("later"), runs);
    }

    private Reference<ByteBuffer> beginCaptureWithUpload() {
        cuStreamBeginCapture(stream, CU_STREAM_CAPTURE_MODE_GLOBAL);
        return handOver(() -> bufferOf(42), source -> cuMemcpyHtoDAsync(memory, Pointer.to(source), BYTES, stream));
    }

    private void instantiateAndEnd(Reference<?> held) {
        assertKept(held);
        cuGraphInstantiate(executable, graph, 0);
        assertLastsAsLongAsTheExecutable(held);
    }
}

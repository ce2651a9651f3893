package io.github.jcudacompat.safety;

import static io.github.jcudacompat.support.Collected.assertKept;
import static io.github.jcudacompat.support.Collected.assertReleased;
import static io.github.jcudacompat.support.Collected.handOver;
import static io.github.jcudacompat.support.Refusals.assertRefused;
import static jcuda.driver.JCudaDriver.CU_LAUNCH_PARAM_BUFFER_POINTER;
import static jcuda.driver.JCudaDriver.CU_LAUNCH_PARAM_BUFFER_SIZE;
import static jcuda.driver.JCudaDriver.CU_LAUNCH_PARAM_END;
import static jcuda.driver.JCudaDriver.cuGraphAddHostNode;
import static jcuda.driver.JCudaDriver.cuGraphAddKernelNode;
import static jcuda.driver.JCudaDriver.cuGraphAddMemcpyNode;
import static jcuda.driver.JCudaDriver.cuGraphCreate;
import static jcuda.driver.JCudaDriver.cuGraphDestroy;
import static jcuda.driver.JCudaDriver.cuGraphDestroyNode;
import static jcuda.driver.JCudaDriver.cuGraphExecDestroy;
import static jcuda.driver.JCudaDriver.cuGraphExecHostNodeSetParams;
import static jcuda.driver.JCudaDriver.cuGraphExecMemcpyNodeSetParams;
import static jcuda.driver.JCudaDriver.cuGraphHostNodeSetParams;
import static jcuda.driver.JCudaDriver.cuGraphInstantiate;
import static jcuda.driver.JCudaDriver.cuGraphKernelNodeGetParams;
import static jcuda.driver.JCudaDriver.cuGraphLaunch;
import static jcuda.driver.JCudaDriver.cuGraphMemcpyNodeSetParams;
import static jcuda.driver.JCudaDriver.cuLaunchKernel;
import static jcuda.driver.JCudaDriver.cuMemcpyHtoDAsync;
import static jcuda.driver.JCudaDriver.cuModuleGetFunction;
import static jcuda.driver.JCudaDriver.cuModuleLoadData;
import static jcuda.driver.JCudaDriver.cuStreamBeginCapture;
import static jcuda.driver.JCudaDriver.cuStreamEndCapture;
import static jcuda.driver.JCudaDriver.cuStreamSynchronize;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jcudacompat.conformance.Conformance;
import io.github.jcudacompat.support.Collected;
import io.github.jcudacompat.support.Legacy;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import jcuda.CudaException;
import jcuda.Pointer;
import jcuda.driver.CUDA_HOST_NODE_PARAMS;
import jcuda.driver.CUDA_KERNEL_NODE_PARAMS;
import jcuda.driver.CUDA_MEMCPY3D;
import jcuda.driver.CUfunction;
import jcuda.driver.CUgraph;
import jcuda.driver.CUgraphExec;
import jcuda.driver.CUgraphNode;
import jcuda.driver.CUmemorytype;
import jcuda.driver.CUmodule;
import jcuda.driver.CUstreamCaptureMode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What a graph's node uses lives while CUDA may run it, and no longer. */
@Conformance
@Tag(Conformance.GPU_ONLY)
@SuppressWarnings("try") // A gate does its work by being there.
class GraphLifetimeTest extends InOwnContext {
    private final CUgraph graph = new CUgraph();
    private final CUgraphNode node = new CUgraphNode();
    private final CUgraphExec executable = new CUgraphExec();
    private final List<String> runs = new CopyOnWriteArrayList<>();

    @BeforeEach
    void createGraph() {
        cuGraphCreate(graph, 0);
    }

    @Test
    void bufferOfACapturedCopy() {
        cuStreamBeginCapture(stream, CUstreamCaptureMode.CU_STREAM_CAPTURE_MODE_GLOBAL);
        Reference<ByteBuffer> buffer =
                handOver(() -> bufferOf(42), source -> cuMemcpyHtoDAsync(memory, Pointer.to(source), BYTES, stream));
        cuStreamEndCapture(stream, graph);

        assertLastsAsLongAsTheExecutable(buffer);
    }

    @Test
    void bufferOfANodeAndTheOneThatItReplaced() {
        Reference<ByteBuffer> first = handOver(
                () -> bufferOf(1), source -> cuGraphAddMemcpyNode(node, graph, null, 0, upload(source), context));
        assertKept(first);

        Reference<ByteBuffer> second =
                handOver(() -> bufferOf(42), source -> cuGraphMemcpyNodeSetParams(node, upload(source)));

        assertReleased(first);
        assertLastsAsLongAsTheExecutable(second);
    }

    @Test
    void bufferThatAnExecutableIsGiven() {
        cuGraphAddMemcpyNode(node, graph, null, 0, upload(bufferOf(1)), context);
        cuGraphInstantiate(executable, graph, 0);

        Reference<ByteBuffer> buffer = handOver(
                () -> bufferOf(42),
                source -> cuGraphExecMemcpyNodeSetParams(executable, node, upload(source), context));

        assertRunsAndEnds(buffer);
    }

    @Test
    void replacedFunctionLastsAsLongAsAnExecutableHasIt() {
        Reference<Object> first = handOver(
                () -> new StringBuilder("first"), data -> cuGraphAddHostNode(node, graph, null, 0, calling(data)));
        cuGraphInstantiate(executable, graph, 0);
        Reference<Object> second = handOver(Object::new, data -> cuGraphHostNodeSetParams(node, calling(data)));

        cuGraphDestroyNode(node);

        assertReleased(second);
        assertKept(first);
        cuGraphLaunch(executable, stream);
        cuGraphExecDestroy(executable);
        cuStreamSynchronize(stream);
        cuGraphDestroy(graph);
        assertEquals(List.of("first"), runs);
        assertReleased(first);
    }

    @Test
    void functionsOfAnExecutableLastUntilTheirLaunchesHaveRun() {
        cuGraphAddHostNode(node, graph, null, 0, calling("added"));
        cuGraphInstantiate(executable, graph, 0);
        List<Reference<Object>> data = new ArrayList<>();
        try (Gate gate = new Gate(stream)) {
            for (String name : List.of("first", "second")) {
                data.add(handOver(
                        () -> new StringBuilder(name),
                        each -> cuGraphExecHostNodeSetParams(executable, node, calling(each))));
                cuGraphLaunch(executable, stream);
            }
            assertKept(data.get(0));
        }

        cuGraphExecDestroy(executable);

        assertEquals(List.of("first", "second"), runs);
        data.forEach(Collected::assertReleased);
    }

    @Test
    void kernelParametersThatWereReadBackOutliveTheirNode() {
        CUDA_KERNEL_NODE_PARAMS launch = new CUDA_KERNEL_NODE_PARAMS();
        CUmodule module = new CUmodule();
        cuModuleLoadData(
                module,
                Props.PTX.replace(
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
    void graphWhoseContextHasEndedCanOnlyBeDestroyed() {
        Reference<Object> data = handOver(Object::new, each -> cuGraphAddHostNode(node, graph, null, 0, calling(each)));

        replaceContext();

        assertRefused(CudaException.class, "CUDA_ERROR_INVALID_HANDLE", () -> cuGraphInstantiate(executable, graph, 0));
        cuGraphDestroy(graph);
        assertRefused(CudaException.class, "CUDA_ERROR_INVALID_HANDLE", () -> cuGraphDestroy(graph));
        assertReleased(data);
    }

    private void assertLastsAsLongAsTheExecutable(Reference<ByteBuffer> buffer) {
        cuGraphInstantiate(executable, graph, 0);
        assertRunsAndEnds(buffer);
    }

    private void assertRunsAndEnds(Reference<ByteBuffer> buffer) {
        cuGraphDestroy(graph);
        assertKept(buffer);
        cuGraphLaunch(executable, stream);
        assertEquals(42, firstInt());
        cuGraphExecDestroy(executable);
        assertReleased(buffer);
    }

    private CUDA_MEMCPY3D upload(ByteBuffer source) {
        CUDA_MEMCPY3D copy = new CUDA_MEMCPY3D();
        copy.srcMemoryType = CUmemorytype.CU_MEMORYTYPE_HOST;
        copy.srcHost = Pointer.to(source);
        copy.dstMemoryType = CUmemorytype.CU_MEMORYTYPE_DEVICE;
        copy.dstDevice = memory;
        copy.WidthInBytes = BYTES;
        copy.Height = 1;
        copy.Depth = 1;
        return copy;
    }

    private CUDA_HOST_NODE_PARAMS calling(Object data) {
        CUDA_HOST_NODE_PARAMS parameters = new CUDA_HOST_NODE_PARAMS();
        parameters.fn = same -> runs.add(same.toString());
        parameters.userData = data;
        return parameters;
    }
}

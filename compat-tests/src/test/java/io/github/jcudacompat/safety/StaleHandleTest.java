package io.github.jcudacompat.safety;

import static io.github.jcudacompat.kit.Refusals.assertRefused;
import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.driver.JCudaDriver.cuCtxCreate;
import static jcuda.driver.JCudaDriver.cuCtxDestroy;
import static jcuda.driver.JCudaDriver.cuCtxSetCurrent;
import static jcuda.driver.JCudaDriver.cuEventCreate;
import static jcuda.driver.JCudaDriver.cuEventDestroy;
import static jcuda.driver.JCudaDriver.cuEventQuery;
import static jcuda.driver.JCudaDriver.cuEventRecordWithFlags;
import static jcuda.driver.JCudaDriver.cuGraphAddChildGraphNode;
import static jcuda.driver.JCudaDriver.cuGraphAddEventRecordNode;
import static jcuda.driver.JCudaDriver.cuGraphAddKernelNode;
import static jcuda.driver.JCudaDriver.cuGraphAddMemcpyNode;
import static jcuda.driver.JCudaDriver.cuGraphClone;
import static jcuda.driver.JCudaDriver.cuGraphDestroy;
import static jcuda.driver.JCudaDriver.cuGraphEventRecordNodeGetEvent;
import static jcuda.driver.JCudaDriver.cuGraphEventRecordNodeSetEvent;
import static jcuda.driver.JCudaDriver.cuGraphExecDestroy;
import static jcuda.driver.JCudaDriver.cuGraphExecEventRecordNodeSetEvent;
import static jcuda.driver.JCudaDriver.cuGraphInstantiate;
import static jcuda.driver.JCudaDriver.cuGraphKernelNodeGetParams;
import static jcuda.driver.JCudaDriver.cuGraphLaunch;
import static jcuda.driver.JCudaDriver.cuGraphNodeFindInClone;
import static jcuda.driver.JCudaDriver.cuStreamBeginCapture;
import static jcuda.driver.JCudaDriver.cuStreamCreate;
import static jcuda.driver.JCudaDriver.cuStreamDestroy;
import static jcuda.driver.JCudaDriver.cuStreamEndCapture;
import static jcuda.driver.JCudaDriver.cuStreamSynchronize;
import static jcuda.jcublas.JCublas2.cublasCreate;
import static jcuda.jcublas.JCublas2.cublasDestroy;
import static jcuda.jcublas.JCublas2.cublasGetStream;
import static jcuda.jcublas.JCublas2.cublasSetStream;
import static jcuda.jcublas.JCublas2.cublasSswap;
import static jcuda.runtime.JCuda.cudaStreamSynchronize;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jcudacompat.kit.Legacy;
import io.github.jcudacompat.kit.conformance.Conformance;
import io.github.jcudacompat.kit.sweep.Entry;
import io.github.jcudacompat.kit.sweep.ValidArguments;
import java.util.List;
import jcuda.compat.Device;
import jcuda.compat.Memory;
import jcuda.compat.blas.Blas;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.link.Frame;
import jcuda.driver.CUDA_KERNEL_NODE_PARAMS;
import jcuda.driver.CUarray;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdevice;
import jcuda.driver.CUevent;
import jcuda.driver.CUevent_record_flags;
import jcuda.driver.CUgraph;
import jcuda.driver.CUgraphExec;
import jcuda.driver.CUgraphNode;
import jcuda.driver.CUmemorytype;
import jcuda.driver.CUresult;
import jcuda.driver.CUstream;
import jcuda.driver.CUstreamCaptureMode;
import jcuda.jcublas.cublasHandle;
import jcuda.runtime.cudaStream_t;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A handle that has ended never reaches CUDA, also where another object has stored it. */
@Conformance
class StaleHandleTest extends WithGraph {
    private final CUevent event = new CUevent();

    @Test
    void streamThatCublasReturnsIsStillDestroyed() {
        cublasHandle handle = new cublasHandle();
        cudaStream_t fetched = new cudaStream_t();
        cublasCreate(handle);
        cublasSetStream(handle, new cudaStream_t(stream));
        cuStreamDestroy(stream);

        cublasGetStream(handle, fetched);

        assertInvalid("The stream has been destroyed", () -> cudaStreamSynchronize(fetched));
        assertInvalid("The handle's stream has been destroyed", () -> cublasSswap(handle, 1, memory, 1, memory, 1));
        try (Device gpu = Device.current()) {
            Memory<float[]> x = gpu.allocate(float[].class, 1);
            assertRefused(
                    IllegalArgumentException.class,
                    "stream has been destroyed",
                    () -> Blas.wrap(gpu, handle).dot(x, x));
        }
        cublasDestroy(handle);
    }

    @Test
    void streamThatNativeCodeMakesIsGoodInADestroyedObject() {
        try (Frame frame = Frame.open()) {
            long made = frame.slot();
            for (int round = 0; round < 100; round++) {
                CUstream reused = new CUstream();
                cuStreamCreate(reused, 0);
                cuStreamDestroy(reused);
                Backend.DRIVER.get().cuStreamCreate(made, 0);

                Legacy.withHandle(reused, memory().getLong(made));

                assertEquals(CUresult.CUDA_SUCCESS, cuStreamSynchronize(reused));
                cuStreamDestroy(reused);
            }
        }
    }

    @Test
    void contextThatNativeCodeMakesIsGoodInADestroyedObject() {
        destroyContext();
        try (Frame frame = Frame.open()) {
            long made = frame.slot();
            Backend.DRIVER.get().cuCtxCreate_v2(made, 0, 0);

            Legacy.withHandle(context, memory().getLong(made));

            assertEquals(CUresult.CUDA_SUCCESS, cuCtxSetCurrent(context));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"event", "module", "array", "memory"})
    void graphThatHasLostSomethingIsRefused(String lost) {
        Runnable destroy = addNodeWith(lost);
        CUgraph clone = new CUgraph();
        CUgraph parent = newGraph();
        cuGraphClone(clone, graph);
        cuGraphAddChildGraphNode(new CUgraphNode(), parent, null, 0, graph);
        cuGraphInstantiate(executable, parent, 0);
        cuGraphLaunch(executable, stream);
        cuStreamSynchronize(stream);

        destroy.run();

        for (CUgraph broken : List.of(graph, clone, parent)) {
            assertInvalid("no longer exists", () -> cuGraphInstantiate(new CUgraphExec(), broken, 0));
            cuGraphDestroy(broken);
        }
        assertInvalid("no longer exists", () -> cuGraphLaunch(executable, stream));
        cuGraphExecDestroy(executable);
    }

    @Test
    void capturedEventIsKnownToo() {
        cuEventCreate(event, 0);
        cuStreamBeginCapture(stream, CUstreamCaptureMode.CU_STREAM_CAPTURE_MODE_GLOBAL);
        cuEventRecordWithFlags(event, stream, CUevent_record_flags.CU_EVENT_RECORD_EXTERNAL);
        cuStreamEndCapture(stream, graph);

        cuEventDestroy(event);

        assertInvalid("its event has been destroyed", () -> cuGraphInstantiate(executable, graph, 0));
    }

    @Test
    void eventThatHasBeenReplacedMayGo() {
        Runnable destroy = addNodeWith("event");
        CUgraph clone = new CUgraph();
        CUgraphNode cloned = new CUgraphNode();
        CUevent successor = new CUevent();
        CUevent fetched = new CUevent();
        cuEventCreate(successor, 0);
        cuGraphClone(clone, graph);
        cuGraphNodeFindInClone(cloned, node, clone);
        cuGraphInstantiate(executable, graph, 0);
        cuGraphEventRecordNodeSetEvent(cloned, successor);
        cuGraphExecEventRecordNodeSetEvent(executable, node, successor);

        destroy.run();
        cuGraphEventRecordNodeGetEvent(node, fetched);

        assertEquals(CUresult.CUDA_SUCCESS, cuGraphLaunch(executable, stream));
        assertEquals(CUresult.CUDA_SUCCESS, cuGraphInstantiate(new CUgraphExec(), clone, 0));
        assertInvalid("The event has been destroyed", () -> cuEventQuery(fetched));
    }

    @Test
    void executableWhoseWorkHasLostItsContextIsNotEvenDestroyed() {
        addNodeWith("module");
        CUcontext other = new CUcontext();
        cuCtxCreate(other, 0, new CUdevice());
        cuGraphInstantiate(executable, graph, 0);
        cuCtxDestroy(other);

        replaceContext();

        assertInvalid("no longer exists", () -> cuGraphLaunch(executable, stream));
        assertInvalid("no longer exists", () -> cuGraphKernelNodeGetParams(node, new CUDA_KERNEL_NODE_PARAMS()));
        assertInvalid("no longer exists", () -> cuGraphExecDestroy(executable));
    }

    /** Returns the action that destroys what the node uses. */
    private Runnable addNodeWith(String kind) {
        ValidArguments props = new ValidArguments();
        switch (kind) {
            case "event" -> {
                cuEventCreate(event, 0);
                cuGraphAddEventRecordNode(node, graph, null, 0, event);
                return () -> cuEventDestroy(event);
            }
            case "module" -> {
                CUDA_KERNEL_NODE_PARAMS launch =
                        (CUDA_KERNEL_NODE_PARAMS) props.argumentsFor(Entry.named("cuGraphAddKernelNode"))[4];
                cuGraphAddKernelNode(node, graph, null, 0, launch);
            }
            default ->
                handOverUpload(1, copy -> {
                    copy.WidthInBytes = Float.BYTES;
                    copy.dstDevice = props.operand("target");
                    if (kind.equals("array")) {
                        copy.dstMemoryType = CUmemorytype.CU_MEMORYTYPE_ARRAY;
                        copy.dstArray = (CUarray) props.handle(CUarray.class);
                    }
                    cuGraphAddMemcpyNode(node, graph, null, 0, copy, context);
                });
        }
        return props::close;
    }
}

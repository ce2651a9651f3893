package io.github.jcudacompat.conformance;

import static io.github.jcudacompat.kit.conformance.Results.failureOf;
import static io.github.jcudacompat.kit.conformance.Results.intOf;
import static io.github.jcudacompat.kit.conformance.Results.longOf;
import static jcuda.driver.CUevent_flags.CU_EVENT_DEFAULT;
import static jcuda.driver.CUgraphExecUpdateResult.CU_GRAPH_EXEC_UPDATE_ERROR_TOPOLOGY_CHANGED;
import static jcuda.driver.CUstreamCaptureMode.CU_STREAM_CAPTURE_MODE_GLOBAL;
import static jcuda.driver.CUstreamCaptureMode.CU_STREAM_CAPTURE_MODE_RELAXED;
import static jcuda.driver.CUstreamCaptureStatus.CU_STREAM_CAPTURE_STATUS_ACTIVE;
import static jcuda.driver.CUstreamCaptureStatus.CU_STREAM_CAPTURE_STATUS_INVALIDATED;
import static jcuda.driver.CUstreamCaptureStatus.CU_STREAM_CAPTURE_STATUS_NONE;
import static jcuda.driver.CUstream_flags.CU_STREAM_NON_BLOCKING;
import static jcuda.driver.JCudaDriver.cuCtxSetCurrent;
import static jcuda.driver.JCudaDriver.cuEventQuery;
import static jcuda.driver.JCudaDriver.cuEventRecord;
import static jcuda.driver.JCudaDriver.cuGraphAddDependencies;
import static jcuda.driver.JCudaDriver.cuGraphClone;
import static jcuda.driver.JCudaDriver.cuGraphExecUpdate;
import static jcuda.driver.JCudaDriver.cuGraphGetEdges;
import static jcuda.driver.JCudaDriver.cuGraphGetNodes;
import static jcuda.driver.JCudaDriver.cuGraphInstantiate;
import static jcuda.driver.JCudaDriver.cuGraphLaunch;
import static jcuda.driver.JCudaDriver.cuGraphRemoveDependencies;
import static jcuda.driver.JCudaDriver.cuGraphUpload;
import static jcuda.driver.JCudaDriver.cuLaunchHostFunc;
import static jcuda.driver.JCudaDriver.cuMemAlloc;
import static jcuda.driver.JCudaDriver.cuMemAllocAsync;
import static jcuda.driver.JCudaDriver.cuMemFreeAsync;
import static jcuda.driver.JCudaDriver.cuMemcpyDtoDAsync;
import static jcuda.driver.JCudaDriver.cuMemcpyHtoDAsync;
import static jcuda.driver.JCudaDriver.cuMemsetD32Async;
import static jcuda.driver.JCudaDriver.cuStreamAddCallback;
import static jcuda.driver.JCudaDriver.cuStreamBeginCapture;
import static jcuda.driver.JCudaDriver.cuStreamCreate;
import static jcuda.driver.JCudaDriver.cuStreamEndCapture;
import static jcuda.driver.JCudaDriver.cuStreamIsCapturing;
import static jcuda.driver.JCudaDriver.cuStreamQuery;
import static jcuda.driver.JCudaDriver.cuStreamSynchronize;
import static jcuda.driver.JCudaDriver.cuStreamWaitEvent;
import static jcuda.driver.JCudaDriver.cuThreadExchangeStreamCaptureMode;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jcudacompat.kit.conformance.Conformance;
import io.github.jcudacompat.kit.conformance.InPrimaryContext;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import jcuda.CudaException;
import jcuda.Pointer;
import jcuda.Sizeof;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUevent;
import jcuda.driver.CUgraph;
import jcuda.driver.CUgraphExec;
import jcuda.driver.CUgraphNode;
import jcuda.driver.CUstream;
import jcuda.driver.JCudaDriver;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What may be done while a stream is captured, and what becomes of the capture otherwise. */
@Conformance
class CaptureConformanceTest extends InPrimaryContext {
    private static final String UNSUPPORTED = "CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED";
    private static final String INVALIDATED = "CUDA_ERROR_STREAM_CAPTURE_INVALIDATED";
    private static final String INVALID_VALUE = "CUDA_ERROR_INVALID_VALUE";

    private CUstream side;
    private CUevent event;
    private CUdeviceptr data;

    @BeforeEach
    void prepare() {
        side = owned(
                new CUstream(), blank -> cuStreamCreate(blank, CU_STREAM_NON_BLOCKING), JCudaDriver::cuStreamDestroy);
        event = event(CU_EVENT_DEFAULT);
        data = zeroed(3 * Sizeof.INT);
    }

    @Test
    void eventsForkAndJoinAndBecomeEdges() {
        begin(stream);
        cuMemsetD32Async(data, 7, 1, stream);
        follow(side, stream);
        cuMemcpyDtoDAsync(data.withByteOffset(4), data, 4, side);
        cuMemsetD32Async(data.withByteOffset(8), 9, 1, stream);
        assertEquals(CU_STREAM_CAPTURE_STATUS_ACTIVE, statusOf(side));
        follow(stream, side);
        cuMemsetD32Async(data, 1, 1, stream);
        CUgraph graph = end(stream);

        assertEquals(CU_STREAM_CAPTURE_STATUS_NONE, statusOf(side));
        assertEquals(4, longOf(count -> cuGraphGetNodes(graph, null, count)));
        assertEquals(4, longOf(count -> cuGraphGetEdges(graph, null, null, count)));
        assertArrayEquals(new int[3], ints(data, 3));
        cuGraphLaunch(executable(graph), stream);
        assertArrayEquals(new int[] {1, 7, 9}, ints(data, 3));
    }

    @Test
    void workThatIsNotJoinedFailsTheCapture() {
        begin(stream);
        follow(side, stream);
        cuMemsetD32Async(data, 7, 1, side);

        assertEquals("CUDA_ERROR_STREAM_CAPTURE_UNJOINED", failureOf(() -> end(stream)));
    }

    @ParameterizedTest
    @CsvSource({
        "wait, UNSUPPORTED",
        "query, UNSUPPORTED",
        "context, UNSUPPORTED",
        "allocation, UNSUPPORTED",
        "other stream, UNSUPPORTED",
        "allocation on another stream, UNSUPPORTED",
        "callback, UNSUPPORTED",
        "legacy, IMPLICIT",
        "outside event, ISOLATION"
    })
    void mistakeInvalidatesTheCaptureAndTheStreamRecovers(String mistake, String status) {
        cuEventRecord(event, side);
        Runnable call = switch (mistake) {
            case "wait" -> () -> cuStreamSynchronize(stream);
            case "query" -> () -> cuStreamQuery(stream);
            case "context" -> JCudaDriver::cuCtxSynchronize;
            case "allocation" -> () -> cuMemAlloc(new CUdeviceptr(), 4);
            case "other stream" -> () -> cuStreamSynchronize(side);
            case "allocation on another stream" -> () -> cuMemAllocAsync(new CUdeviceptr(), 4, side);
            case "callback" -> () -> cuStreamAddCallback(stream, (same, outcome, none) -> {}, null, 0);
            case "legacy" -> () -> cuMemsetD32Async(data, 1, 1, null);
            default -> () -> cuStreamWaitEvent(stream, event, 0);
        };
        begin(stream);

        String failure = failureOf(call::run);

        assertInvalidated(stream);
        assertEquals("CUDA_ERROR_STREAM_CAPTURE_" + status, failure);
        cuMemsetD32Async(data, 5, 1, stream);
        assertArrayEquals(new int[] {5}, ints(data, 1));
    }

    @Test
    void eventOfACaptureCannotBeAskedAbout() {
        begin(stream);
        cuEventRecord(event, stream);

        String failure = failureOf(() -> cuEventQuery(event));

        assertInvalidated(stream);
        assertEquals("CUDA_ERROR_CAPTURED_EVENT", failure);
    }

    @Test
    void twoCapturesCannotMerge() {
        begin(stream);
        begin(side);

        String failure = failureOf(() -> follow(side, stream));

        assertInvalidated(side);
        assertInvalidated(stream);
        assertEquals("CUDA_ERROR_STREAM_CAPTURE_MERGE", failure);
    }

    @Test
    void legacyStreamIsUsableOnlyBesideANonBlockingCapture() {
        begin(stream);
        String beside = failureOf(() -> statusOf(null));
        end(stream);
        begin(side);
        cuMemsetD32Async(data, 3, 1, null);
        end(side);

        assertEquals("CUDA_ERROR_STREAM_CAPTURE_IMPLICIT", beside);
        assertArrayEquals(new int[] {3}, ints(data, 1));
    }

    @Test
    void captureBeginsAndEndsOnce() {
        assertEquals(UNSUPPORTED, failureOf(() -> begin(null)));
        assertEquals("CUDA_ERROR_ILLEGAL_STATE", failureOf(() -> end(stream)));
        begin(stream);
        String again = failureOf(() -> begin(stream));
        end(stream);

        assertEquals("CUDA_ERROR_ILLEGAL_STATE", again);
    }

    /** The modes are 0 for global, 1 for thread-local and 2 for relaxed. */
    @ParameterizedTest
    @CsvSource({
        "0, 0, false, false",
        "0, 1, false, false",
        "0, 2, false, true",
        "1, 0, false, false",
        "2, 0, false, true",
        "0, 0, true, false",
        "0, 1, true, true",
        "1, 0, true, true"
    })
    void modesSayWhoMayAllocate(int ofCapture, int ofCaller, boolean onAnotherThread, boolean allowed) {
        Supplier<Boolean> allocates = () -> {
            int[] mode = {ofCaller};
            cuThreadExchangeStreamCaptureMode(mode);
            try {
                owned(new CUdeviceptr(), blank -> cuMemAlloc(blank, 4), JCudaDriver::cuMemFree);
                return true;
            } catch (CudaException refused) {
                return false;
            } finally {
                cuThreadExchangeStreamCaptureMode(mode);
            }
        };
        cuStreamBeginCapture(stream, ofCapture);

        boolean allocated = onAnotherThread ? elsewhere(allocates) : allocates.get();

        if (allocated) {
            end(stream);
        } else {
            assertInvalidated(stream);
        }
        assertEquals(allowed, allocated);
    }

    @Test
    void onlyARelaxedCaptureEndsOnAnotherThread() {
        cuStreamBeginCapture(stream, CU_STREAM_CAPTURE_MODE_RELAXED);
        elsewhere(() -> end(stream));
        begin(stream);

        assertEquals("CUDA_ERROR_STREAM_CAPTURE_WRONG_THREAD", elsewhere(() -> failureOf(() -> end(stream))));
        assertEquals(CU_STREAM_CAPTURE_STATUS_NONE, statusOf(stream));
    }

    @Test
    void copyReadsPinnedMemoryWhenItsTurnComesAndTheLaunchDoesNotWait() {
        Pointer host = pinned(4);
        CountDownLatch gate = new CountDownLatch(1);
        begin(stream);
        cuMemcpyHtoDAsync(data, host, 4, stream);
        CUgraphExec executable = executable(end(stream));
        cuGraphUpload(executable, stream);
        host.getByteBuffer().putInt(0, 1);

        cuLaunchHostFunc(stream, none -> await(gate), null);
        cuGraphLaunch(executable, stream);
        host.getByteBuffer().putInt(0, 2);
        gate.countDown();

        assertArrayEquals(new int[] {2}, ints(data, 1));
    }

    @Test
    void memoryThatAGraphAllocatesAndFreesServesLaunchesThatAreQueued() {
        CUdeviceptr temporary = new CUdeviceptr();
        begin(stream);
        cuMemAllocAsync(temporary, 4, stream);
        cuMemcpyDtoDAsync(temporary, data.withByteOffset(4), 4, stream);
        cuMemsetD32Async(data.withByteOffset(4), 6, 1, stream);
        cuMemcpyDtoDAsync(data, temporary, 4, stream);
        cuMemFreeAsync(temporary, stream);
        CUgraph graph = end(stream);
        CUgraphExec executable = executable(graph);

        cuLaunchHostFunc(stream, none -> LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(50)), null);
        cuGraphLaunch(executable, stream);
        cuGraphLaunch(executable, stream);

        assertArrayEquals(new int[] {6, 6}, ints(data, 2));
        assertEquals("CUDA_ERROR_NOT_SUPPORTED", failureOf(() -> cuGraphClone(new CUgraph(), graph)));
        assertEquals("CUDA_ERROR_NOT_SUPPORTED", failureOf(() -> executable(graph)));
    }

    @Test
    void graphThatAllocatesIsLaunchedAgainOnlyAfterTheFree() {
        CUdeviceptr memory = new CUdeviceptr();
        begin(stream);
        cuMemAllocAsync(memory, 4, stream);
        CUgraphExec executable = executable(end(stream));
        cuGraphLaunch(executable, stream);

        assertEquals(INVALID_VALUE, failureOf(() -> cuGraphLaunch(executable, stream)));
        cuMemFreeAsync(memory, stream);
        cuGraphLaunch(executable, stream);
        cuMemFreeAsync(memory, stream);
    }

    @Test
    @Tag(Conformance.CORRECTED)
    void graphWithACycleIsNotInstantiatedAndOneWithOtherEdgesIsNoUpdate() {
        begin(stream);
        cuMemsetD32Async(data, 1, 1, stream);
        cuMemsetD32Async(data, 2, 1, stream);
        CUgraph graph = end(stream);
        CUgraphExec executable = executable(graph);
        CUgraphNode[] first = new CUgraphNode[1];
        CUgraphNode[] second = new CUgraphNode[1];
        cuGraphGetEdges(graph, first, second, new long[1]);
        int[] result = {0};

        assertEquals(INVALID_VALUE, failureOf(() -> cuGraphAddDependencies(graph, first, second, 1)));
        cuGraphAddDependencies(graph, second, first, 1);
        assertEquals(INVALID_VALUE, failureOf(() -> executable(graph)));
        cuGraphRemoveDependencies(graph, second, first, 1);
        cuGraphRemoveDependencies(graph, first, second, 1);
        assertEquals(
                "CUDA_ERROR_GRAPH_EXEC_UPDATE_FAILURE",
                failureOf(() -> cuGraphExecUpdate(executable, graph, null, result)));
        assertEquals(CU_GRAPH_EXEC_UPDATE_ERROR_TOPOLOGY_CHANGED, result[0]);
    }

    private void assertInvalidated(CUstream captured) {
        int status = statusOf(captured);
        String work = failureOf(() -> cuMemsetD32Async(data, 1, 1, captured));

        assertEquals(INVALIDATED, failureOf(() -> end(captured)));
        assertEquals(List.of(CU_STREAM_CAPTURE_STATUS_INVALIDATED, INVALIDATED), List.of(status, work));
    }

    private <T> T elsewhere(Supplier<T> call) {
        return CompletableFuture.supplyAsync(
                        () -> {
                            cuCtxSetCurrent(context);
                            return call.get();
                        },
                        work -> new Thread(work).start())
                .join();
    }

    private void follow(CUstream later, CUstream earlier) {
        cuEventRecord(event, earlier);
        cuStreamWaitEvent(later, event, 0);
    }

    private static void begin(CUstream captured) {
        cuStreamBeginCapture(captured, CU_STREAM_CAPTURE_MODE_GLOBAL);
    }

    private CUgraph end(CUstream captured) {
        return owned(new CUgraph(), blank -> cuStreamEndCapture(captured, blank), JCudaDriver::cuGraphDestroy);
    }

    private CUgraphExec executable(CUgraph graph) {
        return owned(new CUgraphExec(), blank -> cuGraphInstantiate(blank, graph, 0), JCudaDriver::cuGraphExecDestroy);
    }

    private static int statusOf(CUstream captured) {
        return intOf(status -> cuStreamIsCapturing(captured, status));
    }

    private static void await(CountDownLatch gate) {
        try {
            gate.await(10, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }
}

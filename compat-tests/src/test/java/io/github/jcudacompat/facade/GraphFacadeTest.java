package io.github.jcudacompat.facade;

import static io.github.jcudacompat.kit.Refusals.assertRefused;
import static jcuda.driver.JCudaDriver.cuGraphDestroy;
import static jcuda.driver.JCudaDriver.cuLaunchHostFunc;
import static jcuda.driver.JCudaDriver.cuStreamBeginCapture;
import static jcuda.driver.JCudaDriver.cuStreamEndCapture;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jcudacompat.kit.Needs;
import io.github.jcudacompat.kit.OnDevice;
import io.github.jcudacompat.kit.conformance.Conformance;
import java.util.EnumSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import jcuda.compat.CudaCallException;
import jcuda.compat.CudaEvent;
import jcuda.compat.CudaGraph;
import jcuda.compat.CudaStream;
import jcuda.compat.Kernel;
import jcuda.compat.Launch;
import jcuda.compat.Memory;
import jcuda.compat.StreamFlag;
import jcuda.compat.blas.Blas;
import jcuda.driver.CUgraph;
import jcuda.driver.CUresult;
import jcuda.driver.CUstreamCaptureMode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@Conformance
class GraphFacadeTest extends OnDevice {
    private static final Class<IllegalStateException> STATE = IllegalStateException.class;

    private CudaStream stream;
    private Memory<int[]> counter;
    private Kernel add;

    @BeforeEach
    void prepare() {
        Needs.nvrtc();
        stream = gpu.createStream(EnumSet.of(StreamFlag.NON_BLOCKING));
        counter = gpu.upload(new int[1]);
        add = gpu.compile(ADD, "add");
    }

    @Test
    void capturedWorkRunsOnlyWhenLaunchedAndEachTime() {
        AtomicInteger callbacks = new AtomicInteger();
        CudaStream side = gpu.createStream();
        CudaEvent event = gpu.createEvent();
        CudaGraph graph = stream.capture(() -> {
            increment(stream, 1);
            stream.record(event);
            side.waitFor(event);
            increment(side, 10);
            side.record(event);
            stream.waitFor(event);
            cuLaunchHostFunc(stream.toDriver(), ignored -> callbacks.incrementAndGet(), null);
        });
        assertEquals(0, count());

        System.gc();
        graph.launch(stream);
        graph.launch(stream);
        stream.close();
        graph.launch();
        graph.close();

        assertEquals(List.of(33, 3), List.of(count(), callbacks.get()));
        assertRefused(STATE, "The graph is closed", graph::launch);
    }

    @Test
    void temporariesLastAsLongAsTheGraph() {
        Memory<double[]> sum = gpu.allocate(double[].class, 1);
        long[] address = {0};
        CudaGraph graph = stream.capture(() -> {
            try (Blas blas = Blas.open(gpu);
                    Memory<double[]> temporary = gpu.allocate(double[].class, 1 << 20, stream)) {
                blas.setStream(stream);
                temporary.fill(0.1, stream);
                blas.asum(temporary.slice(0, 10_000), sum);
                address[0] = temporary.address();
            }
        });
        gpu.allocate(double[].class, 1 << 20).fill(5);

        graph.launch();

        assertEquals(1000, sum.toArray()[0], 1e-9);
        gpu.wrap(address[0], double[].class, 1).close();
        graph.close();
        assertRefused(
                IllegalArgumentException.class, "nothing that CUDA has", () -> gpu.wrap(address[0], double[].class, 1));
    }

    @Test
    void graphDoesNotOutliveWhatItUses() {
        CudaGraph graph = stream.capture(() -> increment(stream, 1));
        add.close();
        assertRefused(STATE, "The kernel add is closed", graph::launch);

        CudaGraph fill = stream.capture(() -> counter.slice(0, 1).fill(1, stream));
        counter.close();
        assertRefused(STATE, "The device memory int[1] is closed", fill::launch);
    }

    @Test
    void workThatWouldBeMissingIsRefusedAndTheStreamRecovers() {
        Blas blas = Blas.open(gpu);
        Memory<float[]> x = gpu.upload(new float[1]);
        String elsewhere = "not for the stream that is being captured";

        assertRefused(STATE, elsewhere, () -> stream.capture(() -> add.launch(Launch.of(1, 1), counter, 1)));
        assertRefused(STATE, elsewhere, () -> stream.capture(() -> counter.copyFrom(new int[] {1})));
        assertRefused(STATE, elsewhere, () -> stream.capture(() -> blas.scal(2, x)));
        blas.setStream(stream);
        assertRefused(STATE, "A result for the host cannot", () -> stream.capture(() -> blas.nrm2(x)));
        assertRefused(
                STATE,
                "A future cannot",
                () -> stream.capture(() -> stream.whenDone().join()));
        assertRefused(STATE, "capturing already", () -> stream.capture(() -> stream.capture(() -> {})));
        assertRefused(
                STATE, "The default stream cannot", () -> gpu.defaultStream().capture(() -> {}));
        assertRefused(CudaCallException.class, "capturing", () -> stream.capture(stream::synchronize));
        increment(stream, 5);

        assertEquals(5, count());
    }

    @Test
    void memoryIsFreedBesideALegacyCapture() {
        CUgraph graph = new CUgraph();
        Memory<int[]> unused = gpu.allocate(int[].class, 1);

        cuStreamBeginCapture(stream.toDriver(), CUstreamCaptureMode.CU_STREAM_CAPTURE_MODE_GLOBAL);
        increment(stream, 1);
        unused.close();

        assertEquals(CUresult.CUDA_SUCCESS, cuStreamEndCapture(stream.toDriver(), graph));
        cuGraphDestroy(graph);
    }

    private void increment(CudaStream on, int amount) {
        add.launch(Launch.of(1, 1).on(on), counter, amount);
    }

    private int count() {
        gpu.synchronize();
        return counter.toArray()[0];
    }
}

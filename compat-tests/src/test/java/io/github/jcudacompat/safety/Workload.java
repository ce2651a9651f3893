package io.github.jcudacompat.safety;

import static jcuda.driver.JCudaDriver.cuGraphAddHostNode;
import static jcuda.driver.JCudaDriver.cuGraphCreate;
import static jcuda.driver.JCudaDriver.cuGraphDestroy;
import static jcuda.driver.JCudaDriver.cuGraphExecDestroy;
import static jcuda.driver.JCudaDriver.cuGraphInstantiate;
import static jcuda.driver.JCudaDriver.cuGraphLaunch;
import static jcuda.runtime.JCuda.cudaMemcpyAsync;
import static jcuda.runtime.JCuda.cudaSetDevice;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToHost;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToDevice;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import jcuda.Pointer;
import jcuda.compat.CudaEvent;
import jcuda.compat.CudaStream;
import jcuda.compat.Device;
import jcuda.compat.Kernel;
import jcuda.compat.Launch;
import jcuda.compat.Memory;
import jcuda.compat.StreamFlag;
import jcuda.compat.blas.Blas;
import jcuda.compat.blas.Matrix;
import jcuda.driver.CUDA_HOST_NODE_PARAMS;
import jcuda.driver.CUgraph;
import jcuda.driver.CUgraphExec;
import jcuda.driver.CUgraphNode;
import jcuda.driver.CUstream;

/** One thread's share of the soak: operations in random order through both APIs, each checked. */
final class Workload {
    /** The usual mix. */
    static final List<String> ALL = List.of("copy", "copy", "launch", "multiply", "graph", "pin");

    private static final Map<String, Consumer<Workload>> OPERATIONS = Map.of(
            "copy", Workload::copy,
            "launch", Workload::launch,
            "multiply", Workload::multiply,
            "graph", Workload::runGraph,
            "pin", Workload::pinAndCopy);

    private static final int MAX_INTS = 1 << 21;
    private static final int SIDE = 128;
    private static final String ADD = """
            extern "C" __global__ void add(int* data, int amount) { data[threadIdx.x] += amount; }
            """;

    private final Device gpu;
    private final SplittableRandom random;
    private final int[] sent;
    private final int[] received = new int[MAX_INTS];
    private final Memory<int[]> memory;
    private final CudaStream stream;
    private final Kernel kernel;
    private final Blas blas;
    private final List<Consumer<Workload>> operations;

    Workload(Device gpu, int seed, List<String> mix) {
        if (!ALL.containsAll(mix)) {
            throw new IllegalArgumentException(mix + " is not a choice of " + new TreeSet<>(ALL));
        }
        operations = mix.stream().map(OPERATIONS::get).toList();
        this.gpu = gpu;
        random = new SplittableRandom(seed);
        sent = random.ints(2L * MAX_INTS).toArray();
        memory = gpu.allocate(int[].class, MAX_INTS);
        stream = gpu.createStream(EnumSet.of(StreamFlag.NON_BLOCKING));
        kernel = mix.contains("launch") ? gpu.compile(ADD, "add") : null;
        blas = Blas.open(gpu);
    }

    /** Returns the time that each operation took. */
    long[] runFor(long nanos) {
        cudaSetDevice(0);
        LongStream.Builder times = LongStream.builder();
        for (long start = System.nanoTime(), last = start; last - start < nanos; ) {
            operations.get(random.nextInt(operations.size())).accept(this);
            long now = System.nanoTime();
            times.add(now - last);
            last = now;
        }
        return times.build().toArray();
    }

    /** From 4 bytes to 8 MiB, with each power of two as likely. */
    private void copy() {
        int count = 1 + random.nextInt(MAX_INTS >> random.nextInt(21));
        int from = upload(count);
        download(count);
        assertEquals(-1, Arrays.mismatch(sent, from, from + count, received, 0, count));
    }

    private void launch() {
        int from = upload(SIDE);
        int amount = random.nextInt();
        kernel.launch(Launch.of(1, SIDE).on(stream), memory, amount);
        download(SIDE);
        IntStream.range(0, SIDE).forEach(i -> assertEquals(sent[from + i] + amount, received[i]));
    }

    private void multiply() {
        float[] factor = new float[SIDE * SIDE];
        float[] expected = new float[SIDE * SIDE];
        int value = random.nextInt(100);
        Arrays.fill(factor, value);
        Arrays.fill(expected, SIDE * value * value);
        try (Memory<float[]> a = gpu.upload(factor);
                Memory<float[]> c = gpu.allocate(float[].class, factor.length)) {
            Matrix<float[]> square = Matrix.rowMajor(a, SIDE, SIDE);
            blas.gemm(1, square, square, 0, Matrix.rowMajor(c, SIDE, SIDE));
            assertArrayEquals(expected, c.toArray());
        }
    }

    private void runGraph() {
        CUgraph graph = new CUgraph();
        CUgraphExec executable = new CUgraphExec();
        CUDA_HOST_NODE_PARAMS call = new CUDA_HOST_NODE_PARAMS();
        int[] runs = new int[256];
        call.fn = data -> runs[0]++;
        cuGraphCreate(graph, 0);
        cuGraphAddHostNode(new CUgraphNode(), graph, null, 0, call);
        cuGraphInstantiate(executable, graph, 0);
        cuGraphDestroy(graph);
        cuGraphLaunch(executable, new CUstream(stream.toLegacy()));
        cuGraphLaunch(executable, new CUstream(stream.toLegacy()));
        if (random.nextBoolean()) {
            stream.synchronize();
        }
        cuGraphExecDestroy(executable);
        stream.synchronize();
        assertEquals(2, runs[0]);
    }

    /** With a stream and an event that last only as long. */
    private void pinAndCopy() {
        int from = upload(SIDE);
        stream.synchronize();
        try (CudaStream brief = gpu.createStream();
                CudaEvent done = gpu.createEvent();
                Memory<int[]> pinned = gpu.allocatePinned(int[].class, SIDE)) {
            pinned.copyFrom(memory.slice(0, SIDE), brief);
            brief.record(done);
            done.synchronize();
            assertEquals(
                    IntBuffer.wrap(sent, from, SIDE),
                    pinned.toLegacy().getByteBuffer().asIntBuffer());
        }
    }

    /** Returns where in the array it started. */
    private int upload(int count) {
        int from = random.nextInt(MAX_INTS);
        cudaMemcpyAsync(
                memory.toLegacy(),
                Pointer.to(sent).withByteOffset(4L * from),
                4L * count,
                cudaMemcpyHostToDevice,
                stream.toLegacy());
        return from;
    }

    private void download(int count) {
        cudaMemcpyAsync(Pointer.to(received), memory.toLegacy(), 4L * count, cudaMemcpyDeviceToHost, stream.toLegacy());
    }
}

package io.github.jcudacompat.benchmarks.gpu;

import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToHost;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToDevice;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import jcuda.Pointer;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.JCudaDriver;
import jcuda.jcublas.JCublas;
import jcuda.jcublas.JCublas2;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaStream_t;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** A copy along each {@link Route}. Every thread has a stream and memory of its own. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@Warmup(iterations = 1, time = 15, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 3, time = 6, timeUnit = TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters, and then calls the set-up.
public class Routes {
    private static final byte[] CONTENT = new byte[Route.COPY_BYTES];

    static {
        new SplittableRandom().nextBytes(CONTENT);
        JCuda.setExceptionsEnabled(true);
        JCudaDriver.setExceptionsEnabled(true);
        JCublas.setExceptionsEnabled(true);
        JCublas2.setExceptionsEnabled(true);
    }

    @Param
    public Route route;

    @Param
    public Direction direction;

    // The content goes from the source through the array to the target. One of those two steps is timed.
    private final CUdeviceptr source = new CUdeviceptr();
    private final CUdeviceptr target = new CUdeviceptr();
    private final cudaStream_t stream = new cudaStream_t();
    private Pointer array;

    @Setup(Level.Trial)
    public void prepare() {
        array = route.newArray();
        JCuda.cudaStreamCreateWithFlags(stream, JCuda.cudaStreamNonBlocking);
        JCuda.cudaMalloc(source, Route.DEVICE_BYTES);
        JCuda.cudaMalloc(target, Route.DEVICE_BYTES);
        JCuda.cudaMemset(target, 0, Route.DEVICE_BYTES);
        copyRows(source, route.devicePitch(), Pointer.to(CONTENT), Route.WIDTH, cudaMemcpyHostToDevice);
        if (direction == Direction.UPLOAD) {
            route.download(array, source, stream);
        }
    }

    @Benchmark
    public void copy() {
        if (direction == Direction.UPLOAD) {
            route.upload(target, array, stream);
        } else {
            route.download(array, source, stream);
        }
    }

    @TearDown(Level.Trial)
    public void check() {
        if (direction == Direction.DOWNLOAD) {
            route.upload(target, array, stream);
        }
        byte[] arrived = new byte[CONTENT.length];
        copyRows(Pointer.to(arrived), Route.WIDTH, target, route.devicePitch(), cudaMemcpyDeviceToHost);
        if (!Arrays.equals(CONTENT, arrived)) {
            throw new IllegalStateException(route + " changed byte " + Arrays.mismatch(CONTENT, arrived));
        }
        JCuda.cudaFree(source);
        JCuda.cudaFree(target);
        JCuda.cudaStreamDestroy(stream);
    }

    private static void copyRows(Pointer to, int toPitch, Pointer from, int fromPitch, int kind) {
        JCuda.cudaMemcpy2D(to, toPitch, from, fromPitch, Route.WIDTH, CONTENT.length / Route.WIDTH, kind);
        JCuda.cudaDeviceSynchronize();
    }
}

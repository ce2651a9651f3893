package io.github.jcudacompat.benchmarks.gpu;

import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToHost;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToDevice;

import java.util.Arrays;
import java.util.SplittableRandom;
import jcuda.Pointer;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.JCudaDriver;
import jcuda.jcublas.JCublas;
import jcuda.jcublas.JCublas2;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaStream_t;

/** A copy along a {@link Route}, with a stream and memory of its own. Closing it checks what it has copied. */
final class RouteCopy implements Runnable, AutoCloseable {
    private static final byte[] CONTENT = new byte[Route.COPY_BYTES];

    static {
        new SplittableRandom().nextBytes(CONTENT);
        JCuda.setExceptionsEnabled(true);
        JCudaDriver.setExceptionsEnabled(true);
        JCublas.setExceptionsEnabled(true);
        JCublas2.setExceptionsEnabled(true);
    }

    private final Route route;
    private final boolean upload;

    // The content goes from the source through the array to the target. One of those two steps is timed.
    private final CUdeviceptr source = new CUdeviceptr();
    private final CUdeviceptr target = new CUdeviceptr();
    private final cudaStream_t stream = new cudaStream_t();
    private final Pointer array;

    /** The route comes by name, since another class loader has another enum. */
    RouteCopy(String routeName, boolean upload) {
        this.route = Route.valueOf(routeName);
        this.upload = upload;
        this.array = route.newArray();
        JCuda.cudaStreamCreateWithFlags(stream, JCuda.cudaStreamNonBlocking);
        JCuda.cudaMalloc(source, Route.DEVICE_BYTES);
        JCuda.cudaMalloc(target, Route.DEVICE_BYTES);
        JCuda.cudaMemset(target, 0, Route.DEVICE_BYTES);
        copyRows(source, route.devicePitch(), Pointer.to(CONTENT), Route.WIDTH, cudaMemcpyHostToDevice);
        if (upload) {
            route.download(array, source, stream);
        }
    }

    @Override
    public void run() {
        if (upload) {
            route.upload(target, array, stream);
        } else {
            route.download(array, source, stream);
        }
    }

    @Override
    public void close() {
        if (!upload) {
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

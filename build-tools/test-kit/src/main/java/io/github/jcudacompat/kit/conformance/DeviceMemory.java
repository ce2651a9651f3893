package io.github.jcudacompat.kit.conformance;

import static jcuda.runtime.JCuda.cudaDeviceSynchronize;
import static jcuda.runtime.JCuda.cudaFree;
import static jcuda.runtime.JCuda.cudaFreeHost;
import static jcuda.runtime.JCuda.cudaMalloc;
import static jcuda.runtime.JCuda.cudaMallocHost;
import static jcuda.runtime.JCuda.cudaMemcpy;
import static jcuda.runtime.JCuda.cudaMemset;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToHost;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToDevice;

import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentLinkedQueue;
import jcuda.Pointer;

/** Device memory that is freed when the test ends. */
public final class DeviceMemory {
    private static final Queue<Pointer> LIVE = new ConcurrentLinkedQueue<>();

    private DeviceMemory() {}

    public static Pointer zeroed(long bytes) {
        Pointer pointer = new Pointer();
        cudaMalloc(pointer, bytes);
        LIVE.add(pointer);
        cudaMemset(pointer, 0, bytes);
        cudaDeviceSynchronize();
        return pointer;
    }

    public static Pointer holding(byte[] content) {
        return holding(Pointer.to(content), content.length);
    }

    public static Pointer holding(Pointer host, long bytes) {
        Pointer pointer = zeroed(bytes);
        cudaMemcpy(pointer, host, bytes, cudaMemcpyHostToDevice);
        cudaDeviceSynchronize();
        return pointer;
    }

    /** Reads through pinned memory, so that a fault in the path for arrays cannot cancel itself out. */
    public static byte[] read(Pointer device, int bytes) {
        Pointer pinned = new Pointer();
        cudaMallocHost(pinned, bytes);
        cudaMemcpy(pinned, device, bytes, cudaMemcpyDeviceToHost);
        byte[] content = new byte[bytes];
        pinned.getByteBuffer().get(content);
        cudaFreeHost(pinned);
        return content;
    }

    public static byte[] randomBytes(int count) {
        byte[] bytes = new byte[count];
        new SplittableRandom(count).nextBytes(bytes);
        return bytes;
    }

    public static void freeAll() {
        while (!LIVE.isEmpty()) {
            cudaFree(LIVE.remove());
        }
    }
}

package io.github.jcudacompat.cublas.differential;

import static jcuda.runtime.JCuda.cudaDeviceSynchronize;
import static jcuda.runtime.JCuda.cudaMallocHost;
import static jcuda.runtime.JCuda.cudaMemcpy;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToHost;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToDevice;

import io.github.jcudacompat.kit.Legacy;
import io.github.jcudacompat.kit.conformance.DeviceMemory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import jcuda.Pointer;

/** A region of device memory for each parameter of a call, and one of pinned memory. */
final class Workspace {
    static final int MAX_BATCH = 3;

    /** Room for one matrix of the largest size and type. */
    static final int MATRIX_BYTES = 16 * 16 * 16;

    /** The matrices of a batch, and after them the table of their addresses. */
    static final int REGION_BYTES = (MAX_BATCH + 1) * MATRIX_BYTES;

    static final int PINNED_BYTES = 128;

    private static final int MAX_PARAMETERS = 24;
    private static final int BYTES = MAX_PARAMETERS * REGION_BYTES;

    private final Pointer device = DeviceMemory.zeroed(BYTES);
    private final Pointer pinned = new Pointer();

    Workspace() {
        cudaMallocHost(pinned, (long) MAX_PARAMETERS * PINNED_BYTES);
    }

    static ByteBuffer blankImage() {
        return ByteBuffer.allocate(BYTES).order(ByteOrder.nativeOrder());
    }

    static ByteBuffer region(ByteBuffer image, int position) {
        return image.slice(position * REGION_BYTES, REGION_BYTES).order(ByteOrder.nativeOrder());
    }

    long deviceAddress(int position) {
        return Legacy.valueOf(device) + (long) position * REGION_BYTES;
    }

    long pinnedAddress(int position) {
        return Legacy.valueOf(pinned) + (long) position * PINNED_BYTES;
    }

    ByteBuffer pinned(int position) {
        return pinned.getByteBuffer((long) position * PINNED_BYTES, PINNED_BYTES);
    }

    void upload(ByteBuffer image) {
        cudaMemcpy(device, Pointer.to(image), BYTES, cudaMemcpyHostToDevice);
        cudaDeviceSynchronize();
    }

    ByteBuffer download() {
        ByteBuffer image = blankImage();
        cudaDeviceSynchronize();
        cudaMemcpy(Pointer.to(image), device, BYTES, cudaMemcpyDeviceToHost);
        return image;
    }
}

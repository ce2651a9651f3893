package io.github.jcudacompat.benchmarks.gpu;

import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToHost;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToDevice;

import jcuda.Pointer;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUstream;
import jcuda.driver.JCudaDriver;
import jcuda.jcublas.JCublas;
import jcuda.jcublas.JCublas2;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaStream_t;

/** The legacy API's ways to copy an array. Unless the name says otherwise, it is a {@code float[]}. */
public enum Route {
    RUNTIME("`cudaMemcpy`"),
    RUNTIME_ASYNC("`cudaMemcpyAsync`"),
    PITCHED("`cudaMemcpy2D`"),
    DRIVER("`cuMemcpyHtoD`, `DtoH`"),
    DRIVER_ASYNC("`cuMemcpyHtoDAsync`, `DtoHAsync`"),
    VECTOR("`cublasSetVector`, `GetVector`"),
    MATRIX("`cublasSetMatrix`, `GetMatrix`"),
    CLASSIC_VECTOR("`cublasSetVector`, `GetVector` of v1"),
    BYTES("`byte[]`"),
    CHARS("`char[]`"),
    SHORTS("`short[]`"),
    INTS("`int[]`"),
    LONGS("`long[]`"),
    DOUBLES("`double[]`");

    public static final int COPY_BYTES = 16 << 20;

    /** Matrices have a gap after each column on the device, so that they cannot be copied as a line. */
    private static final int ROWS = 2048;

    private static final int COLUMNS = COPY_BYTES / Float.BYTES / ROWS;
    private static final int DEVICE_ROWS = ROWS + 128;

    static final int WIDTH = ROWS * Float.BYTES;
    static final int DEVICE_BYTES = DEVICE_ROWS * Float.BYTES * COLUMNS;

    private final String title;

    Route(String title) {
        this.title = title;
    }

    /** In Markdown. */
    public String title() {
        return title;
    }

    /** The bytes from one run of {@link #WIDTH} to the next on the device. */
    int devicePitch() {
        return this == PITCHED || this == MATRIX ? DEVICE_ROWS * Float.BYTES : WIDTH;
    }

    Pointer newArray() {
        return switch (this) {
            case BYTES -> Pointer.to(new byte[COPY_BYTES]);
            case CHARS -> Pointer.to(new char[COPY_BYTES / Character.BYTES]);
            case SHORTS -> Pointer.to(new short[COPY_BYTES / Short.BYTES]);
            case INTS -> Pointer.to(new int[COPY_BYTES / Integer.BYTES]);
            case LONGS -> Pointer.to(new long[COPY_BYTES / Long.BYTES]);
            case DOUBLES -> Pointer.to(new double[COPY_BYTES / Double.BYTES]);
            default -> Pointer.to(new float[COPY_BYTES / Float.BYTES]);
        };
    }

    void upload(CUdeviceptr device, Pointer array, cudaStream_t stream) {
        int kind = cudaMemcpyHostToDevice;
        switch (this) {
            case RUNTIME_ASYNC -> JCuda.cudaMemcpyAsync(device, array, COPY_BYTES, kind, stream);
            case PITCHED -> JCuda.cudaMemcpy2D(device, devicePitch(), array, WIDTH, WIDTH, COLUMNS, kind);
            case DRIVER -> JCudaDriver.cuMemcpyHtoD(device, array, COPY_BYTES);
            case DRIVER_ASYNC -> JCudaDriver.cuMemcpyHtoDAsync(device, array, COPY_BYTES, new CUstream(stream));
            case VECTOR -> JCublas2.cublasSetVector(ROWS * COLUMNS, Float.BYTES, array, 1, device, 1);
            case MATRIX -> JCublas2.cublasSetMatrix(ROWS, COLUMNS, Float.BYTES, array, ROWS, device, DEVICE_ROWS);
            case CLASSIC_VECTOR -> JCublas.cublasSetVector(ROWS * COLUMNS, Float.BYTES, array, 1, device, 1);
            default -> JCuda.cudaMemcpy(device, array, COPY_BYTES, kind);
        }
        await(stream);
    }

    void download(Pointer array, CUdeviceptr device, cudaStream_t stream) {
        int kind = cudaMemcpyDeviceToHost;
        switch (this) {
            case RUNTIME_ASYNC -> JCuda.cudaMemcpyAsync(array, device, COPY_BYTES, kind, stream);
            case PITCHED -> JCuda.cudaMemcpy2D(array, WIDTH, device, devicePitch(), WIDTH, COLUMNS, kind);
            case DRIVER -> JCudaDriver.cuMemcpyDtoH(array, device, COPY_BYTES);
            case DRIVER_ASYNC -> JCudaDriver.cuMemcpyDtoHAsync(array, device, COPY_BYTES, new CUstream(stream));
            case VECTOR -> JCublas2.cublasGetVector(ROWS * COLUMNS, Float.BYTES, device, 1, array, 1);
            case MATRIX -> JCublas2.cublasGetMatrix(ROWS, COLUMNS, Float.BYTES, device, DEVICE_ROWS, array, ROWS);
            case CLASSIC_VECTOR -> JCublas.cublasGetVector(ROWS * COLUMNS, Float.BYTES, device, 1, array, 1);
            default -> JCuda.cudaMemcpy(array, device, COPY_BYTES, kind);
        }
        await(stream);
    }

    private void await(cudaStream_t stream) {
        JCuda.cudaStreamSynchronize(this == RUNTIME_ASYNC || this == DRIVER_ASYNC ? stream : new cudaStream_t());
    }
}

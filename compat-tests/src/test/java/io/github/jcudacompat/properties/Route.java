package io.github.jcudacompat.properties;

import static jcuda.driver.JCudaDriver.cuMemcpy2DUnaligned;
import static jcuda.driver.JCudaDriver.cuMemcpyDtoH;
import static jcuda.driver.JCudaDriver.cuMemcpyHtoD;
import static jcuda.runtime.JCuda.cudaMemcpy;
import static jcuda.runtime.JCuda.cudaMemcpy2D;
import static jcuda.runtime.JCuda.cudaMemcpy2DAsync;
import static jcuda.runtime.JCuda.cudaMemcpy3D;
import static jcuda.runtime.JCuda.cudaMemcpyAsync;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDefault;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToHost;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToDevice;

import jcuda.Pointer;
import jcuda.driver.CUDA_MEMCPY2D;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUmemorytype;
import jcuda.jcublas.JCublas2;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaExtent;
import jcuda.runtime.cudaMemcpy3DParms;
import jcuda.runtime.cudaPitchedPtr;

/** The functions that copy rows between Java's memory and the device. */
enum Route {
    LINEAR,
    LINEAR_ASYNC,
    DRIVER,
    PITCHED,
    PITCHED_ASYNC,
    DRIVER_PITCHED,
    BOX,
    VECTOR,
    MATRIX;

    /** One end of a copy. */
    record End(Pointer start, int pitch) {}

    boolean hasRows() {
        return compareTo(PITCHED) >= 0;
    }

    /** Returns the status. For a vector, each pitch is a multiple of the width. */
    int copy(End to, End from, int width, int rows, boolean upload) {
        int kind = upload ? cudaMemcpyHostToDevice : cudaMemcpyDeviceToHost;
        return switch (this) {
            case LINEAR -> cudaMemcpy(to.start(), from.start(), width, cudaMemcpyDefault);
            case LINEAR_ASYNC -> cudaMemcpyAsync(to.start(), from.start(), width, kind, JCuda.cudaStreamPerThread);
            case DRIVER ->
                upload
                        ? cuMemcpyHtoD((CUdeviceptr) to.start(), from.start(), width)
                        : cuMemcpyDtoH(to.start(), (CUdeviceptr) from.start(), width);
            case PITCHED -> cudaMemcpy2D(to.start(), to.pitch(), from.start(), from.pitch(), width, rows, kind);
            case PITCHED_ASYNC ->
                cudaMemcpy2DAsync(
                        to.start(),
                        to.pitch(),
                        from.start(),
                        from.pitch(),
                        width,
                        rows,
                        kind,
                        JCuda.cudaStreamPerThread);
            case DRIVER_PITCHED -> cuMemcpy2DUnaligned(rectangle(to, from, width, rows, upload));
            case BOX -> cudaMemcpy3D(box(to, from, width, rows));
            case VECTOR ->
                upload
                        ? JCublas2.cublasSetVector(
                                rows, width, from.start(), from.pitch() / width, to.start(), to.pitch() / width)
                        : JCublas2.cublasGetVector(
                                rows, width, from.start(), from.pitch() / width, to.start(), to.pitch() / width);
            case MATRIX ->
                upload
                        ? JCublas2.cublasSetMatrix(width, rows, 1, from.start(), from.pitch(), to.start(), to.pitch())
                        : JCublas2.cublasGetMatrix(width, rows, 1, from.start(), from.pitch(), to.start(), to.pitch());
        };
    }

    private static CUDA_MEMCPY2D rectangle(End to, End from, int width, int rows, boolean upload) {
        CUDA_MEMCPY2D copy = new CUDA_MEMCPY2D();
        copy.srcMemoryType = upload ? CUmemorytype.CU_MEMORYTYPE_HOST : CUmemorytype.CU_MEMORYTYPE_DEVICE;
        copy.dstMemoryType = upload ? CUmemorytype.CU_MEMORYTYPE_DEVICE : CUmemorytype.CU_MEMORYTYPE_HOST;
        if (upload) {
            copy.srcHost = from.start();
            copy.dstDevice = (CUdeviceptr) to.start();
        } else {
            copy.srcDevice = (CUdeviceptr) from.start();
            copy.dstHost = to.start();
        }
        copy.srcPitch = from.pitch();
        copy.dstPitch = to.pitch();
        copy.WidthInBytes = width;
        copy.Height = rows;
        return copy;
    }

    /** The rows make up as many planes as divide them evenly, up to three. */
    private static cudaMemcpy3DParms box(End to, End from, int width, int rows) {
        int planes = rows % 3 == 0 ? 3 : 2 - rows % 2;
        cudaMemcpy3DParms copy = new cudaMemcpy3DParms();
        copy.srcPtr = planesAt(from, rows / planes);
        copy.dstPtr = planesAt(to, rows / planes);
        copy.extent = new cudaExtent(width, rows / planes, planes);
        copy.kind = cudaMemcpyDefault;
        return copy;
    }

    private static cudaPitchedPtr planesAt(End end, int rows) {
        cudaPitchedPtr planes = new cudaPitchedPtr();
        planes.ptr = end.start();
        planes.pitch = end.pitch();
        planes.xsize = end.pitch();
        planes.ysize = rows;
        return planes;
    }
}

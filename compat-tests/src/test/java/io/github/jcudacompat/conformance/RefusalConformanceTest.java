package io.github.jcudacompat.conformance;

import static io.github.jcudacompat.kit.conformance.Results.filled;
import static jcuda.driver.CUevent_flags.CU_EVENT_DEFAULT;
import static jcuda.driver.CUresult.CUDA_ERROR_CONTEXT_IS_DESTROYED;
import static jcuda.driver.CUresult.CUDA_ERROR_INVALID_CONTEXT;
import static jcuda.driver.CUresult.CUDA_ERROR_INVALID_HANDLE;
import static jcuda.driver.CUresult.CUDA_ERROR_NOT_PERMITTED;
import static jcuda.driver.CUresult.CUDA_SUCCESS;
import static jcuda.driver.JCudaDriver.cuCtxCreate;
import static jcuda.driver.JCudaDriver.cuCtxDestroy;
import static jcuda.driver.JCudaDriver.cuCtxPopCurrent;
import static jcuda.driver.JCudaDriver.cuCtxPushCurrent;
import static jcuda.driver.JCudaDriver.cuEventCreate;
import static jcuda.driver.JCudaDriver.cuEventRecord;
import static jcuda.driver.JCudaDriver.cuLaunchHostFunc;
import static jcuda.driver.JCudaDriver.cuMemAlloc;
import static jcuda.driver.JCudaDriver.cuMemAllocPitch;
import static jcuda.driver.JCudaDriver.cuMemFree;
import static jcuda.driver.JCudaDriver.cuMemsetD32;
import static jcuda.driver.JCudaDriver.cuMemsetD8;
import static jcuda.driver.JCudaDriver.cuStreamQuery;
import static jcuda.driver.JCudaDriver.cuStreamSynchronize;
import static jcuda.runtime.JCuda.cudaEventCreateWithFlags;
import static jcuda.runtime.JCuda.cudaEventElapsedTime;
import static jcuda.runtime.JCuda.cudaEventInterprocess;
import static jcuda.runtime.JCuda.cudaEventQuery;
import static jcuda.runtime.JCuda.cudaEventRecord;
import static jcuda.runtime.JCuda.cudaFree;
import static jcuda.runtime.JCuda.cudaFreeHost;
import static jcuda.runtime.JCuda.cudaHostAlloc;
import static jcuda.runtime.JCuda.cudaHostGetDevicePointer;
import static jcuda.runtime.JCuda.cudaHostRegister;
import static jcuda.runtime.JCuda.cudaHostUnregister;
import static jcuda.runtime.JCuda.cudaMalloc;
import static jcuda.runtime.JCuda.cudaMallocManaged;
import static jcuda.runtime.JCuda.cudaMemAdvise;
import static jcuda.runtime.JCuda.cudaMemPrefetchAsync;
import static jcuda.runtime.JCuda.cudaMemRangeGetAttribute;
import static jcuda.runtime.JCuda.cudaMemcpy;
import static jcuda.runtime.JCuda.cudaMemcpy2D;
import static jcuda.runtime.JCuda.cudaMemcpyPeer;
import static jcuda.runtime.JCuda.cudaMemset;
import static jcuda.runtime.JCuda.cudaMemset2D;
import static jcuda.runtime.JCuda.cudaStreamCreateWithFlags;
import static jcuda.runtime.JCuda.cudaStreamDestroy;
import static jcuda.runtime.cudaError.cudaErrorHostMemoryAlreadyRegistered;
import static jcuda.runtime.cudaError.cudaErrorHostMemoryNotRegistered;
import static jcuda.runtime.cudaError.cudaErrorInvalidDevice;
import static jcuda.runtime.cudaError.cudaErrorInvalidMemcpyDirection;
import static jcuda.runtime.cudaError.cudaErrorInvalidPitchValue;
import static jcuda.runtime.cudaError.cudaErrorInvalidResourceHandle;
import static jcuda.runtime.cudaError.cudaErrorInvalidValue;
import static jcuda.runtime.cudaError.cudaErrorMemoryAllocation;
import static jcuda.runtime.cudaError.cudaSuccess;
import static jcuda.runtime.cudaMemRangeAttribute.cudaMemRangeAttributeReadMostly;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToDevice;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToHost;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToDevice;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToHost;
import static jcuda.runtime.cudaMemoryAdvise.cudaMemAdviseSetReadMostly;

import io.github.jcudacompat.kit.conformance.Conformance;
import io.github.jcudacompat.kit.conformance.ExpectingStatuses;
import jcuda.Pointer;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUevent;
import jcuda.driver.CUstream;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaEvent_t;
import jcuda.runtime.cudaStream_t;
import org.junit.jupiter.api.Test;

/** The statuses of calls that are wrong or odd, but safe to make on a GPU. */
@Conformance
class RefusalConformanceTest extends ExpectingStatuses {
    @Test
    void allocations() {
        expect(cudaSuccess, cudaMalloc(new Pointer(), 0));
        expect(cudaErrorInvalidValue, cuMemAlloc(new CUdeviceptr(), 0));
        expect(cudaErrorMemoryAllocation, cudaMalloc(new Pointer(), -1));
        expect(cudaErrorInvalidValue, cudaMallocManaged(new Pointer(), 4, 0));
        expect(cudaErrorInvalidValue, cudaHostAlloc(new Pointer(), 4, 64));
        expect(cudaErrorInvalidValue, cuMemAllocPitch(new CUdeviceptr(), new long[1], 100, 3, 3));
    }

    @Test
    void frees() {
        Pointer freed = filled(new Pointer(), pointer -> cudaMalloc(pointer, 4));
        expect(cudaSuccess, cudaFree(freed));
        expect(cudaErrorInvalidValue, cudaFree(freed));
        expect(cudaErrorInvalidValue, cudaFree(first.withByteOffset(4)));
        expect(cudaErrorInvalidValue, cudaFree(pinned));
        expect(cudaErrorInvalidValue, cudaFreeHost(first));
        expect(cudaSuccess, cudaFreeHost(blank));
        expect(cudaSuccess, cuMemFree(new CUdeviceptr()));
    }

    @Test
    void registrations() {
        expect(cudaErrorHostMemoryNotRegistered, cudaHostUnregister(pageable));
        expect(cudaErrorInvalidValue, cudaHostGetDevicePointer(new Pointer(), pageable, 0));
        expect(cudaErrorInvalidValue, cudaHostRegister(pinned, 10, 0));
        expect(cudaSuccess, cudaHostRegister(pageable, 100, 0));
        expect(cudaErrorHostMemoryAlreadyRegistered, cudaHostRegister(pageable.withByteOffset(50), 100, 0));
        expect(cudaErrorInvalidValue, cudaMemcpy(first, pageable, 150, cudaMemcpyHostToDevice));
        expect(cudaSuccess, cudaHostUnregister(pageable));
    }

    @Test
    void copiesGoByTheMemoryAndNotByTheirKind() {
        expect(cudaSuccess, cudaMemcpy(first, second, 4, cudaMemcpyHostToDevice));
        expect(cudaSuccess, cudaMemcpy(first, pageable, 4, cudaMemcpyHostToHost));
        expect(cudaSuccess, cudaMemcpy(first, pinned, 4, cudaMemcpyDeviceToDevice));
        expect(cudaErrorInvalidValue, cudaMemcpy(first, pageable, 4, cudaMemcpyDeviceToHost));
        expect(cudaErrorInvalidValue, cudaMemcpy(Pointer.to(new int[1]), first, 4, cudaMemcpyHostToDevice));
        expect(cudaErrorInvalidValue, cudaMemcpy(blank, pageable, 4, cudaMemcpyHostToDevice));
        expect(cudaErrorInvalidValue, cudaMemcpy(first, blank, 4, cudaMemcpyHostToDevice));
        expect(cudaErrorInvalidMemcpyDirection, cudaMemcpy(first, second, 4, 9));
        expect(cudaErrorInvalidDevice, cudaMemcpyPeer(first, 99, second, 0, 4));
    }

    @Test
    void rangesAndPitches() {
        expect(cudaErrorInvalidValue, cudaMemcpy(first, pageable, BYTES + 1, cudaMemcpyHostToDevice));
        expect(cudaErrorInvalidValue, cudaMemset(first, 0, BYTES + 1));
        expect(cudaErrorInvalidValue, cudaMemset2D(first, 4, 0, 8, 2));
        expect(cudaSuccess, cudaMemset2D(first, 4, 0, 8, 1));
        expect(cudaErrorInvalidValue, cuMemsetD32(first.withByteOffset(1), 0, 1));
        expect(cudaErrorInvalidPitchValue, cudaMemcpy2D(first, 0, second, 8, 8, 2, cudaMemcpyDeviceToDevice));
        expect(cudaErrorInvalidValue, cudaMemcpy2D(first, 4, second, 8, 8, 1, cudaMemcpyDeviceToDevice));
        expect(cudaErrorInvalidValue, cudaMemcpy2D(first, 500, second, 8, 8, 3, cudaMemcpyDeviceToDevice));
    }

    @Test
    void advice() {
        Pointer managed = owned(new Pointer(), pointer -> cudaMallocManaged(pointer, 1 << 16, 1), JCuda::cudaFree);
        expect(cudaErrorInvalidValue, cudaMemAdvise(first, 4, cudaMemAdviseSetReadMostly, 0));
        expect(cudaErrorInvalidValue, cudaMemAdvise(managed, 0, cudaMemAdviseSetReadMostly, 0));
        expect(cudaErrorInvalidValue, cudaMemAdvise(managed, (1 << 16) + 1, cudaMemAdviseSetReadMostly, 0));
        expect(cudaErrorInvalidValue, cudaMemAdvise(managed, 4, 9, 0));
        expect(cudaErrorInvalidDevice, cudaMemPrefetchAsync(managed, 4, 99, new cudaStream_t()));
        expect(
                cudaErrorInvalidValue,
                cudaMemRangeGetAttribute(pageable, 8, cudaMemRangeAttributeReadMostly, managed, 4));
    }

    @Test
    void streamsAndEvents() {
        cudaEvent_t unrecorded = new cudaEvent_t(event(CU_EVENT_DEFAULT));
        expect(cudaErrorInvalidValue, cudaStreamCreateWithFlags(new cudaStream_t(), 2));
        expect(cudaErrorInvalidResourceHandle, cudaStreamDestroy(new cudaStream_t()));
        expect(cudaErrorInvalidValue, cudaEventCreateWithFlags(new cudaEvent_t(), cudaEventInterprocess));
        expect(cudaErrorInvalidResourceHandle, cudaEventRecord(new cudaEvent_t(), null));
        expect(cudaSuccess, cudaEventQuery(unrecorded));
        expect(cudaErrorInvalidResourceHandle, cudaEventElapsedTime(new float[1], unrecorded, unrecorded));
    }

    @Test
    void hostFunctionMayNotAllocate() {
        int[] status = {0};
        cuLaunchHostFunc(stream, ignored -> status[0] = cudaMalloc(new Pointer(), 4), null);
        cuStreamSynchronize(stream);
        expect(CUDA_ERROR_NOT_PERMITTED, status[0]);
    }

    @Test
    void contexts() {
        CUcontext own = filled(new CUcontext(), created -> cuCtxCreate(created, 0, device));
        CUevent ofOwn = filled(new CUevent(), created -> cuEventCreate(created, 0));
        expect(CUDA_ERROR_INVALID_HANDLE, cuEventRecord(ofOwn, stream));
        expect(CUDA_SUCCESS, cuMemsetD8(first, (byte) 0, 4));
        expect(CUDA_ERROR_INVALID_CONTEXT, cuCtxDestroy(context));
        cuCtxPushCurrent(context);
        cuCtxDestroy(own);
        cuCtxPopCurrent(new CUcontext());
        expect(CUDA_ERROR_CONTEXT_IS_DESTROYED, cuMemAlloc(new CUdeviceptr(), 4));
        cuCtxPopCurrent(new CUcontext());
        cuCtxPopCurrent(new CUcontext());
        expect(CUDA_ERROR_INVALID_CONTEXT, cuMemAlloc(new CUdeviceptr(), 4));
        expect(CUDA_ERROR_INVALID_CONTEXT, cuStreamQuery(new CUstream()));
        expect(CUDA_SUCCESS, cuStreamQuery(stream));
    }
}

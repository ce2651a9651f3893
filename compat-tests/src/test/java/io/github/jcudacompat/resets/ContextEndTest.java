package io.github.jcudacompat.resets;

import static jcuda.driver.JCudaDriver.cuCtxAttach;
import static jcuda.driver.JCudaDriver.cuCtxCreate;
import static jcuda.driver.JCudaDriver.cuCtxDestroy;
import static jcuda.driver.JCudaDriver.cuCtxDetach;
import static jcuda.driver.JCudaDriver.cuCtxSetCurrent;
import static jcuda.driver.JCudaDriver.cuDevicePrimaryCtxReset;
import static jcuda.driver.JCudaDriver.cuMipmappedArrayCreate;
import static jcuda.driver.JCudaDriver.cuMipmappedArrayDestroy;
import static jcuda.driver.JCudaDriver.cuStreamCreate;
import static jcuda.driver.JCudaDriver.cuStreamQuery;
import static jcuda.runtime.JCuda.cudaDeviceReset;
import static jcuda.runtime.JCuda.cudaFree;
import static jcuda.runtime.JCuda.cudaSetDevice;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.jcudacompat.kit.conformance.Conformance;
import jcuda.CudaException;
import jcuda.Pointer;
import jcuda.driver.CUDA_ARRAY3D_DESCRIPTOR;
import jcuda.driver.CUarray_format;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdevice;
import jcuda.driver.CUmipmappedArray;
import jcuda.driver.CUstream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The end of a context leaves the driver's heap whole. On the guarded heap, a use of freed memory crashes these. */
@Conformance
@SuppressWarnings("deprecation")
class ContextEndTest {
    @AfterEach
    void returnToThePrimaryContext() {
        cuCtxSetCurrent(null);
        cudaSetDevice(0);
        cudaFree(new Pointer());
    }

    @ParameterizedTest
    @ValueSource(strings = {"cuCtxDestroy", "cuDevicePrimaryCtxReset", "cudaDeviceReset"})
    void mipmappedArrayMayEndWithItsContext(String ending) {
        returnToThePrimaryContext();
        CUcontext context = ending.equals("cuCtxDestroy") ? newContext() : null;
        CUmipmappedArray orphan = newMipmappedArray();

        switch (ending) {
            case "cuCtxDestroy" -> cuCtxDestroy(context);
            case "cuDevicePrimaryCtxReset" -> cuDevicePrimaryCtxReset(new CUdevice());
            default -> cudaDeviceReset();
        }

        returnToThePrimaryContext();
        assertThrows(CudaException.class, () -> cuMipmappedArrayDestroy(orphan));
        assertEquals(0, cuMipmappedArrayDestroy(newMipmappedArray()));
    }

    @Test
    void resetLeavesTheArraysOfOtherContexts() {
        returnToThePrimaryContext();
        CUcontext context = newContext();
        CUmipmappedArray array = newMipmappedArray();

        cuDevicePrimaryCtxReset(new CUdevice());

        assertEquals(0, cuMipmappedArrayDestroy(array));
        cuCtxDestroy(context);
    }

    @Test
    void onlyTheLastDetachEndsWhatTheContextOwns() {
        CUcontext context = newContext();
        CUstream stream = new CUstream();
        cuStreamCreate(stream, 0);
        cuCtxAttach(new CUcontext(), 0);

        cuCtxDetach(context);
        assertEquals(0, cuStreamQuery(stream));
        cuCtxDetach(context);

        returnToThePrimaryContext();
        assertThrows(CudaException.class, () -> cuStreamQuery(stream));
    }

    private static CUcontext newContext() {
        CUcontext context = new CUcontext();
        cuCtxCreate(context, 0, new CUdevice());
        return context;
    }

    private static CUmipmappedArray newMipmappedArray() {
        CUDA_ARRAY3D_DESCRIPTOR shape = new CUDA_ARRAY3D_DESCRIPTOR();
        shape.Width = 16;
        shape.Height = 16;
        shape.Format = CUarray_format.CU_AD_FORMAT_FLOAT;
        shape.NumChannels = 1;
        CUmipmappedArray array = new CUmipmappedArray();
        cuMipmappedArrayCreate(array, shape, 2);
        return array;
    }
}

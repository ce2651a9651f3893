package io.github.jcudacompat.mocked;

import static jcuda.driver.JCudaDriver.cuCtxCreate;
import static jcuda.driver.JCudaDriver.cuCtxDestroy;
import static jcuda.driver.JCudaDriver.cuDevicePrimaryCtxRelease;
import static jcuda.driver.JCudaDriver.cuMipmappedArrayCreate;
import static org.mockito.ArgumentMatchers.anyInt;
import static org.mockito.ArgumentMatchers.anyLong;
import static org.mockito.ArgumentMatchers.eq;
import static org.mockito.Mockito.clearInvocations;
import static org.mockito.Mockito.inOrder;
import static org.mockito.Mockito.never;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.when;

import jcuda.driver.CUDA_ARRAY3D_DESCRIPTOR;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdevice;
import jcuda.driver.CUmipmappedArray;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.mockito.InOrder;

/** The calls around the end of a context, which must not have the driver touch memory that it has freed. */
class ContextEndCallsTest extends MockedBackend {
    private static final int CONTEXT = 0xC000;
    private static final int ARRAY = 0xA000;

    private final CUcontext context = new CUcontext();

    @BeforeEach
    void createContext() {
        when(driver.cuCtxCreate_v2(anyLong(), anyInt(), anyInt())).then(writing(0, 0, CONTEXT));
        when(driver.cuCtxGetCurrent(anyLong())).then(writing(0, 0, CONTEXT));
        when(driver.cuCtxGetId(anyLong(), anyLong())).then(writing(1, 0, 1));
        cuCtxCreate(context, 0, new CUdevice());
        clearInvocations(driver);
    }

    @Test
    void handleThatMayHaveBeenFreedIsNotAskedAbout() {
        cuDevicePrimaryCtxRelease(new CUdevice());
        cuCtxDestroy(context);

        verify(driver, never()).cuCtxGetId(eq((long) CONTEXT), anyLong());
    }

    @Test
    void mipmappedArraysAreDestroyedFirst() {
        when(driver.cuMipmappedArrayCreate(anyLong(), anyLong(), anyInt())).then(writing(0, 0, ARRAY));
        cuMipmappedArrayCreate(new CUmipmappedArray(), new CUDA_ARRAY3D_DESCRIPTOR(), 1);

        cuCtxDestroy(context);

        InOrder order = inOrder(driver);
        order.verify(driver).cuMipmappedArrayDestroy(ARRAY);
        order.verify(driver).cuCtxDestroy_v2(CONTEXT);
    }
}

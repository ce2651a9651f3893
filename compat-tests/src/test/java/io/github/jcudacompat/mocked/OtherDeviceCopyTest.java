package io.github.jcudacompat.mocked;

import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.driver.CUmemLocationType.CU_MEM_LOCATION_TYPE_DEVICE;
import static jcuda.driver.CUpointer_attribute.CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL;
import static jcuda.runtime.JCuda.cudaMemcpy;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToDevice;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.mockito.ArgumentMatchers.anyLong;
import static org.mockito.ArgumentMatchers.eq;
import static org.mockito.Mockito.doAnswer;
import static org.mockito.Mockito.mock;

import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import jcuda.Pointer;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.api.DriverLayouts.CUmemLocation;
import jcuda.compat.internal.api.RuntimeApi;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.lifetime.Contexts;
import jcuda.driver.CUresult;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Copies to the memory of a device that is not the current one, which is device 0. */
class OtherDeviceCopyTest {
    private static final int BYTES = 8 << 20;
    private static final int REFUSING_DEVICE = 2;

    private final SimulatedDriver gpu = new SimulatedDriver(BYTES);
    private final DriverApi driver = mock(DriverApi.class, gpu);
    private final List<Runnable> restorers =
            List.of(Backend.DRIVER.substitute(driver), Backend.RUNTIME.substitute(mock(RuntimeApi.class)));
    private final Set<Integer> allowed = new HashSet<>();
    private final Set<Long> sources = new HashSet<>();

    @BeforeEach
    void makeTwoContexts() {
        gpu.mapsHostMemory = true;
        doAnswer(call -> answer(call.getArgument(1), call.getArgument(0)))
                .when(driver)
                .cuCtxGetId(anyLong(), anyLong());
        doAnswer(call -> allow(call.getArgument(2)))
                .when(driver)
                .cuMemSetAccess(anyLong(), anyLong(), anyLong(), eq(1L));
        doAnswer(call -> {
                    sources.add(call.getArgument(1));
                    return gpu.answer(call);
                })
                .when(driver)
                .cuMemcpyAsync(anyLong(), anyLong(), anyLong(), anyLong());
        Contexts.created(1);
        Contexts.created(2);
    }

    @AfterEach
    void restore() {
        Contexts.destroyed(1);
        Contexts.destroyed(2);
        restorers.forEach(Runnable::run);
    }

    /** One test, since the pool belongs to the process. */
    @Test
    void stagingMemoryIsUsedOnlyIfThatDeviceCanReachIt() {
        uploadTo(1);
        assertTrue(sources.stream().anyMatch(gpu.mapped::contains), "the copy was not staged");
        assertTrue(allowed.contains(1), "device 1 had no access");

        sources.clear();
        uploadTo(REFUSING_DEVICE);
        assertFalse(sources.stream().anyMatch(gpu.mapped::contains));
    }

    private void uploadTo(long device) {
        doAnswer(call -> answer(call.getArgument(0), device))
                .when(driver)
                .cuPointerGetAttribute(anyLong(), eq(CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL), anyLong());
        byte[] bytes = new byte[BYTES];
        new SplittableRandom(device).nextBytes(bytes);

        cudaMemcpy(gpu.pointer(), Pointer.to(bytes), BYTES, cudaMemcpyHostToDevice);

        assertEquals(ByteBuffer.wrap(bytes), gpu.allocation);
    }

    private int allow(long access) {
        int id = memory().getInt(access + CUmemLocation.id);
        if (memory().getInt(access + CUmemLocation.type) != CU_MEM_LOCATION_TYPE_DEVICE) {
            return CUresult.CUDA_SUCCESS;
        }
        allowed.add(id);
        return id == REFUSING_DEVICE ? CUresult.CUDA_ERROR_INVALID_DEVICE : CUresult.CUDA_SUCCESS;
    }

    private static int answer(long address, long value) {
        memory().putLong(address, value);
        return CUresult.CUDA_SUCCESS;
    }
}

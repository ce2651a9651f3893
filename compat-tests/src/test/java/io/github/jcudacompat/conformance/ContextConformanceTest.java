package io.github.jcudacompat.conformance;

import static io.github.jcudacompat.kit.conformance.Results.failureOf;
import static io.github.jcudacompat.kit.conformance.Results.filled;
import static io.github.jcudacompat.kit.conformance.Results.intOf;
import static io.github.jcudacompat.kit.conformance.Results.longOf;
import static io.github.jcudacompat.kit.conformance.Results.textOf;
import static jcuda.driver.CUarray_format.CU_AD_FORMAT_FLOAT;
import static jcuda.driver.CUctx_flags.CU_CTX_SCHED_MASK;
import static jcuda.driver.CUctx_flags.CU_CTX_SCHED_YIELD;
import static jcuda.driver.CUdevice_attribute.CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT;
import static jcuda.driver.CUfunc_cache.CU_FUNC_CACHE_PREFER_L1;
import static jcuda.driver.CUlimit.CU_LIMIT_STACK_SIZE;
import static jcuda.driver.CUoutput_mode.CU_OUT_CSV;
import static jcuda.driver.CUresult.CUDA_ERROR_NOT_READY;
import static jcuda.driver.CUresult.CUDA_ERROR_OUT_OF_MEMORY;
import static jcuda.driver.CUresult.CUDA_SUCCESS;
import static jcuda.driver.CUsharedconfig.CU_SHARED_MEM_CONFIG_FOUR_BYTE_BANK_SIZE;
import static jcuda.driver.JCudaDriver.cuCtxAttach;
import static jcuda.driver.JCudaDriver.cuCtxCreate;
import static jcuda.driver.JCudaDriver.cuCtxDestroy;
import static jcuda.driver.JCudaDriver.cuCtxDetach;
import static jcuda.driver.JCudaDriver.cuCtxGetApiVersion;
import static jcuda.driver.JCudaDriver.cuCtxGetId;
import static jcuda.driver.JCudaDriver.cuCtxGetLimit;
import static jcuda.driver.JCudaDriver.cuCtxGetStreamPriorityRange;
import static jcuda.driver.JCudaDriver.cuCtxPushCurrent;
import static jcuda.driver.JCudaDriver.cuCtxResetPersistingL2Cache;
import static jcuda.driver.JCudaDriver.cuCtxSetCacheConfig;
import static jcuda.driver.JCudaDriver.cuCtxSetCurrent;
import static jcuda.driver.JCudaDriver.cuCtxSetLimit;
import static jcuda.driver.JCudaDriver.cuCtxSetSharedMemConfig;
import static jcuda.driver.JCudaDriver.cuDeviceCanAccessPeer;
import static jcuda.driver.JCudaDriver.cuDeviceComputeCapability;
import static jcuda.driver.JCudaDriver.cuDeviceGet;
import static jcuda.driver.JCudaDriver.cuDeviceGetByPCIBusId;
import static jcuda.driver.JCudaDriver.cuDeviceGetLuid;
import static jcuda.driver.JCudaDriver.cuDeviceGetLuidNative;
import static jcuda.driver.JCudaDriver.cuDeviceGetName;
import static jcuda.driver.JCudaDriver.cuDeviceGetPCIBusId;
import static jcuda.driver.JCudaDriver.cuDeviceGetProperties;
import static jcuda.driver.JCudaDriver.cuDeviceGetTexture1DLinearMaxWidth;
import static jcuda.driver.JCudaDriver.cuDeviceGetUuid;
import static jcuda.driver.JCudaDriver.cuDevicePrimaryCtxGetState;
import static jcuda.driver.JCudaDriver.cuDevicePrimaryCtxSetFlags;
import static jcuda.driver.JCudaDriver.cuDeviceTotalMem;
import static jcuda.driver.JCudaDriver.cuGetErrorName;
import static jcuda.driver.JCudaDriver.cuGetErrorString;
import static jcuda.driver.JCudaDriver.cuMemAlloc;
import static jcuda.driver.JCudaDriver.cuMemcpyDtoH;
import static jcuda.driver.JCudaDriver.cuMemcpyHtoD;
import static jcuda.driver.JCudaDriver.cuProfilerInitialize;
import static jcuda.driver.JCudaDriver.cuProfilerStart;
import static jcuda.driver.JCudaDriver.cuProfilerStop;
import static jcuda.runtime.JCuda.cudaGetDeviceProperties;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.jcudacompat.kit.conformance.Conformance;
import io.github.jcudacompat.kit.conformance.DeviceMemory;
import io.github.jcudacompat.kit.conformance.InPrimaryContext;
import java.util.List;
import jcuda.Pointer;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdevice;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUdevprop;
import jcuda.driver.CUuuid;
import jcuda.driver.JCudaDriver;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaDeviceProp;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Conformance
@SuppressWarnings("deprecation")
class ContextConformanceTest extends InPrimaryContext {

    @Test
    void deviceIsTheOneThatTheRuntimeDescribes() {
        cudaDeviceProp expected = filled(new cudaDeviceProp(), properties -> cudaGetDeviceProperties(properties, 0));
        byte[] name = filled(new byte[256], bytes -> cuDeviceGetName(bytes, bytes.length, device));
        CUdevprop old = filled(new CUdevprop(), properties -> cuDeviceGetProperties(properties, device));
        int[] minor = {-1};

        assertEquals(new String(expected.name).trim(), new String(name).trim());
        assertArrayEquals(expected.uuid.bytes, filled(new CUuuid(), uuid -> cuDeviceGetUuid(uuid, device)).bytes);
        assertEquals(expected.totalGlobalMem, longOf(bytes -> cuDeviceTotalMem(bytes, device)));
        assertEquals(expected.major, intOf(major -> cuDeviceComputeCapability(major, minor, device)));
        assertEquals(expected.minor, minor[0]);
        assertEquals(expected.multiProcessorCount, attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT));
        assertArrayEquals(expected.maxGridSize, old.maxGridSize);
        assertEquals(
                List.of(expected.warpSize, (int) expected.textureAlignment), List.of(old.SIMDWidth, old.textureAlign));
        assertEquals(intOf(JCuda::cudaGetDeviceCount), intOf(JCudaDriver::cuDeviceGetCount));
        assertEquals(intOf(JCuda::cudaDriverGetVersion), intOf(JCudaDriver::cuDriverGetVersion));
    }

    @Test
    @Tag(Conformance.GPU_ONLY)
    void linearTexturesAreLong() {
        assertTrue(
                longOf(width -> cuDeviceGetTexture1DLinearMaxWidth(width, CU_AD_FORMAT_FLOAT, 1, device)) >= 1 << 27);
    }

    @Test
    void deviceIsFoundByItsAddress() {
        String address = textOf(text -> cuDeviceGetPCIBusId(text, 32, device));

        assertEquals(device, filled(new CUdevice(), found -> cuDeviceGetByPCIBusId(found, address)));
        assertEquals(0, intOf(peer -> cuDeviceCanAccessPeer(peer, device, device)));
        assertEquals("CUDA_ERROR_INVALID_DEVICE", failureOf(() -> cuDeviceGet(new CUdevice(), 1000)));
    }

    @Test
    void identityInWindowsIsNoErrorElsewhere() {
        assertEquals(CUDA_SUCCESS, cuDeviceGetLuid(new byte[8], new int[1], device));
        assertEquals(CUDA_SUCCESS, cuDeviceGetLuidNative(new byte[8], new int[1], device));
    }

    @Test
    void statusesHaveNamesAndDescriptions() {
        assertEquals("CUDA_ERROR_NOT_READY", textOf(name -> cuGetErrorName(CUDA_ERROR_NOT_READY, name)));
        assertEquals("out of memory", textOf(text -> cuGetErrorString(CUDA_ERROR_OUT_OF_MEMORY, text)));
    }

    @Test
    void contextsFormAStackOnEachThread() {
        CUcontext own = filled(new CUcontext(), created -> cuCtxCreate(created, CU_CTX_SCHED_YIELD, device));

        assertEquals(own, filled(new CUcontext(), JCudaDriver::cuCtxGetCurrent));
        assertEquals(CU_CTX_SCHED_YIELD, intOf(JCudaDriver::cuCtxGetFlags) & CU_CTX_SCHED_MASK);
        assertEquals(device, filled(new CUdevice(), JCudaDriver::cuCtxGetDevice));
        assertNotEquals(longOf(id -> cuCtxGetId(context, id)), longOf(id -> cuCtxGetId(own, id)));
        assertTrue(intOf(version -> cuCtxGetApiVersion(own, version)) >= 3020);
        assertEquals(own, filled(new CUcontext(), attached -> cuCtxAttach(attached, 0)));
        cuCtxDetach(own);
        cuCtxPushCurrent(context);
        assertEquals(context, filled(new CUcontext(), JCudaDriver::cuCtxPopCurrent));
        cuCtxDestroy(own);
        assertEquals(context, filled(new CUcontext(), JCudaDriver::cuCtxGetCurrent));
    }

    @Test
    void largeCopiesGoOnAfterTheirFirstContextIsDestroyed() {
        byte[] content = DeviceMemory.randomBytes(20 << 20);
        for (int round = 0; round < 2; round++) {
            CUcontext own = filled(new CUcontext(), created -> cuCtxCreate(created, 0, device));
            CUdeviceptr memory = filled(new CUdeviceptr(), pointer -> cuMemAlloc(pointer, content.length));
            byte[] back = new byte[content.length];

            cuMemcpyHtoD(memory, Pointer.to(content), content.length);
            cuMemcpyDtoH(Pointer.to(back), memory, content.length);
            cuCtxDestroy(own);

            assertArrayEquals(content, back);
        }
    }

    @Test
    void threadWithoutAContextIsNotGivenOne() {
        CUdeviceptr memory = zeroed(1 << 20);
        cuCtxSetCurrent(new CUcontext());

        assertEquals(
                "CUDA_ERROR_INVALID_CONTEXT",
                failureOf(() -> cuMemcpyHtoD(memory, Pointer.to(new byte[1 << 20]), 1 << 20)));
        assertEquals(new CUcontext(), filled(new CUcontext(), JCudaDriver::cuCtxGetCurrent));
    }

    @Test
    void settingsAreReadBack() {
        CUcontext own = filled(new CUcontext(), created -> cuCtxCreate(created, 0, device));
        int[] greatest = {1};

        cuCtxSetLimit(CU_LIMIT_STACK_SIZE, 2048);
        cuCtxSetCacheConfig(CU_FUNC_CACHE_PREFER_L1);
        cuCtxSetSharedMemConfig(CU_SHARED_MEM_CONFIG_FOUR_BYTE_BANK_SIZE);

        assertEquals(2048, longOf(limit -> cuCtxGetLimit(limit, CU_LIMIT_STACK_SIZE)));
        assertEquals(CU_FUNC_CACHE_PREFER_L1, intOf(JCudaDriver::cuCtxGetCacheConfig));
        assertEquals(CU_SHARED_MEM_CONFIG_FOUR_BYTE_BANK_SIZE, intOf(JCudaDriver::cuCtxGetSharedMemConfig));
        assertTrue(intOf(least -> cuCtxGetStreamPriorityRange(least, greatest)) > greatest[0]);
        cuCtxDestroy(own);
    }

    @Test
    void primaryContextKeepsItsFlags() {
        int[] active = {0};
        int before = intOf(flags -> cuDevicePrimaryCtxGetState(device, flags, active));

        cuDevicePrimaryCtxSetFlags(device, CU_CTX_SCHED_YIELD);
        int changed = intOf(flags -> cuDevicePrimaryCtxGetState(device, flags, active));
        cuDevicePrimaryCtxSetFlags(device, before & CU_CTX_SCHED_MASK);

        assertEquals(List.of(CU_CTX_SCHED_YIELD, 1), List.of(changed & CU_CTX_SCHED_MASK, active[0]));
    }

    @Test
    void profilerSwitchesNeedNoProfiler() {
        assertEquals(List.of(CUDA_SUCCESS, CUDA_SUCCESS), List.of(cuProfilerStart(), cuProfilerStop()));
        assertEquals("CUDA_ERROR_NOT_SUPPORTED", failureOf(() -> cuProfilerInitialize("in", "out", CU_OUT_CSV)));
        assertEquals(CUDA_SUCCESS, cuCtxResetPersistingL2Cache());
    }
}

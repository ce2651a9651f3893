package io.github.jcudacompat.conformance;

import static io.github.jcudacompat.kit.conformance.Results.intOf;
import static io.github.jcudacompat.kit.conformance.Results.longOf;
import static jcuda.runtime.JCuda.cudaChooseDevice;
import static jcuda.runtime.JCuda.cudaCtxResetPersistingL2Cache;
import static jcuda.runtime.JCuda.cudaDeviceCanAccessPeer;
import static jcuda.runtime.JCuda.cudaDeviceGetAttribute;
import static jcuda.runtime.JCuda.cudaDeviceGetByPCIBusId;
import static jcuda.runtime.JCuda.cudaDeviceGetLimit;
import static jcuda.runtime.JCuda.cudaDeviceGetPCIBusId;
import static jcuda.runtime.JCuda.cudaDeviceGetTexture1DLinearMaxWidth;
import static jcuda.runtime.JCuda.cudaDeviceScheduleMask;
import static jcuda.runtime.JCuda.cudaDeviceScheduleYield;
import static jcuda.runtime.JCuda.cudaDeviceSetSharedMemConfig;
import static jcuda.runtime.JCuda.cudaFree;
import static jcuda.runtime.JCuda.cudaGetDeviceProperties;
import static jcuda.runtime.JCuda.cudaGetErrorName;
import static jcuda.runtime.JCuda.cudaGetErrorString;
import static jcuda.runtime.JCuda.cudaGetLastError;
import static jcuda.runtime.JCuda.cudaInitDevice;
import static jcuda.runtime.JCuda.cudaPeekAtLastError;
import static jcuda.runtime.JCuda.cudaProfilerStart;
import static jcuda.runtime.JCuda.cudaProfilerStop;
import static jcuda.runtime.JCuda.cudaSetDevice;
import static jcuda.runtime.JCuda.cudaSetDeviceFlags;
import static jcuda.runtime.JCuda.cudaSetValidDevices;
import static jcuda.runtime.JCuda.cudaThreadExit;
import static jcuda.runtime.JCuda.cudaThreadGetCacheConfig;
import static jcuda.runtime.JCuda.cudaThreadGetLimit;
import static jcuda.runtime.JCuda.cudaThreadSetCacheConfig;
import static jcuda.runtime.JCuda.cudaThreadSetLimit;
import static jcuda.runtime.JCuda.cudaThreadSynchronize;
import static jcuda.runtime.cudaChannelFormatKind.cudaChannelFormatKindFloat;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrCanMapHostMemory;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrClockRate;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrComputeCapabilityMajor;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrComputeMode;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrConcurrentManagedAccess;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrGpuOverlap;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrL2CacheSize;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrMaxGridDimY;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrMaxSharedMemoryPerBlockOptin;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrMaxSurface3DDepth;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrMaxTexture1DLinearWidth;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrMemoryClockRate;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrMultiProcessorCount;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrReservedSharedMemoryPerBlock;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrSingleToDoublePrecisionPerfRatio;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrStreamPrioritiesSupported;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrTotalConstantMemory;
import static jcuda.runtime.cudaError.cudaErrorInvalidDevice;
import static jcuda.runtime.cudaError.cudaErrorMemoryAllocation;
import static jcuda.runtime.cudaError.cudaSuccess;
import static jcuda.runtime.cudaFuncCache.cudaFuncCachePreferL1;
import static jcuda.runtime.cudaLimit.cudaLimitStackSize;
import static jcuda.runtime.cudaSharedMemConfig.cudaSharedMemBankSizeFourByte;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.jcudacompat.kit.conformance.Conformance;
import java.util.List;
import jcuda.CudaException;
import jcuda.Pointer;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaChannelFormatDesc;
import jcuda.runtime.cudaDeviceProp;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Conformance
@SuppressWarnings("deprecation")
class DeviceConformanceTest {
    @Test
    void propertiesAgreeWithAttributes() {
        cudaDeviceProp device = properties();

        assertFalse(device.getName().isBlank());
        assertEquals(attribute(cudaDevAttrComputeCapabilityMajor), device.major);
        assertEquals(attribute(cudaDevAttrMaxGridDimY), device.maxGridSize[1]);
        assertEquals(attribute(cudaDevAttrTotalConstantMemory), device.totalConstMem);
        assertEquals(attribute(cudaDevAttrMultiProcessorCount), device.multiProcessorCount);
        assertEquals(attribute(cudaDevAttrCanMapHostMemory), device.canMapHostMemory);
        assertEquals(attribute(cudaDevAttrMaxSurface3DDepth), device.maxSurface3D[2]);
        assertEquals(attribute(cudaDevAttrL2CacheSize), device.l2CacheSize);
        assertEquals(attribute(cudaDevAttrConcurrentManagedAccess), device.concurrentManagedAccess);
        assertEquals(attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin), device.sharedMemPerBlockOptin);
        assertEquals(attribute(cudaDevAttrReservedSharedMemoryPerBlock), device.reservedSharedMemPerBlock);
    }

    @Test
    void propertiesThatCuda13DroppedAreFilledIn() {
        cudaDeviceProp device = properties();

        assertTrue(device.clockRate > 0);
        assertEquals(attribute(cudaDevAttrClockRate), device.clockRate);
        assertEquals(attribute(cudaDevAttrMemoryClockRate), device.memoryClockRate);
        assertEquals(attribute(cudaDevAttrGpuOverlap), device.deviceOverlap);
        assertEquals(attribute(cudaDevAttrComputeMode), device.computeMode);
        assertEquals(attribute(cudaDevAttrMaxTexture1DLinearWidth), device.maxTexture1DLinear);
        assertEquals(attribute(cudaDevAttrSingleToDoublePrecisionPerfRatio), device.singleToDoublePrecisionPerfRatio);
    }

    @Test
    @Tag(Conformance.CORRECTED)
    void streamPrioritySupportIsFilledIn() {
        assertEquals(attribute(cudaDevAttrStreamPrioritiesSupported), properties().streamPrioritiesSupported);
    }

    @Test
    void deviceIsFoundByPropertiesAndByBusId() {
        int[] chosen = {-1};
        cudaChooseDevice(chosen, properties());
        assertEquals(0, chosen[0]);

        String[] busId = new String[1];
        cudaDeviceGetPCIBusId(busId, 32, 0);
        assertTrue(busId[0].matches("\\p{XDigit}+:\\p{XDigit}+:\\p{XDigit}+\\.\\d"), busId[0]);
        int[] found = {-1};
        cudaDeviceGetByPCIBusId(found, busId[0]);
        assertEquals(0, found[0]);
    }

    @Test
    void removedThreadFunctionsActOnTheDevice() {
        long[] before = {0};
        cudaThreadGetLimit(before, cudaLimitStackSize);
        cudaThreadSetLimit(cudaLimitStackSize, 2048);
        cudaThreadSetCacheConfig(cudaFuncCachePreferL1);

        long[] limit = {0};
        int[] cache = {-1};
        cudaDeviceGetLimit(limit, cudaLimitStackSize);
        cudaThreadGetCacheConfig(cache);
        assertEquals(2048, limit[0]);
        assertEquals(cudaFuncCachePreferL1, cache[0]);

        cudaThreadSynchronize();
        cudaThreadExit();
        cudaDeviceGetLimit(limit, cudaLimitStackSize);
        assertEquals(before[0], limit[0]);
    }

    @Test
    void failureThrowsItsBareNameAndStaysTheLastErrorUntilRead() {
        CudaException thrown = assertThrows(CudaException.class, () -> cudaSetDevice(9999));
        assertEquals("cudaErrorInvalidDevice", thrown.getMessage());

        JCuda.setExceptionsEnabled(false);
        assertEquals(cudaErrorInvalidDevice, cudaPeekAtLastError());
        assertEquals(cudaErrorInvalidDevice, cudaGetLastError());
        assertEquals(cudaSuccess, cudaGetLastError());
    }

    @Test
    void statusesHaveNamesAndDescriptions() {
        assertEquals("cudaErrorMemoryAllocation", cudaGetErrorName(cudaErrorMemoryAllocation));
        assertEquals("out of memory", cudaGetErrorString(cudaErrorMemoryAllocation));
    }

    private static cudaDeviceProp properties() {
        cudaDeviceProp device = new cudaDeviceProp();
        cudaGetDeviceProperties(device, 0);
        return device;
    }

    private static int attribute(int which) {
        int[] value = {-1};
        cudaDeviceGetAttribute(value, which, 0);
        return value[0];
    }

    @Test
    @SuppressWarnings("deprecation")
    void settingsOfTheDeviceAreReadBack() {
        int before = intOf(JCuda::cudaGetDeviceFlags) & cudaDeviceScheduleMask;

        cudaSetValidDevices(new int[] {0}, 1);
        cudaSetDeviceFlags(cudaDeviceScheduleYield);
        int changed = intOf(JCuda::cudaGetDeviceFlags) & cudaDeviceScheduleMask;
        cudaSetDeviceFlags(before);
        cudaInitDevice(0, 0, 0);
        cudaDeviceSetSharedMemConfig(cudaSharedMemBankSizeFourByte);

        assertEquals(cudaDeviceScheduleYield, changed);
        assertEquals(0, intOf(JCuda::cudaGetDevice));
        assertEquals(cudaSharedMemBankSizeFourByte, intOf(JCuda::cudaDeviceGetSharedMemConfig));
        assertEquals(0, intOf(peer -> cudaDeviceCanAccessPeer(peer, 0, 0)));
    }

    @Test
    @Tag(Conformance.GPU_ONLY)
    void linearTexturesAreLong() {
        cudaChannelFormatDesc floats = new cudaChannelFormatDesc(32, 0, 0, 0, cudaChannelFormatKindFloat);
        assertTrue(longOf(width -> cudaDeviceGetTexture1DLinearMaxWidth(width, floats, 0)) >= 1 << 27);
    }

    @Test
    void profilerSwitchesNeedNoProfiler() {
        cudaFree(new Pointer());

        assertEquals(
                List.of(0, 0, 0), List.of(cudaProfilerStart(), cudaProfilerStop(), cudaCtxResetPersistingL2Cache()));
    }
}

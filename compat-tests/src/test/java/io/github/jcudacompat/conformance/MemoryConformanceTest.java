package io.github.jcudacompat.conformance;

import static jcuda.runtime.JCuda.cudaCpuDeviceId;
import static jcuda.runtime.JCuda.cudaDeviceSynchronize;
import static jcuda.runtime.JCuda.cudaFree;
import static jcuda.runtime.JCuda.cudaFreeHost;
import static jcuda.runtime.JCuda.cudaGetLastError;
import static jcuda.runtime.JCuda.cudaHostAlloc;
import static jcuda.runtime.JCuda.cudaHostAllocMapped;
import static jcuda.runtime.JCuda.cudaHostGetDevicePointer;
import static jcuda.runtime.JCuda.cudaHostRegister;
import static jcuda.runtime.JCuda.cudaHostRegisterDefault;
import static jcuda.runtime.JCuda.cudaHostUnregister;
import static jcuda.runtime.JCuda.cudaInvalidDeviceId;
import static jcuda.runtime.JCuda.cudaMalloc;
import static jcuda.runtime.JCuda.cudaMalloc3D;
import static jcuda.runtime.JCuda.cudaMallocHost;
import static jcuda.runtime.JCuda.cudaMallocManaged;
import static jcuda.runtime.JCuda.cudaMallocPitch;
import static jcuda.runtime.JCuda.cudaMemAdvise;
import static jcuda.runtime.JCuda.cudaMemAttachGlobal;
import static jcuda.runtime.JCuda.cudaMemAttachHost;
import static jcuda.runtime.JCuda.cudaMemGetInfo;
import static jcuda.runtime.JCuda.cudaMemPrefetchAsync;
import static jcuda.runtime.JCuda.cudaMemRangeGetAttribute;
import static jcuda.runtime.JCuda.cudaMemRangeGetAttributes;
import static jcuda.runtime.JCuda.cudaMemset;
import static jcuda.runtime.JCuda.cudaMemset2D;
import static jcuda.runtime.JCuda.cudaMemset2DAsync;
import static jcuda.runtime.JCuda.cudaMemset3D;
import static jcuda.runtime.JCuda.cudaMemset3DAsync;
import static jcuda.runtime.JCuda.cudaMemsetAsync;
import static jcuda.runtime.JCuda.cudaPointerGetAttributes;
import static jcuda.runtime.JCuda.cudaStreamAttachMemAsync;
import static jcuda.runtime.cudaError.cudaErrorMemoryAllocation;
import static jcuda.runtime.cudaMemRangeAttribute.cudaMemRangeAttributeAccessedBy;
import static jcuda.runtime.cudaMemRangeAttribute.cudaMemRangeAttributeLastPrefetchLocation;
import static jcuda.runtime.cudaMemRangeAttribute.cudaMemRangeAttributePreferredLocation;
import static jcuda.runtime.cudaMemRangeAttribute.cudaMemRangeAttributeReadMostly;
import static jcuda.runtime.cudaMemoryAdvise.cudaMemAdviseSetAccessedBy;
import static jcuda.runtime.cudaMemoryAdvise.cudaMemAdviseSetPreferredLocation;
import static jcuda.runtime.cudaMemoryAdvise.cudaMemAdviseSetReadMostly;
import static jcuda.runtime.cudaMemoryAdvise.cudaMemAdviseUnsetAccessedBy;
import static jcuda.runtime.cudaMemoryType.cudaMemoryTypeDevice;
import static jcuda.runtime.cudaMemoryType.cudaMemoryTypeHost;
import static jcuda.runtime.cudaMemoryType.cudaMemoryTypeManaged;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.jcudacompat.kit.conformance.Conformance;
import io.github.jcudacompat.kit.conformance.DeviceMemory;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import jcuda.Pointer;
import jcuda.Sizeof;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaExtent;
import jcuda.runtime.cudaPitchedPtr;
import jcuda.runtime.cudaPointerAttributes;
import jcuda.runtime.cudaStream_t;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Conformance
class MemoryConformanceTest {
    private static final int MIB = 1 << 20;

    @Test
    void memsetRespectsOffsetAndCount() {
        Pointer device = DeviceMemory.zeroed(8);
        cudaMemset(device.withByteOffset(2), 7, 3);
        cudaMemsetAsync(device.withByteOffset(6), 9, 1, null);

        assertArrayEquals(new byte[] {0, 0, 7, 7, 7, 0, 9, 0}, DeviceMemory.read(device, 8));
    }

    @Test
    @Tag(Conformance.CORRECTED)
    void pitchedMemsetsRespectTheOffset() {
        Pointer device = DeviceMemory.zeroed(8);
        cudaMemset2D(device, 4, 1, 1, 2);
        cudaMemset2DAsync(device.withByteOffset(2), 4, 2, 2, 2, null);

        assertArrayEquals(new byte[] {1, 0, 2, 2, 1, 0, 2, 2}, DeviceMemory.read(device, 8));
    }

    @Test
    void boxIsAllocatedAndSetThroughStructsPassedByValue() {
        cudaPitchedPtr box = new cudaPitchedPtr();
        cudaMalloc3D(box, new cudaExtent(10, 3, 2));
        assertEquals(List.of(10L, 3L), List.of(box.xsize, box.ysize));
        int pitch = (int) box.pitch;
        cudaMemset(box.ptr, 0, pitch * 6L);
        cudaMemset3D(box, 5, new cudaExtent(4, 2, 2));
        cudaMemset3DAsync(box, 6, new cudaExtent(1, 1, 1), null);

        byte[] expected = new byte[pitch * 6];
        for (int row : new int[] {0, 1, 3, 4}) {
            Arrays.fill(expected, row * pitch, row * pitch + 4, (byte) 5);
        }
        expected[0] = 6;
        assertArrayEquals(expected, DeviceMemory.read(box.ptr, pitch * 6));
        cudaFree(box.ptr);
    }

    @Test
    @Tag(Conformance.CORRECTED)
    void pitchGoesToElementZeroAlone() {
        Pointer device = new Pointer();
        long[] pitch = {0};
        cudaMallocPitch(device, pitch, 100, 3);

        assertTrue(pitch[0] >= 100);
        cudaFree(device);
    }

    @Test
    void allocationBeyondTheDeviceFails() {
        long[] free = {0};
        long[] total = {0};
        cudaMemGetInfo(free, total);
        assertTrue(0 < free[0] && free[0] <= total[0]);

        JCuda.setExceptionsEnabled(false);
        assertEquals(cudaErrorMemoryAllocation, cudaMalloc(new Pointer(), 16 * total[0]));
        assertEquals(cudaErrorMemoryAllocation, cudaGetLastError());
    }

    @Test
    void mappedMemoryIsSeenFromBothSides() {
        Pointer host = new Pointer();
        Pointer mapped = new Pointer();
        cudaHostAlloc(host, 16, cudaHostAllocMapped);
        cudaHostGetDevicePointer(mapped, host, 0);
        cudaMemset(mapped, 1, 16);
        cudaDeviceSynchronize();

        assertEquals(0x01010101, host.getByteBuffer(12, 4).getInt());
        assertEquals(cudaMemoryTypeHost, typeOf(host));
        assertEquals(cudaMemoryTypeDevice, typeOf(DeviceMemory.zeroed(4)));
        cudaFreeHost(host);
    }

    @Test
    void directBufferIsRegisteredAndAnArrayIsNot() {
        ByteBuffer buffer = ByteBuffer.allocateDirect(MIB).put(0, DeviceMemory.randomBytes(MIB));
        cudaHostRegister(Pointer.to(buffer), MIB, cudaHostRegisterDefault);
        Pointer device = DeviceMemory.holding(Pointer.to(buffer), MIB);
        cudaHostUnregister(Pointer.to(buffer));

        assertArrayEquals(DeviceMemory.randomBytes(MIB), DeviceMemory.read(device, MIB));
        assertThrows(IllegalArgumentException.class, () -> cudaHostRegister(Pointer.to(new byte[8]), 8, 0));
    }

    @Test
    @Tag(Conformance.CORRECTED)
    void pinnedMemoryBeyondTwoGibibytesIsViewedInParts() {
        long far = (2L << 30) + 64;
        Pointer host = new Pointer();
        cudaMallocHost(host, far + 8);
        host.getByteBuffer(far, 8).put(DeviceMemory.randomBytes(8));

        assertArrayEquals(
                DeviceMemory.randomBytes(8), DeviceMemory.read(DeviceMemory.holding(host.withByteOffset(far), 8), 8));
        assertThrows(IllegalStateException.class, host::getByteBuffer);
        cudaFreeHost(host);
    }

    @Test
    void managedMemoryHasABufferOnlyWhenAttachedToTheHost() {
        Pointer global = new Pointer();
        Pointer host = new Pointer();
        cudaMallocManaged(global, 64, cudaMemAttachGlobal);
        cudaMallocManaged(host, 64, cudaMemAttachHost);
        host.getByteBuffer().put(DeviceMemory.randomBytes(64));
        cudaStreamAttachMemAsync(new cudaStream_t(), host, 0, cudaMemAttachGlobal);

        assertNull(global.getByteBuffer());
        assertEquals(cudaMemoryTypeManaged, typeOf(global));
        assertArrayEquals(DeviceMemory.randomBytes(64), DeviceMemory.read(host, 64));
        cudaFree(global);
        cudaFree(host);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, cudaCpuDeviceId})
    void adviceAndPrefetchAreReadBack(int place) {
        Pointer managed = new Pointer();
        cudaMallocManaged(managed, MIB, cudaMemAttachGlobal);
        assertEquals(cudaInvalidDeviceId, rangeAttribute(managed, cudaMemRangeAttributePreferredLocation));

        cudaMemAdvise(managed, MIB, cudaMemAdviseSetPreferredLocation, place);
        cudaMemPrefetchAsync(managed, MIB, place, new cudaStream_t());
        cudaDeviceSynchronize();

        assertEquals(place, rangeAttribute(managed, cudaMemRangeAttributePreferredLocation));
        assertEquals(place, rangeAttribute(managed, cudaMemRangeAttributeLastPrefetchLocation));
        cudaFree(managed);
    }

    @Test
    void severalRangeAttributesAreReadAtOnce() {
        Pointer managed = new Pointer();
        cudaMallocManaged(managed, MIB, cudaMemAttachGlobal);
        cudaMemAdvise(managed, MIB, cudaMemAdviseSetReadMostly, 0);
        cudaMemAdvise(managed, MIB, cudaMemAdviseSetAccessedBy, 0);
        int[] readMostly = {9};
        int[] accessedBy = {9, 9, 9};

        cudaMemRangeGetAttributes(
                new Pointer[] {Pointer.to(readMostly), Pointer.to(accessedBy)},
                new long[] {4, 8},
                new int[] {cudaMemRangeAttributeReadMostly, cudaMemRangeAttributeAccessedBy},
                2,
                managed,
                MIB);

        assertArrayEquals(new int[] {1}, readMostly);
        assertArrayEquals(new int[] {0, cudaInvalidDeviceId, 9}, accessedBy);
        cudaFree(managed);
    }

    @Test
    void adviceSpreadsToWholePagesAndNoFurther() {
        Pointer managed = new Pointer();
        cudaMallocManaged(managed, 2 * MIB, cudaMemAttachGlobal);
        Pointer second = managed.withByteOffset(MIB);

        cudaMemAdvise(managed.withByteOffset(100), MIB - 200, cudaMemAdviseSetReadMostly, 0);
        cudaMemAdvise(managed, 2 * MIB, cudaMemAdviseSetAccessedBy, cudaCpuDeviceId);
        cudaMemAdvise(second, 1, cudaMemAdviseUnsetAccessedBy, cudaCpuDeviceId);

        assertEquals(1, rangeAttribute(managed, cudaMemRangeAttributeReadMostly));
        assertEquals(0, rangeAttribute(managed.withByteOffset(1), cudaMemRangeAttributeReadMostly));
        assertEquals(cudaCpuDeviceId, rangeAttribute(managed, cudaMemRangeAttributeAccessedBy));
        assertEquals(cudaInvalidDeviceId, rangeAttribute(second, cudaMemRangeAttributeAccessedBy));
        cudaFree(managed);
    }

    private static int rangeAttribute(Pointer managed, int attribute) {
        int[] value = {9};
        cudaMemRangeGetAttribute(Pointer.to(value), Sizeof.INT, attribute, managed, MIB);
        return value[0];
    }

    private static int typeOf(Pointer pointer) {
        cudaPointerAttributes attributes = new cudaPointerAttributes();
        cudaPointerGetAttributes(attributes, pointer);
        return attributes.type;
    }
}

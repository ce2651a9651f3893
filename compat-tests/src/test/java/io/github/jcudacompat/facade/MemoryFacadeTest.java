package io.github.jcudacompat.facade;

import static io.github.jcudacompat.kit.Refusals.assertRefused;
import static jcuda.driver.JCudaDriver.cuMemHostGetFlags;
import static jcuda.driver.JCudaDriver.cuMemsetD32;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.jcudacompat.kit.OnDevice;
import io.github.jcudacompat.kit.conformance.Conformance;
import io.github.jcudacompat.kit.conformance.DeviceMemory;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import jcuda.Pointer;
import jcuda.compat.CudaCallException;
import jcuda.compat.CudaStream;
import jcuda.compat.HostAllocFlag;
import jcuda.compat.MemcpyKind;
import jcuda.compat.Memory;
import jcuda.compat.MemoryType;
import jcuda.compat.StreamFlag;
import org.junit.jupiter.api.Test;

@Conformance
class MemoryFacadeTest extends OnDevice {

    @Test
    void everyElementTypePassesThroughEveryKindOfMemory() {
        passThrough(new byte[] {1, -2, 3});
        passThrough(new char[] {'a', 'é', 60_000});
        passThrough(new short[] {1, -2, 3});
        passThrough(new long[] {1, -1L << 40, 3});
        passThrough(new float[] {1, -0f, Float.NaN});
        passThrough(new double[] {1, Math.PI, 3});
        passThrough(new Random(1).ints(3_000_001).toArray());
        passThrough(new int[0]);
    }

    @Test
    void slicesAndIndicesTouchNothingElse() {
        Memory<int[]> memory = gpu.upload(new int[] {1, 2, 3, 4, 5, 6});
        int[] back = {9, 9, 9, 9};

        memory.slice(1, 4).slice(1, 2).copyFrom(new int[] {0, 30, 40, 0}, 1);
        memory.slice(5, 1).clear();
        memory.slice(3, 2).copyTo(back, 1);

        assertArrayEquals(new int[] {1, 2, 30, 40, 5, 0}, memory.toArray());
        assertArrayEquals(new int[] {9, 40, 5, 9}, back);
    }

    @Test
    void memoryBeyondTwoGibibytesIsReachedInSlices() {
        long far = (1L << 31) + 5;
        for (Memory<byte[]> memory :
                List.of(gpu.allocate(byte[].class, far + 2), gpu.allocatePinned(byte[].class, far + 2))) {
            memory.slice(far - 1, 3).clear();
            memory.slice(far, 1).copyFrom(new byte[] {7});

            assertArrayEquals(new byte[] {0, 7, 0}, memory.slice(far - 1, 3).toArray());
            assertRefused(IllegalStateException.class, "No array can hold", memory::toArray);
        }
    }

    @Test
    void closingGivesTheMemoryBack() {
        Memory<byte[]> memory = gpu.allocate(byte[].class, 1 << 20);
        long address = memory.address();

        memory.close();

        assertRefused(
                IllegalArgumentException.class,
                "nothing that CUDA has allocated",
                () -> gpu.wrap(address, byte[].class, 1));
    }

    @Test
    void allocationBeyondTheDeviceThrowsAndHarmsNothing() {
        CudaCallException thrown = assertThrows(CudaCallException.class, () -> gpu.allocate(byte[].class, 1L << 50));

        assertTrue(thrown.getMessage().startsWith("cudaMalloc failed with cudaErrorMemoryAllocation: out of memory"));
        assertArrayEquals(new int[] {1}, gpu.upload(new int[] {1}).toArray());
    }

    @Test
    void legacyMemoryIsBorrowedWithinItsAllocation() {
        Pointer legacy = DeviceMemory.zeroed(16);

        try (Memory<int[]> borrowed = gpu.wrap(legacy.withByteOffset(4), int[].class, 3)) {
            gpu.wrap(borrowed.address(), int[].class, 1).copyFrom(new int[] {5});
        }

        assertEquals(5, DeviceMemory.read(legacy, 16)[4]);
        assertRefused(
                IndexOutOfBoundsException.class,
                "needs 16 bytes, but its allocation has 12 left",
                () -> gpu.wrap(legacy.withByteOffset(4), int[].class, 4));
        assertRefused(
                IllegalArgumentException.class, "misaligned", () -> gpu.wrap(legacy.withByteOffset(2), int[].class, 1));
        assertRefused(
                IllegalArgumentException.class, "use upload", () -> gpu.wrap(Pointer.to(new int[1]), int[].class, 1));
        assertRefused(
                IllegalArgumentException.class,
                "use upload",
                () -> gpu.wrap(Pointer.to(ByteBuffer.allocateDirect(4)), int[].class, 1));
    }

    @Test
    void legacyCodeSeesTheSameMemory() {
        Memory<int[]> device = gpu.upload(new int[] {1, 2});
        Memory<int[]> pinned =
                gpu.allocatePinned(int[].class, 2, EnumSet.of(HostAllocFlag.PORTABLE, HostAllocFlag.MAPPED));
        int[] flags = {0};

        cuMemsetD32(device.slice(1, 1).toLegacy(), 7, 1);
        gpu.copy(pinned.toLegacy(), device.toLegacy(), 8, MemcpyKind.DEVICE_TO_HOST);
        cuMemHostGetFlags(flags, pinned.toLegacy());

        assertEquals(
                IntBuffer.wrap(new int[] {1, 7}),
                pinned.toLegacy().getByteBuffer().asIntBuffer());
        assertEquals(Set.of(HostAllocFlag.PORTABLE, HostAllocFlag.MAPPED), HostAllocFlag.fromMask(flags[0]));
        assertEquals(
                MemoryType.HOST, gpu.wrap(pinned.toLegacy(), int[].class, 2).type());
        assertThrows(
                IndexOutOfBoundsException.class,
                () -> gpu.copy(Pointer.to(new int[1]), device.toLegacy(), 8, MemcpyKind.DEVICE_TO_HOST));
    }

    private <A> void passThrough(A array) {
        Memory<A> first = gpu.upload(array);
        Memory<A> pinned = gpu.allocatePinned(first.arrayType(), first.length());
        Memory<A> managed = gpu.allocateManaged(first.arrayType(), first.length());
        Memory<A> last = gpu.allocate(first.arrayType(), first.length());
        CudaStream stream = gpu.createStream(EnumSet.of(StreamFlag.NON_BLOCKING));

        pinned.copyFrom(first);
        managed.copyFrom(pinned.toArray());
        pinned.clear();
        pinned.copyFrom(managed.toArray());
        last.copyFrom(pinned, stream);
        stream.synchronize();

        assertArrayEquals(new Object[] {array}, new Object[] {last.toArray()});
        Stream.of(first, pinned, managed, last).forEach(Memory::close);
    }
}

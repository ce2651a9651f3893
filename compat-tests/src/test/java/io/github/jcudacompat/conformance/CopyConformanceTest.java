package io.github.jcudacompat.conformance;

import static jcuda.runtime.JCuda.cudaDeviceReset;
import static jcuda.runtime.JCuda.cudaFreeHost;
import static jcuda.runtime.JCuda.cudaGetLastError;
import static jcuda.runtime.JCuda.cudaMallocHost;
import static jcuda.runtime.JCuda.cudaMemcpy;
import static jcuda.runtime.JCuda.cudaMemcpy2D;
import static jcuda.runtime.JCuda.cudaMemcpyPeer;
import static jcuda.runtime.JCuda.cudaMemcpyPeerAsync;
import static jcuda.runtime.JCuda.cudaSetDevice;
import static jcuda.runtime.cudaError.cudaErrorInvalidDevice;
import static jcuda.runtime.cudaError.cudaErrorInvalidPitchValue;
import static jcuda.runtime.cudaError.cudaErrorInvalidValue;
import static jcuda.runtime.cudaError.cudaSuccess;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDefault;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToDevice;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToHost;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToDevice;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToHost;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.jcudacompat.kit.conformance.Conformance;
import io.github.jcudacompat.kit.conformance.DeviceMemory;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import jcuda.Pointer;
import jcuda.Sizeof;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaStream_t;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The sizes reach from one byte to many times any buffer that a copy may pass through. */
@Conformance
class CopyConformanceTest {
    private static final int MIB = 1 << 20;

    @ParameterizedTest
    @ValueSource(ints = {1, 4095, 4097, 131_071, 131_072, MIB + 1, 16 * MIB, 70 * MIB + 3})
    void bytesMakeTheRoundTripAndTouchNothingElse(int count) {
        byte[] sent = DeviceMemory.randomBytes(count + 8);
        Pointer device = DeviceMemory.zeroed(count + 8);
        byte[] received = new byte[count + 8];

        cudaMemcpy(device.withByteOffset(5), Pointer.to(sent).withByteOffset(3), count, cudaMemcpyHostToDevice);
        cudaMemcpy(Pointer.to(received).withByteOffset(1), device.withByteOffset(5), count, cudaMemcpyDeviceToHost);

        assertArrayEquals(placed(sent, 3, 5, count), DeviceMemory.read(device, count + 8));
        assertArrayEquals(placed(sent, 3, 1, count), received);
    }

    @ParameterizedTest
    @CsvSource({"64, 0", "64, 3", "3000000, 0", "3000000, 3"})
    void everyArrayTypeIsCopiedAsBytes(int bytes, int offset) {
        byte[] content = DeviceMemory.randomBytes(bytes);
        int count = bytes - 8;
        Pointer source = DeviceMemory.holding(content);
        for (Pointer array : List.of(
                Pointer.to(new char[bytes / 2]),
                Pointer.to(new short[bytes / 2]),
                Pointer.to(new int[bytes / 4]),
                Pointer.to(new float[bytes / 4]),
                Pointer.to(new long[bytes / 8]),
                Pointer.to(new double[bytes / 8]))) {
            cudaMemcpy(array.withByteOffset(offset), source, count, cudaMemcpyDeviceToHost);

            assertArrayEquals(
                    placed(content, 0, offset, count), DeviceMemory.read(DeviceMemory.holding(array, bytes), bytes));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "5, 3, 7, 6",
        "1000, 9000, 1024, 1003",
        "5000000, 3, 5000064, 5000001",
        "4096, 700, 4096, 4100",
        "4, 50000, 12, 4"
    })
    void rectanglesKeepTheirGaps(int width, int rows, int devicePitch, int hostPitch) {
        byte[] sent = DeviceMemory.randomBytes(hostPitch * rows);
        Pointer device = DeviceMemory.zeroed((long) devicePitch * rows);
        byte[] received = new byte[hostPitch * (rows - 1) + width];

        cudaMemcpy2D(device, devicePitch, Pointer.to(sent), hostPitch, width, rows, cudaMemcpyHostToDevice);
        cudaMemcpy2D(Pointer.to(received), hostPitch, device, devicePitch, width, rows, cudaMemcpyDeviceToHost);

        byte[] onDevice = new byte[devicePitch * rows];
        byte[] onHost = new byte[received.length];
        for (int row = 0; row < rows; row++) {
            System.arraycopy(sent, row * hostPitch, onDevice, row * devicePitch, width);
            System.arraycopy(sent, row * hostPitch, onHost, row * hostPitch, width);
        }
        assertArrayEquals(onDevice, DeviceMemory.read(device, onDevice.length));
        assertArrayEquals(onHost, received);
    }

    @ParameterizedTest
    @ValueSource(ints = {16, 3 * MIB})
    void hostMemoryOfEveryKindIsCopiedToEveryOther(int count) {
        byte[] sent = DeviceMemory.randomBytes(count);
        Pointer pinned = new Pointer();
        cudaMallocHost(pinned, count);
        Pointer direct = Pointer.to(ByteBuffer.allocateDirect(count));
        byte[] between = new byte[count];
        byte[] received = new byte[count];

        List<Pointer> chain = List.of(
                Pointer.to(sent),
                pinned,
                Pointer.to(between),
                direct,
                Pointer.to(new byte[count]),
                Pointer.to(received));
        for (int i = 1; i < chain.size(); i++) {
            cudaMemcpy(chain.get(i), chain.get(i - 1), count, cudaMemcpyHostToHost);
        }

        assertArrayEquals(sent, received);
        cudaFreeHost(pinned);
    }

    @Test
    void toBufferStartsAtThePositionAndToIgnoresIt() {
        ByteBuffer direct = ByteBuffer.allocateDirect(4).put(0, new byte[] {1, 2, 3, 4});
        for (ByteBuffer buffer : List.of(direct, ByteBuffer.wrap(new byte[] {1, 2, 3, 4}))) {
            buffer.position(2);

            assertArrayEquals(new byte[] {1, 2}, DeviceMemory.read(DeviceMemory.holding(Pointer.to(buffer), 2), 2));
            assertArrayEquals(
                    new byte[] {3, 4}, DeviceMemory.read(DeviceMemory.holding(Pointer.toBuffer(buffer), 2), 2));
        }
    }

    @Test
    @Tag(Conformance.CORRECTED)
    void toBufferReachesBeyondTwoGibibytes() {
        int index = 1 << 28;
        LongBuffer buffer = LongBuffer.allocate(index + 1).put(index, -1).position(index);

        Pointer device = DeviceMemory.holding(Pointer.toBuffer(buffer), 1);

        assertArrayEquals(new byte[] {-1}, DeviceMemory.read(device, 1));
    }

    @Test
    void tableOfPointersMakesTheRoundTrip() {
        Pointer data = DeviceMemory.holding(new byte[] {1, 2, 3, 4});
        Pointer table = DeviceMemory.holding(Pointer.to(data, data.withByteOffset(2)), 2L * Sizeof.POINTER);
        Pointer first = new Pointer();
        Pointer second = new Pointer();

        cudaMemcpy(Pointer.to(first, second), table, 2L * Sizeof.POINTER, cudaMemcpyDeviceToHost);

        assertEquals(data, first);
        assertArrayEquals(new byte[] {3, 4}, DeviceMemory.read(second, 2));
    }

    @Test
    void deviceToDeviceAndPeerCopiesMoveTheBytes() {
        Pointer source = DeviceMemory.holding(new byte[] {1, 2, 3});
        Pointer target = DeviceMemory.zeroed(3);

        cudaMemcpy(target, source, 1, cudaMemcpyDeviceToDevice);
        cudaMemcpyPeer(target.withByteOffset(1), 0, source.withByteOffset(2), 0, 1);
        cudaMemcpyPeerAsync(target.withByteOffset(2), 0, source.withByteOffset(1), 0, 1, new cudaStream_t());

        assertArrayEquals(new byte[] {1, 3, 2}, DeviceMemory.read(target, 3));
    }

    @Test
    void emptyCopiesSucceed() {
        Pointer device = DeviceMemory.zeroed(4);
        Pointer empty = Pointer.to(new float[0]);

        assertEquals(cudaSuccess, cudaMemcpy(device, empty, 0, cudaMemcpyHostToDevice));
        assertEquals(cudaSuccess, cudaMemcpy2D(empty, 4, device, 4, 4, 0, cudaMemcpyDeviceToHost));
    }

    @ParameterizedTest
    @ValueSource(ints = {16, 3 * MIB})
    @Tag(Conformance.CORRECTED)
    void defaultKindFindsTheDirection(int count) {
        Pointer device = DeviceMemory.zeroed(count);
        byte[] received = new byte[count];

        cudaMemcpy(device, Pointer.to(DeviceMemory.randomBytes(count)), count, cudaMemcpyDefault);
        cudaMemcpy(Pointer.to(received), device, count, cudaMemcpyDefault);

        assertArrayEquals(DeviceMemory.randomBytes(count), received);
    }

    @Test
    @Tag(Conformance.CORRECTED)
    void copyPastTheEndOfAnArrayThrowsAndWritesNothing() {
        Pointer device = DeviceMemory.holding(DeviceMemory.randomBytes(1024));
        float[] small = new float[16];

        assertThrows(
                IndexOutOfBoundsException.class,
                () -> cudaMemcpy(Pointer.to(small), device, 1024, cudaMemcpyDeviceToHost));
        assertArrayEquals(new float[16], small);
    }

    @Test
    void copyPastTheEndOfAnAllocationFailsAsAWhole() {
        Pointer first = DeviceMemory.zeroed(8 * MIB);
        Pointer neighbour = DeviceMemory.zeroed(8 * MIB);
        JCuda.setExceptionsEnabled(false);

        int status =
                cudaMemcpy(first, Pointer.to(DeviceMemory.randomBytes(16 * MIB)), 16 * MIB, cudaMemcpyHostToDevice);

        assertEquals(cudaErrorInvalidValue, status);
        assertEquals(cudaErrorInvalidValue, cudaGetLastError());
        assertArrayEquals(new byte[8 * MIB], DeviceMemory.read(first, 8 * MIB));
        assertArrayEquals(new byte[8 * MIB], DeviceMemory.read(neighbour, 8 * MIB));
    }

    @Test
    void pitchSmallerThanTheWidthIsRefused() {
        Pointer device = DeviceMemory.zeroed(MIB);
        JCuda.setExceptionsEnabled(false);

        int status = cudaMemcpy2D(device, 1024, Pointer.to(new byte[MIB]), 512, 1024, 1024, cudaMemcpyHostToDevice);

        assertEquals(cudaErrorInvalidPitchValue, status);
        assertEquals(status, cudaGetLastError());
    }

    @Test
    void largeCopyKeepsAnEarlierError() {
        Pointer device = DeviceMemory.zeroed(8 * MIB);
        JCuda.setExceptionsEnabled(false);
        cudaSetDevice(9999);

        assertEquals(cudaSuccess, cudaMemcpy(device, Pointer.to(new byte[8 * MIB]), 8 * MIB, cudaMemcpyHostToDevice));
        assertEquals(cudaErrorInvalidDevice, cudaGetLastError());
    }

    @Test
    void largeCopiesWorkAcrossADeviceReset() {
        for (int round = 0; round < 2; round++) {
            bytesMakeTheRoundTripAndTouchNothingElse(20 * MIB + round);
            DeviceMemory.freeAll();
            cudaDeviceReset();
        }
    }

    @Test
    void manyNewThreadsCopyAtOnce() throws Exception {
        List<Callable<Boolean>> copies = new ArrayList<>();
        for (int i = 0; i < 8; i++) {
            byte[] sent = DeviceMemory.randomBytes(20 * MIB + i);
            Pointer device = DeviceMemory.zeroed(sent.length);
            copies.add(() -> {
                byte[] received = new byte[sent.length];
                cudaMemcpy(device, Pointer.to(sent), sent.length, cudaMemcpyHostToDevice);
                cudaMemcpy(Pointer.to(received), device, sent.length, cudaMemcpyDeviceToHost);
                return Arrays.equals(sent, received);
            });
        }
        ExecutorService threads = Executors.newFixedThreadPool(copies.size());
        for (Future<Boolean> intact : threads.invokeAll(copies)) {
            assertTrue(intact.get());
        }
        threads.shutdown();
    }

    /** A zeroed array as long as the source, with a range of the source at another offset. */
    private static byte[] placed(byte[] source, int from, int to, int count) {
        byte[] result = new byte[source.length];
        System.arraycopy(source, from, result, to, count);
        return result;
    }
}

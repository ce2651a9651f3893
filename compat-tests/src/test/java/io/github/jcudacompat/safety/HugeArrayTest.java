package io.github.jcudacompat.safety;

import static jcuda.runtime.JCuda.cudaMemcpy;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToHost;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToDevice;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToHost;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jcudacompat.kit.conformance.Conformance;
import io.github.jcudacompat.kit.conformance.DeviceMemory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import jcuda.Pointer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** An array of more than 2 GiB, whose offsets no longer fit an {@code int}. */
@Conformance
@Tag(Conformance.GPU_ONLY)
class HugeArrayTest {
    private static final int LENGTH = (1 << 28) + (1 << 20) + 3;
    private static final long BYTES = (long) LENGTH * Long.BYTES;

    @Test
    void makesTheRoundTripThroughThePipelineAndTheMirror() {
        long[] array = new long[LENGTH];
        Arrays.setAll(array, i -> valueAt(i));
        Pointer device = DeviceMemory.zeroed(BYTES);

        cudaMemcpy(device, Pointer.to(array), BYTES, cudaMemcpyHostToDevice);
        Arrays.fill(array, 0);
        cudaMemcpy(Pointer.to(array), device, BYTES, cudaMemcpyDeviceToHost);
        assertWhole(array);
        ByteBuffer last = ByteBuffer.wrap(DeviceMemory.read(device.withByteOffset(BYTES - Long.BYTES), Long.BYTES));
        assertEquals(valueAt(LENGTH - 1), last.order(ByteOrder.nativeOrder()).getLong());

        // From one array to another is never pipelined.
        cudaMemcpy(
                Pointer.to(array),
                Pointer.to(array).withByteOffset(Long.BYTES),
                BYTES - Long.BYTES,
                cudaMemcpyHostToHost);
        System.arraycopy(array, 0, array, 1, LENGTH - 1);
        array[0] = valueAt(0);
        assertWhole(array);
    }

    private static long valueAt(int index) {
        return (index + 1) * 0x9E3779B97F4A7C15L;
    }

    private static void assertWhole(long[] array) {
        assertEquals(
                OptionalInt.empty(),
                IntStream.range(0, LENGTH).filter(i -> array[i] != valueAt(i)).findFirst());
    }
}

package io.github.jcudacompat.facade;

import static io.github.jcudacompat.kit.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.jcudacompat.kit.OnDevice;
import io.github.jcudacompat.kit.conformance.Conformance;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.ReadOnlyBufferException;
import java.util.List;
import java.util.stream.IntStream;
import jcuda.compat.CudaStream;
import jcuda.compat.Memory;
import jcuda.compat.blas.Layout;
import jcuda.compat.blas.Matrix;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Fills, strides, buffers and matrices. */
@Conformance
class DataFacadeTest extends OnDevice {
    private static final Class<IllegalArgumentException> WRONG = IllegalArgumentException.class;

    @ParameterizedTest
    @ValueSource(
            classes = {
                byte[].class,
                char[].class,
                short[].class,
                int[].class,
                long[].class,
                float[].class,
                double[].class
            })
    <A> void fillSetsItsElementsAlone(Class<A> type) {
        int length = 200_003;
        for (Memory<A> whole : List.of(
                gpu.allocate(type, length), gpu.allocatePinned(type, length), gpu.allocateManaged(type, length))) {
            whole.clear();
            whole.slice(1, length - 2).fill(100);
            whole.slice(1, length / 2, 2).fill(7.0);
            Matrix.rowMajor(whole.slice(0, 30_000), 5, 6000)
                    .block(1, 1, 3, 5000)
                    .fill(9);
            whole.slice(5, 0).fill(1);

            A array = whole.toArray();
            for (int i = 0; i < length; i++) {
                boolean inBlock = i / 6000 >= 1 && i / 6000 <= 3 && i % 6000 >= 1 && i % 6000 <= 5000;
                double expected = i == 0 || i == length - 1 ? 0 : inBlock ? 9 : i % 2 == 1 ? 7 : 100;
                assertEquals(expected, Array.getDouble(array, i));
            }
        }
    }

    @Test
    void fillKeepsEveryBitOrRefuses() {
        Memory<long[]> longs = gpu.allocate(long[].class, 1);
        Memory<byte[]> bytes = gpu.allocate(byte[].class, 1);

        longs.fill(Long.MAX_VALUE - 1);
        bytes.fill(255);

        assertEquals(List.of(Long.MAX_VALUE - 1, (byte) -1), List.of(longs.toArray()[0], bytes.toArray()[0]));
        assertRefused(WRONG, "cannot hold 256", () -> bytes.fill(256));
        assertRefused(WRONG, "cannot hold 0.5", () -> longs.fill(0.5));
        assertRefused(WRONG, "cannot hold NaN", () -> longs.fill(Double.NaN));
    }

    @Test
    void slicesInStepsAreCopiedWithoutWhatLiesBetween() {
        Memory<int[]> all = gpu.upload(IntStream.range(0, 12).toArray());
        Memory<int[]> even = all.slice(0, 6, 2);
        CudaStream stream = gpu.createStream();

        assertArrayEquals(new int[] {2, 6, 10}, even.slice(1, 3, 2).toArray());
        all.slice(1, 6, 2).copyFrom(even);
        even.slice(0, 2).copyFrom(new int[] {-1, -2});
        all.slice(9, 3).copyFrom(even.slice(0, 3), stream);
        even.copyFrom(even);

        assertArrayEquals(new int[] {-1, 0, -2, 2, 4, 4, 6, 6, 8, -1, -2, 4}, all.toArray());
        assertRefused(IndexOutOfBoundsException.class, "in steps of 2 is outside", () -> all.slice(2, 6, 2));
        assertRefused(WRONG, "a step of 0", () -> all.slice(0, 2, 0));
        assertRefused(WRONG, "share elements", () -> all.slice(0, 11).copyFrom(all.slice(1, 11)));
        assertRefused(WRONG, "with a stride of 2 has gaps", even::toLegacy);
        assertRefused(WRONG, "cannot be a matrix", () -> Matrix.rowMajor(even, 2, 3));
    }

    @Test
    void longStridedCopyGoesBothWays() {
        int[] values = IntStream.range(0, 300_000).toArray();
        Memory<int[]> strided = gpu.allocate(int[].class, 3L * values.length).slice(1, values.length, 3);

        strided.copyFrom(values);

        assertArrayEquals(values, strided.toArray());
    }

    /** Each use of the last one would walk all the others, if they formed a chain. */
    @Test
    @Timeout(30)
    void slicesOfSlicesFormNoChain() {
        Memory<int[]> whole = gpu.upload(IntStream.rangeClosed(0, 1_000_000).toArray());
        Memory<int[]> rest = whole;
        while (rest.length() > 1) {
            rest = rest.slice(1, rest.length() - 1);
        }

        assertArrayEquals(new int[] {1_000_000}, rest.toArray());
        whole.close();
        assertRefused(IllegalStateException.class, "The slice is closed", rest::toArray);
    }

    @Test
    void everyKindOfBufferKeepsItsValuesAndItsPosition() {
        for (FloatBuffer buffer : List.of(
                FloatBuffer.allocate(6).position(2).slice(),
                ByteBuffer.allocateDirect(16).order(ByteOrder.nativeOrder()).asFloatBuffer(),
                ByteBuffer.allocateDirect(16).asFloatBuffer(),
                ByteBuffer.allocate(16).asFloatBuffer())) {
            Memory<float[]> memory = gpu.allocate(float[].class, 2);
            float[] all = new float[4];

            gpu.upload(new float[] {1, 2}).copyTo(buffer.position(1).limit(3));
            memory.copyFrom(buffer.asReadOnlyBuffer());

            assertEquals(1, buffer.position());
            assertThrows(ReadOnlyBufferException.class, () -> memory.copyTo(buffer.asReadOnlyBuffer()));
            buffer.clear().get(all);
            assertArrayEquals(new float[] {0, 1, 2, 0}, all);
            assertArrayEquals(new float[] {1, 2}, memory.toArray());
        }
    }

    @Test
    void bytesFitAnyMemoryInNativeOrder() {
        Memory<char[]> text = gpu.allocate(char[].class, 2);
        ByteBuffer bytes = ByteBuffer.allocate(4).order(ByteOrder.nativeOrder());

        text.copyFrom(CharBuffer.wrap("ab"));
        text.copyTo(bytes);

        assertEquals("ab", bytes.asCharBuffer().toString());
        assertRefused(WRONG, "is BIG_ENDIAN", () -> text.copyFrom(ByteBuffer.allocate(4)));
        assertRefused(WRONG, "A IntBuffer with 1 elements remaining", () -> text.copyFrom(IntBuffer.allocate(1)));
        assertRefused(WRONG, "with 3 elements remaining", () -> text.copyFrom(CharBuffer.allocate(3)));
    }

    @Test
    void pinnedAndManagedMemoryAreViewedInPlace() {
        for (Memory<int[]> memory : List.of(gpu.allocatePinned(int[].class, 4), gpu.allocateManaged(int[].class, 4))) {
            memory.fill(5);
            IntBuffer view = memory.slice(1, 2).asByteBuffer().asIntBuffer();

            view.put(1, view.get(0) + view.capacity());

            assertArrayEquals(new int[] {5, 5, 7, 5}, memory.toArray());
            memory.close();
            assertRefused(IllegalStateException.class, "is closed", memory::asByteBuffer);
        }
        assertRefused(IllegalStateException.class, "the host cannot reach", gpu.allocate(int[].class, 1)::asByteBuffer);
    }

    @Test
    void matrixGoesInAndOutByItsOwnElements() {
        Matrix<int[]> matrix = Matrix.upload(gpu, new int[][] {{1, 2, 3, 4}, {5, 6, 7, 8}, {9, 10, 11, 12}});
        Matrix<int[]> block = matrix.block(1, 1, 2, 3);

        assertArrayEquals(
                new int[][] {{6, 10}, {7, 11}, {8, 12}}, block.transposed().toRows());
        assertArrayEquals(new int[] {6, 10, 7, 11, 8, 12}, block.toArray(Layout.COLUMN_MAJOR));
        assertArrayEquals(new int[] {7, 11}, block.column(1).toArray());
        assertArrayEquals(new int[] {10, 11, 12}, block.transposed().column(1).toArray());
        block.copyFrom(new int[] {-1, -2, -3, -4, -5, -6}, Layout.COLUMN_MAJOR);
        matrix.transposed().row(0).fill(0);

        assertArrayEquals(new int[][] {{0, 2, 3, 4}, {0, -1, -3, -5}, {0, -2, -4, -6}}, matrix.toRows());
        assertEquals(
                matrix.memory().address() + 5 * Integer.BYTES, block.memory().address());
        assertRefused(WRONG, "is that of a block", block.memory()::clear);
        assertRefused(WRONG, "is that of a block", () -> block.memory().copyFrom(gpu.allocate(int[].class, 7)));
        assertRefused(WRONG, "Row 1 has 1 elements", () -> Matrix.upload(gpu, new int[][] {{1, 2}, {3}}));
        assertThrows(IndexOutOfBoundsException.class, () -> block.row(2));
    }
}

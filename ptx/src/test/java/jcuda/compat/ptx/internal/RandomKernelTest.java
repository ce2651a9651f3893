package jcuda.compat.ptx.internal;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import jcuda.compat.ptx.internal.device.Dimensions;
import jcuda.compat.ptx.internal.device.Launch;
import org.junit.jupiter.api.Test;

/** The analyses, the splitting and the scheduler keep a kernel's meaning. {@code -Djcuda.test.kernels} tries more. */
class RandomKernelTest {
    private static final int KERNELS = Integer.getInteger("jcuda.test.kernels", 100);
    private static final int BLOCKS = 3;
    private static final List<Dimensions> SHAPES = List.of(
            new Dimensions(64, 1, 1), new Dimensions(70, 1, 1), new Dimensions(8, 12, 1), new Dimensions(1, 1, 1));

    /** HotSpot interprets a larger method for ever. */
    private static final int HUGE_METHOD_BYTES = 8000;

    @Test
    void kernelsComputeWhatTheirModelDoes() {
        for (int seed = 0; seed < KERNELS; seed++) {
            Dimensions block = SHAPES.get(seed % SHAPES.size());
            RandomKernel model = new RandomKernel(seed, (int) block.count());
            Kernel kernel = PtxModule.link(model.ptx()).load(null).get("k");
            int[] expected = model.expected(BLOCKS);
            String context = "Seed " + seed + " gave this PTX:\n" + model.ptx();
            for (boolean checked : new boolean[] {false, true}) {
                BufferDevice device = new BufferDevice(expected.length * Integer.BYTES);
                byte[] parameters = ByteBuffer.allocate(Long.BYTES)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .putLong(BufferDevice.ADDRESS)
                        .array();

                kernel.run(new Launch(new Dimensions(BLOCKS, 1, 1), block, 0, parameters, 1024, 0, checked), device);

                int[] actual = new int[expected.length];
                device.bytes.asIntBuffer().get(actual);
                assertArrayEquals(expected, actual, context);
                assertEquals(List.of(), device.findings, context);
                assertTrue(seed % 5 != 0 || kernel.compileAll(checked) < HUGE_METHOD_BYTES, context);
            }
        }
    }
}

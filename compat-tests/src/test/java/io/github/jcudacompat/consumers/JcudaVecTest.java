package io.github.jcudacompat.consumers;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jcudacompat.kit.conformance.Conformance;
import io.github.jcudacompat.kit.conformance.DeviceMemory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.util.Random;
import java.util.stream.IntStream;
import jcuda.Pointer;
import jcuda.vec.VecDouble;
import jcuda.vec.VecFloat;
import org.junit.jupiter.api.Test;

/** jcuda-vec 0.0.2, which was built against JCuda 0.8.0 and brings PTX from 2017. */
@Conformance
class JcudaVecTest {
    private static final int N = 100_003;

    @Test
    void floatKernelsGiveTheRightNumbers() {
        float[] values = new float[N];
        IntStream.range(0, N).forEach(i -> values[i] = i);
        Pointer x = DeviceMemory.holding(Pointer.to(values), 4L * N);
        Pointer y = DeviceMemory.zeroed(4L * N);

        VecFloat.init();
        VecFloat.set(N, y, 3);
        VecFloat.mul(N, y, x, y);
        VecFloat.addScalar(N, y, y, 0.5f);
        VecFloat.shutdown();

        FloatBuffer result = read(y, 4 * N).asFloatBuffer();
        IntStream.range(0, N).forEach(i -> assertEquals(3f * i + 0.5f, result.get(i)));
    }

    @Test
    void doubleKernelsGiveTheRightNumbers() {
        double[] values = new Random(1).doubles(N, 0, 9).toArray();
        Pointer x = DeviceMemory.holding(Pointer.to(values), 8L * N);

        VecDouble.init();
        VecDouble.sqrt(N, x, x);
        VecDouble.exp(N, x, x);
        VecDouble.shutdown();

        DoubleBuffer result = read(x, 8 * N).asDoubleBuffer();
        IntStream.range(0, N).forEach(i -> assertEquals(Math.exp(Math.sqrt(values[i])), result.get(i), 1e-13));
    }

    private static ByteBuffer read(Pointer memory, int bytes) {
        return ByteBuffer.wrap(DeviceMemory.read(memory, bytes)).order(ByteOrder.nativeOrder());
    }
}

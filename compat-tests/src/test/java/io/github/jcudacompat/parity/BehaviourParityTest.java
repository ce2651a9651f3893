package io.github.jcudacompat.parity;

import static jcuda.driver.CUjit_option.CU_JIT_INFO_LOG_BUFFER;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.github.jcudacompat.kit.parity.Upstream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;
import jcuda.Pointer;
import jcuda.cuComplex;
import jcuda.cuDoubleComplex;
import jcuda.driver.JITOptions;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The hand-written classes behave as upstream's do, except where upstream is wrong. */
class BehaviourParityTest {
    @TestFactory
    Stream<DynamicTest> scenarios() throws ReflectiveOperationException {
        Map<?, ?> expected = Upstream.outcomesOf(Scenarios.class);

        return new Scenarios()
                .get().entrySet().stream()
                        .map(ours -> dynamicTest(
                                ours.getKey(), () -> assertEquals(expected.get(ours.getKey()), ours.getValue())));
    }

    @ParameterizedTest
    @CsvSource({"3, 4, 5", "-3, 0, 3", "-3, 4, 5", "0, 0, 0", "3e30, -4e30, 5e30"})
    void modulusIsRight(double re, double im, double modulus) {
        assertEquals(modulus, cuComplex.cuCabs(cuComplex.cuCmplx((float) re, (float) im)), modulus * 1e-6);
        assertEquals(modulus, cuDoubleComplex.cuCabs(cuDoubleComplex.cuCmplx(re, im)), modulus * 1e-15);
    }

    @Test
    void toBufferLeavesTheBufferAndItsMarkAlone() {
        ByteBuffer buffer = ByteBuffer.allocateDirect(16).position(2).mark().position(4);

        Pointer.toBuffer(buffer);

        assertEquals(4, buffer.position());
        assertEquals(2, buffer.reset().position());
    }

    @Test
    void logIsDecodedInTheCharsetThatCudaGetsItsStringsIn() {
        JITOptions options = new JITOptions();
        byte[] log = "größe.ptx".getBytes();

        options.putBytes(CU_JIT_INFO_LOG_BUFFER, Arrays.copyOf(log, 64));

        assertEquals(new String(log), options.getString(CU_JIT_INFO_LOG_BUFFER));
    }
}

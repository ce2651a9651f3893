package io.github.jcudacompat.parity;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import jcuda.Pointer;
import jcuda.cuComplex;
import jcuda.cuDoubleComplex;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The hand-written classes behave as upstream's do, except where upstream is wrong. */
class BehaviourParityTest {
    @TestFactory
    Stream<DynamicTest> scenarios() throws ReflectiveOperationException {
        URL tests = Scenarios.class.getProtectionDomain().getCodeSource().getLocation();
        ClassLoader onUpstream = new URLClassLoader(new URL[] {tests}, Upstream.LOADER);
        Supplier<?> scenarios = (Supplier<?>)
                onUpstream.loadClass(Scenarios.class.getName()).getConstructor().newInstance();
        Map<?, ?> expected = (Map<?, ?>) scenarios.get();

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
}

package jcuda.compat.internal.link;

import static jcuda.compat.internal.link.Linkers.memory;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** The linker of the JVM that runs the test. */
class LinkerTest {
    @Test
    void linkerSuitsTheJdk() {
        assertEquals(
                Runtime.version().feature() >= 22 ? "FfmLinker" : "JnaLinker",
                Linkers.linker().getClass().getSimpleName());
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void floatingPointTravelsBothWaysAndAnAbsentSymbolIsNull() throws Throwable {
        SharedLibrary math = Linkers.linker().open("libm.so.6");

        assertEquals(12.0, (double)
                math.link("ldexp", Signature.parse("double(double,int)")).invokeExact(1.5, 3));
        assertEquals(5f, (float)
                math.link("hypotf", Signature.parse("float(float,float)")).invokeExact(3f, 4f));
        assertNull(math.link("cudaMalloc", Signature.parse("int()")));
    }

    @Test
    void anyRangeOfBytesOfAnyArrayIsCopied() {
        List<Object> arrays = List.of(
                new byte[24], new char[12], new short[12], new int[6], new float[6], new long[3], new double[3]);
        byte[] pattern = new byte[24];
        new Random(1).nextBytes(pattern);
        try (Frame frame = Frame.open()) {
            long source = frame.allocate(24);
            long target = frame.allocate(24);
            memory().view(source, 24).put(pattern);
            for (Object array : arrays) {
                for (int from = 0; from < 24; from++) {
                    for (int count = 1; from + count <= 24; count++) {
                        memory().copyToArray(frame.zeroed(24), array, 0, 24);
                        memory().copyToArray(source, array, from, count);

                        memory().copyFromArray(array, 0, target, 24);
                        assertEquals(ByteBuffer.allocate(24).put(from, pattern, 0, count), memory().view(target, 24));
                        memory().copyFromArray(array, from, target, count);
                        assertEquals(ByteBuffer.wrap(pattern, 0, count), memory().view(target, count));
                    }
                }
            }
        }
    }

    @Test
    void valuesAndViewsCrossEveryBoundaryOfTheAddressSpace() {
        long gibibyte = 1L << 30;
        long allocation = memory().allocate(gibibyte + 32);
        long boundary = (allocation + 8 + gibibyte - 1) & -gibibyte;

        memory().putLong(boundary - 4, 0x0102030405060708L);

        assertEquals(0x01020304, memory().getInt(boundary));
        assertEquals(0x0102030405060708L, memory().view(boundary - 4, 8).getLong());
        assertEquals(0x01020304, memory().view(allocation, (int) gibibyte + 32).getInt((int) (boundary - allocation)));
        memory().free(allocation);
    }

    @Test
    void nestedFramesAndLargeRequestsGetMemoryOfTheirOwn() {
        try (Frame outer = Frame.open()) {
            long kept = outer.slot();
            memory().putLong(kept, 42);
            try (Frame inner = Frame.open()) {
                assertEquals(0, inner.zeroed(3) % 16);
                assertEquals(0, inner.zeroed(4000) % 16);
                assertEquals(0, memory().getLong(inner.zeroed(1 << 20) + (1 << 20) - 8));
            }
            assertEquals(42, memory().getLong(kept));
        }
    }
}

package io.github.jcudacompat.siblings.recording;

import static io.github.jcudacompat.kit.recording.Recorder.ANY;
import static jcuda.compat.internal.link.Linkers.memory;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jcudacompat.kit.recording.Recorder;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import jcuda.jcurand.JCurand;

/** The functions of the siblings whose call of C is unusual. */
final class SiblingCases {
    private static final ByteBuffer TABLE =
            ByteBuffer.allocateDirect(20_000 * 64 * 8).order(ByteOrder.nativeOrder());

    static {
        IntStream.range(0, TABLE.capacity() / 8).forEach(i -> TABLE.putLong(8 * i, i));
    }

    private SiblingCases() {}

    static void curandGetDirectionVectors32() throws Exception {
        int[][][] vectors = new int[1][][];
        giving("curandGetDirectionVectors32", () -> JCurand.curandGetDirectionVectors32(vectors, 102), ANY, 102);
        assertEquals(19_999 * 16 + 15, vectors[0][19_999][30]);
    }

    static void curandGetDirectionVectors64() throws Exception {
        long[][][] vectors = new long[1][][];
        giving("curandGetDirectionVectors64", () -> JCurand.curandGetDirectionVectors64(vectors, 103), ANY, 103);
        assertEquals(19_999 * 64 + 63, vectors[0][19_999][63]);
    }

    static void curandGetScrambleConstants32() throws Exception {
        int[][] constants = new int[1][];
        giving("curandGetScrambleConstants32", () -> JCurand.curandGetScrambleConstants32(constants), ANY);
        assertEquals(9_999, constants[0][19_998]);
    }

    static void curandGetScrambleConstants64() throws Exception {
        long[][] constants = new long[1][];
        giving("curandGetScrambleConstants64", () -> JCurand.curandGetScrambleConstants64(constants), ANY);
        assertEquals(19_999, constants[0][19_999]);
    }

    private static void giving(String symbol, Callable<Integer> call, long... expected) throws Exception {
        assertEquals(
                0,
                Recorder.expecting(
                        symbol,
                        Recorder.taking(c -> memory().putLong(c[0], memory().addressOf(TABLE)), expected),
                        call));
    }
}

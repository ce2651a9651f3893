package io.github.jcudacompat.cublas.recording;

import static io.github.jcudacompat.kit.recording.Recorder.ANY;
import static io.github.jcudacompat.kit.recording.Recorder.expecting;
import static io.github.jcudacompat.kit.recording.Recorder.taking;
import static jcuda.compat.internal.link.Linkers.memory;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jcudacompat.kit.Legacy;
import io.github.jcudacompat.kit.recording.Recorder;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import jcuda.Pointer;
import jcuda.cuComplex;
import jcuda.cuDoubleComplex;
import jcuda.jcublas.JCublas;

/** What must reach C for each irregular function of cuBLAS's first API, by the function's name. */
final class ClassicCublasCases {
    private static final long DEVICE = 0x7000;
    private static final Pointer ON_DEVICE = Legacy.at(DEVICE);

    private ClassicCublasCases() {}

    static void cublasSetVector() throws Exception {
        expecting(
                "cublasSetVector",
                taking(c -> assertEquals(List.of(1f, -1f, 3f, -3f), floats(c[2], 0, 1, 4, 5)), 2, 8, ANY, 2, DEVICE, 3),
                () -> JCublas.cublasSetVector(2, singles(4), 1, 2, ON_DEVICE, 3));
        expecting(
                "cublasSetVector",
                taking(
                        c -> assertEquals(List.of(1.0, -1.0, 3.0, -3.0), doubles(c[2], 0, 1, 4, 5)),
                        2,
                        16,
                        ANY,
                        2,
                        DEVICE,
                        3),
                () -> JCublas.cublasSetVector(2, doubles(4), 1, 2, ON_DEVICE, 3));
    }

    static void cublasSetMatrix() throws Exception {
        expecting(
                "cublasSetMatrix",
                taking(
                        c -> assertEquals(List.of(1f, 2f, 5f, -9f), floats(c[3], 0, 2, 8, 17)),
                        2,
                        3,
                        8,
                        ANY,
                        4,
                        DEVICE,
                        5),
                () -> JCublas.cublasSetMatrix(2, 3, singles(11), 1, 4, ON_DEVICE, 5));
        expecting(
                "cublasSetMatrix",
                taking(
                        c -> assertEquals(List.of(1.0, 2.0, 5.0, -9.0), doubles(c[3], 0, 2, 8, 17)),
                        2,
                        3,
                        16,
                        ANY,
                        4,
                        DEVICE,
                        5),
                () -> JCublas.cublasSetMatrix(2, 3, doubles(11), 1, 4, ON_DEVICE, 5));
    }

    static void cublasGetVector() throws Exception {
        cuComplex[] singles = singles(4);
        cuDoubleComplex[] doubles = doubles(4);

        expecting(
                "cublasGetVector",
                taking(
                        c -> Recorder.bytesAt(c[4], 24).asFloatBuffer().put(new float[] {5, 6, 0, 0, 7, 8}),
                        2,
                        8,
                        DEVICE,
                        3,
                        ANY,
                        2),
                () -> JCublas.cublasGetVector(2, ON_DEVICE, 3, singles, 1, 2));
        expecting(
                "cublasGetVector",
                taking(
                        c -> Recorder.bytesAt(c[4], 48).asDoubleBuffer().put(new double[] {5, 6, 0, 0, 7, 8}),
                        2,
                        16,
                        DEVICE,
                        3,
                        ANY,
                        2),
                () -> JCublas.cublasGetVector(2, ON_DEVICE, 3, doubles, 1, 2));

        assertEquals("[(0.0,0.0), (5.0,6.0), (2.0,-2.0), (7.0,8.0)]", Arrays.toString(singles));
        assertEquals(Arrays.toString(singles), Arrays.toString(doubles));
    }

    static void cublasGetMatrix() throws Exception {
        cuComplex[] singles = singles(4);
        cuDoubleComplex[] doubles = doubles(4);

        expecting(
                "cublasGetMatrix",
                taking(
                        c -> Recorder.bytesAt(c[5], 24).asFloatBuffer().put(new float[] {5, 6, 0, 0, 7, 8}),
                        1,
                        2,
                        8,
                        DEVICE,
                        3,
                        ANY,
                        2),
                () -> JCublas.cublasGetMatrix(1, 2, ON_DEVICE, 3, singles, 1, 2));
        expecting(
                "cublasGetMatrix",
                taking(
                        c -> Recorder.bytesAt(c[5], 48).asDoubleBuffer().put(new double[] {5, 6, 0, 0, 7, 8}),
                        1,
                        2,
                        16,
                        DEVICE,
                        3,
                        ANY,
                        2),
                () -> JCublas.cublasGetMatrix(1, 2, ON_DEVICE, 3, doubles, 1, 2));

        assertEquals("[(0.0,0.0), (5.0,6.0), (2.0,-2.0), (7.0,8.0)]", Arrays.toString(singles));
        assertEquals(Arrays.toString(singles), Arrays.toString(doubles));
    }

    static void printVector() throws Exception {
        assertEquals(List.of("1.0  2.5  -3.0  40.0  "), printed(() -> JCublas.printVector(4, ON_DEVICE)));
    }

    static void printMatrix() throws Exception {
        assertEquals(List.of("1.0  -3.0  ", "2.5  40.0  ", ""), printed(() -> JCublas.printMatrix(2, ON_DEVICE, 2)));
    }

    private static List<String> printed(Runnable printing) throws Exception {
        PrintStream standard = System.out;
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        System.setOut(new PrintStream(text, true));
        try {
            expecting(
                    "cublasGetVector",
                    taking(
                            c -> Recorder.bytesAt(c[4], 16).asFloatBuffer().put(new float[] {1, 2.5f, -3, 40}),
                            4,
                            4,
                            DEVICE,
                            1,
                            ANY,
                            1),
                    Executors.callable(printing));
        } finally {
            System.setOut(standard);
        }
        return text.toString().lines().toList();
    }

    private static cuComplex[] singles(int count) {
        return IntStream.range(0, count).mapToObj(i -> cuComplex.cuCmplx(i, -i)).toArray(cuComplex[]::new);
    }

    private static cuDoubleComplex[] doubles(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> cuDoubleComplex.cuCmplx(i, -i))
                .toArray(cuDoubleComplex[]::new);
    }

    private static List<Double> doubles(long address, int... indices) {
        return IntStream.of(indices)
                .mapToObj(i -> memory().getDouble(address + 8L * i))
                .toList();
    }

    private static List<Float> floats(long address, int... indices) {
        return IntStream.of(indices)
                .mapToObj(i -> memory().getFloat(address + 4L * i))
                .toList();
    }
}

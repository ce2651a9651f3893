package io.github.jcudacompat.cublas.recording;

import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.cudaDataType.CUDA_C_32F;
import static jcuda.cudaDataType.CUDA_R_16F;
import static jcuda.cudaDataType.CUDA_R_32F;
import static jcuda.cudaDataType.CUDA_R_8I;
import static jcuda.jcublas.cublasComputeType.CUBLAS_COMPUTE_16F_PEDANTIC;
import static jcuda.jcublas.cublasComputeType.CUBLAS_COMPUTE_32F;
import static jcuda.jcublas.cublasMath.CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION;
import static jcuda.jcublas.cublasMath.CUBLAS_PEDANTIC_MATH;
import static jcuda.jcublas.cublasStatus.CUBLAS_STATUS_NOT_SUPPORTED;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;

import io.github.jcudacompat.kit.Legacy;
import io.github.jcudacompat.kit.recording.Recorder;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.LongStream;
import jcuda.Pointer;
import jcuda.compat.internal.link.CStrings;
import jcuda.compat.internal.link.Frame;
import jcuda.jcublas.JCublas2;
import jcuda.jcublas.cublasHandle;
import jcuda.jcublas.cublasLogCallback;

/** What must reach C for each of cuBLAS's irregular functions, by the function's name. */
final class CublasCases {
    /** What makes a position an address at which there could be memory. */
    private static final long SPACING = 1L << 32;

    private static final long HANDLE = 0x6000;

    private static final cublasHandle WITH_HANDLE = Legacy.set(new cublasHandle(), "nativePointer", HANDLE);

    private CublasCases() {}

    static void cublasSetLoggerCallback() throws Exception {
        List<String> log = new CopyOnWriteArrayList<>();
        long entry =
                Recorder.argumentsOf("cublasSetLoggerCallback", () -> JCublas2.cublasSetLoggerCallback(log::add))[0];
        try (Frame frame = Frame.open()) {
            Recorder.callBack(entry, CStrings.in(frame, "a line"), 0, 0);
        }

        assertEquals(List.of("a line"), log);
        assertEquals(
                0, Recorder.argumentsOf("cublasSetLoggerCallback", () -> JCublas2.cublasSetLoggerCallback(null))[0]);
    }

    static void cublasGetLoggerCallback() throws Exception {
        cublasLogCallback callback = message -> {};
        cublasLogCallback[] result = new cublasLogCallback[1];
        long entry =
                Recorder.argumentsOf("cublasSetLoggerCallback", () -> JCublas2.cublasSetLoggerCallback(callback))[0];

        Recorder.expecting(
                "cublasGetLoggerCallback",
                c -> {
                    memory().putLong(c[0], entry);
                    return 0;
                },
                () -> JCublas2.cublasGetLoggerCallback(result));

        assertSame(callback, result[0]);
    }

    static void cublasMigrateComputeType_new() throws Exception {
        int[] computeType = {0};
        Recorder.expecting(
                "cublasGetMathMode",
                c -> {
                    memory().putInt(c[1], CUBLAS_PEDANTIC_MATH | CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION);
                    return 0;
                },
                () -> JCublas2.cublasMigrateComputeType_new(WITH_HANDLE, CUDA_R_16F, computeType));

        assertEquals(CUBLAS_COMPUTE_16F_PEDANTIC, computeType[0]);
        assertEquals(
                CUBLAS_STATUS_NOT_SUPPORTED,
                JCublas2.cublasMigrateComputeType_new(WITH_HANDLE, CUDA_R_8I, computeType));
    }

    static void cublasGemmEx() throws Exception {
        assertMigrated(
                "cublasGemmEx",
                () -> JCublas2.cublasGemmEx(
                        WITH_HANDLE,
                        1,
                        2,
                        3,
                        4,
                        5,
                        at(6),
                        at(7),
                        8,
                        9,
                        at(10),
                        11,
                        12,
                        at(13),
                        at(14),
                        15,
                        16,
                        CUDA_R_32F,
                        18));
    }

    static void cublasGemmBatchedEx() throws Exception {
        assertMigrated(
                "cublasGemmBatchedEx",
                () -> JCublas2.cublasGemmBatchedEx(
                        WITH_HANDLE,
                        1,
                        2,
                        3,
                        4,
                        5,
                        at(6),
                        at(7),
                        8,
                        9,
                        at(10),
                        11,
                        12,
                        at(13),
                        at(14),
                        15,
                        16,
                        17,
                        CUDA_C_32F,
                        19));
    }

    static void cublasGemmStridedBatchedEx() throws Exception {
        assertMigrated(
                "cublasGemmStridedBatchedEx",
                () -> JCublas2.cublasGemmStridedBatchedEx(
                        WITH_HANDLE,
                        1,
                        2,
                        3,
                        4,
                        5,
                        at(6),
                        at(7),
                        8,
                        9,
                        10,
                        at(11),
                        12,
                        13,
                        14,
                        at(15),
                        at(16),
                        17,
                        18,
                        19,
                        20,
                        CUDA_R_32F,
                        22));
    }

    /** Each argument of the call is its own position, but for the handle and the compute type. */
    private static void assertMigrated(String symbol, Callable<Integer> call) throws Exception {
        long[] c = LongStream.of(Recorder.argumentsOf(symbol, call))
                .map(word -> word % SPACING == 0 ? word / SPACING : word)
                .toArray();
        long[] expected = LongStream.range(0, c.length).toArray();
        expected[0] = HANDLE;
        expected[c.length - 2] = CUBLAS_COMPUTE_32F;
        assertArrayEquals(expected, c);
    }

    private static Pointer at(long address) {
        return Legacy.at(address * SPACING);
    }
}

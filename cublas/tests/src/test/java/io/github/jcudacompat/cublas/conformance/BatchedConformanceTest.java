package io.github.jcudacompat.cublas.conformance;

import static jcuda.jcublas.cublasDiagType.CUBLAS_DIAG_NON_UNIT;
import static jcuda.jcublas.cublasFillMode.CUBLAS_FILL_MODE_LOWER;
import static jcuda.jcublas.cublasOperation.CUBLAS_OP_C;
import static jcuda.jcublas.cublasOperation.CUBLAS_OP_N;
import static jcuda.jcublas.cublasOperation.CUBLAS_OP_T;
import static jcuda.jcublas.cublasSideMode.CUBLAS_SIDE_LEFT;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jcudacompat.kit.conformance.Conformance;
import io.github.jcudacompat.kit.conformance.DeviceMemory;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import jcuda.Pointer;
import jcuda.Sizeof;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Conformance
class BatchedConformanceTest extends BlasRoutines {
    private static final int BATCH = 2;

    /** Matrices of one shape, with the table of their addresses on the device. */
    private record Batch(List<Dense> values, List<Operand> entries, Operand table) {
        void assertHolds(IntFunction<Dense> expected) {
            for (int i = 0; i < BATCH; i++) {
                entries.get(i).assertHolds(expected.apply(i));
            }
        }

        Dense get(int i) {
            return values.get(i);
        }
    }

    @Test
    void gemmBatched() {
        Batch a = batch(i -> random(K, M));
        Batch b = batch(i -> random(K, N));
        Batch c = batch(i -> random(M, N));

        call("gemmBatched", CUBLAS_OP_T, CUBLAS_OP_N, M, N, K, alpha, a.table(), b.table(), beta, c.table(), BATCH);

        c.assertHolds(i -> scaledSum(a.get(i).op(CUBLAS_OP_T).times(b.get(i)), c.get(i)));
    }

    @Test
    void gemvBatched() {
        Batch a = batch(i -> random(M, N));
        Batch x = batch(i -> random(N, 1));
        Batch y = batch(i -> random(M, 1));

        call(
                "gemvBatched",
                CUBLAS_OP_N,
                M,
                N,
                alpha,
                a.table(),
                x.table().pointer(),
                1,
                beta,
                y.table().pointer(),
                1,
                BATCH);

        y.assertHolds(i -> scaledSum(a.get(i).times(x.get(i)), y.get(i)));
    }

    /** With one A for all entries, a batch of column blocks is a single wide product. */
    @Test
    void stridedBatches() {
        Dense a = random(M, K);
        Dense b = random(K, BATCH * N);
        Dense c = random(M, BATCH * N);
        Operand byMatrices = matrix(c);
        Operand byVectors = matrix(c);
        long ldb = K + 2;
        long ldc = M + 2;

        call(
                "gemmStridedBatched",
                CUBLAS_OP_N,
                CUBLAS_OP_N,
                M,
                N,
                K,
                alpha,
                matrix(a),
                0L,
                matrix(b),
                ldb * N,
                beta,
                byMatrices,
                ldc * N,
                BATCH);
        call(
                "gemvStridedBatched",
                CUBLAS_OP_N,
                M,
                K,
                alpha,
                matrix(a),
                0L,
                matrix(b).pointer(),
                1,
                ldb,
                beta,
                byVectors.pointer(),
                1,
                ldc,
                BATCH * N);

        byMatrices.assertHolds(scaledSum(a.times(b), c));
        byVectors.assertHolds(scaledSum(a.times(b), c));
    }

    @Test
    void trsmBatched() {
        Batch a = batch(i -> random(M, M).dominant().band(M, 0));
        Dense x = random(M, N);
        Batch b = batch(i -> a.get(i).times(x));

        call(
                "trsmBatched",
                CUBLAS_SIDE_LEFT,
                CUBLAS_FILL_MODE_LOWER,
                CUBLAS_OP_N,
                CUBLAS_DIAG_NON_UNIT,
                M,
                N,
                alpha,
                a.table(),
                b.table(),
                BATCH);

        b.assertHolds(i -> x.times(alpha));
    }

    @Test
    void inversesByFactorsAndDirectly() {
        Batch a = batch(i -> random(N, N).dominant());
        Batch direct = batch(i -> random(N, N));
        Batch byFactors = batch(i -> random(N, N));
        Pointer pivots = DeviceMemory.zeroed((long) BATCH * N * Sizeof.INT);
        Pointer info = DeviceMemory.zeroed((long) BATCH * Sizeof.INT);

        call("matinvBatched", N, a.table(), direct.table(), info, BATCH);
        call("getrfBatched", N, a.table(), pivots, info, BATCH);
        call("getriBatched", N, a.table(), pivots, byFactors.table(), info, BATCH);

        for (Batch inverses : List.of(direct, byFactors)) {
            Batch product = batch(i -> Dense.identity(N));
            call(
                    "gemmBatched",
                    CUBLAS_OP_N,
                    CUBLAS_OP_N,
                    N,
                    N,
                    N,
                    Complex.ONE,
                    batch(a::get).table(),
                    inverses.table(),
                    Complex.ZERO,
                    product.table(),
                    BATCH);
            product.assertHolds(i -> Dense.identity(N));
        }
    }

    @Test
    @Tag(Conformance.CORRECTED)
    void solutionsWithoutPivotsReportOnTheHost() {
        Batch a = batch(i -> random(N, N).dominant());
        Dense x = random(N, K);
        Batch b = batch(i -> a.get(i).times(x));
        int[] info = {9};

        call("getrfBatched", N, a.table(), null, DeviceMemory.zeroed((long) BATCH * Sizeof.INT), BATCH);
        call("getrsBatched", CUBLAS_OP_N, N, K, a.table(), null, b.table(), Pointer.to(info), BATCH);

        assertEquals(0, info[0]);
        b.assertHolds(i -> x);
    }

    @Test
    @Tag(Conformance.CORRECTED)
    void leastSquaresAndQrReportOnTheHost() {
        Batch a = batch(i -> random(N, N).dominant());
        Dense x = random(N, K);
        Batch b = batch(i -> a.get(i).times(x));
        Batch factored = batch(a::get);
        int[] info = {9, 9};

        call("gelsBatched", CUBLAS_OP_N, N, N, K, a.table(), b.table(), Pointer.to(info), null, BATCH);
        call(
                "geqrfBatched",
                N,
                N,
                factored.table(),
                batch(i -> random(N, 1)).table().pointer(),
                Pointer.to(info).withByteOffset(Sizeof.INT),
                BATCH);

        assertArrayEquals(new int[2], info);
        b.assertHolds(i -> x);
        Complex corner = precision.decode(factored.entries().get(0).download()).get(0);
        double firstColumnLength =
                Math.sqrt(a.get(0).op(CUBLAS_OP_C).times(a.get(0)).at(0, 0).re());
        assertEquals(firstColumnLength, Math.hypot(corner.re(), corner.im()), 1e-3);
    }

    private Batch batch(IntFunction<Dense> entry) {
        List<Dense> values = IntStream.range(0, BATCH).mapToObj(entry).toList();
        List<Operand> entries = values.stream().map(this::matrix).toList();
        Pointer addresses = Pointer.to(entries.stream().map(Operand::pointer).toArray(Pointer[]::new));
        Pointer table = DeviceMemory.holding(addresses, (long) BATCH * Sizeof.POINTER);
        return new Batch(values, entries, new Operand(precision, entries.get(0).storage(), table));
    }
}

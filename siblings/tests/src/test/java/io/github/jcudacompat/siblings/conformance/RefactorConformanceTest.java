package io.github.jcudacompat.siblings.conformance;

import static io.github.jcudacompat.kit.conformance.Results.failureOf;
import static io.github.jcudacompat.kit.conformance.Results.filled;
import static io.github.jcudacompat.kit.conformance.Results.intOf;
import static jcuda.jcusolver.JCusolverRf.cusolverRfAnalyze;
import static jcuda.jcusolver.JCusolverRf.cusolverRfBatchAnalyze;
import static jcuda.jcusolver.JCusolverRf.cusolverRfBatchRefactor;
import static jcuda.jcusolver.JCusolverRf.cusolverRfBatchZeroPivot;
import static jcuda.jcusolver.JCusolverRf.cusolverRfGetAlgs;
import static jcuda.jcusolver.JCusolverRf.cusolverRfGetMatrixFormat;
import static jcuda.jcusolver.JCusolverRf.cusolverRfGetNumericBoostReport;
import static jcuda.jcusolver.JCusolverRf.cusolverRfGetNumericProperties;
import static jcuda.jcusolver.JCusolverRf.cusolverRfGetResetValuesFastMode;
import static jcuda.jcusolver.JCusolverRf.cusolverRfRefactor;
import static jcuda.jcusolver.JCusolverRf.cusolverRfSetAlgs;
import static jcuda.jcusolver.JCusolverRf.cusolverRfSetMatrixFormat;
import static jcuda.jcusolver.JCusolverRf.cusolverRfSetNumericProperties;
import static jcuda.jcusolver.JCusolverRf.cusolverRfSetResetValuesFastMode;
import static jcuda.jcusolver.JCusolverRf.cusolverRfSolve;
import static jcuda.jcusolver.cusolverRfFactorization.CUSOLVERRF_FACTORIZATION_ALG1;
import static jcuda.jcusolver.cusolverRfMatrixFormat.CUSOLVERRF_MATRIX_FORMAT_CSR;
import static jcuda.jcusolver.cusolverRfNumericBoostReport.CUSOLVERRF_NUMERIC_BOOST_NOT_USED;
import static jcuda.jcusolver.cusolverRfResetValuesFastMode.CUSOLVERRF_RESET_VALUES_FAST_MODE_ON;
import static jcuda.jcusolver.cusolverRfTriangularSolve.CUSOLVERRF_TRIANGULAR_SOLVE_ALG2;
import static jcuda.jcusolver.cusolverRfUnitDiagonal.CUSOLVERRF_UNIT_DIAGONAL_STORED_L;
import static jcuda.runtime.JCuda.cudaMemcpy;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDefault;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jcudacompat.kit.conformance.Conformance;
import io.github.jcudacompat.kit.conformance.DeviceMemory;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jcuda.Pointer;
import jcuda.jcusolver.JCusolver;
import jcuda.jcusolver.JCusolverRf;
import jcuda.jcusolver.cusolverRfHandle;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** cuSOLVER's refactorisation, which starts from the factors of one matrix and solves with others. */
@Tag(Conformance.GPU_ONLY)
class RefactorConformanceTest extends WithHandles {
    private static final int N = 6;
    private static final int[] IDENTITY = IntStream.range(0, N).toArray();

    private final cusolverRfHandle solver = new cusolverRfHandle();
    private final Matrix lower = p.random(N, N, 3).where((i, j) -> i == j + 1).unitLower();
    private final Matrix upper = p.definite(N, 4).where((i, j) -> j - i == 0 || j - i == 1);
    private final Matrix a = lower.times(upper);
    private final Matrix next = p.definite(N, 5).where((i, j) -> Math.abs(i - j) <= 1);
    private final Matrix b = p.random(N, 1, 6);
    private final int nnz = a.nonZeros().length;

    RefactorConformanceTest() {
        super(Precision.D);
    }

    @BeforeEach
    void createSolver() {
        owned(solver, JCusolverRf::cusolverRfCreate, JCusolverRf::cusolverRfDestroy);
        cusolverRfSetMatrixFormat(solver, CUSOLVERRF_MATRIX_FORMAT_CSR, CUSOLVERRF_UNIT_DIAGONAL_STORED_L);
        cusolverRfSetResetValuesFastMode(solver, CUSOLVERRF_RESET_VALUES_FAST_MODE_ON);
    }

    @Test
    void settings() {
        cusolverRfSetNumericProperties(solver, 1e-9, 1e-7);
        cusolverRfSetAlgs(solver, CUSOLVERRF_FACTORIZATION_ALG1, CUSOLVERRF_TRIANGULAR_SOLVE_ALG2);
        double[] zero = new double[1];

        assertEquals(1e-7, filled(new double[1], boost -> cusolverRfGetNumericProperties(solver, zero, boost))[0]);
        assertEquals(1e-9, zero[0]);
        assertEquals(CUSOLVERRF_TRIANGULAR_SOLVE_ALG2, intOf(solve -> cusolverRfGetAlgs(solver, new int[1], solve)));
        assertEquals(
                CUSOLVERRF_UNIT_DIAGONAL_STORED_L,
                intOf(diagonal -> cusolverRfGetMatrixFormat(solver, new int[1], diagonal)));
        assertEquals(
                CUSOLVERRF_RESET_VALUES_FAST_MODE_ON, intOf(mode -> cusolverRfGetResetValuesFastMode(solver, mode)));
        assertEquals(
                CUSOLVERRF_NUMERIC_BOOST_NOT_USED, intOf(report -> cusolverRfGetNumericBoostReport(solver, report)));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void solvesWithNewValues(boolean fromHost) {
        Pointer x = p.upload(b);

        refactor(fromHost);
        cusolverRfSolve(solver, Ints.upload(IDENTITY), Ints.upload(IDENTITY), 1, p.room(N, 1), N, x, N);

        p.check(b, next.times(p.download(x, N, 1)));
    }

    @Test
    @Tag(Conformance.CORRECTED)
    void givesItsFactors() {
        refactor(true);
        List<List<Pointer>> found = Stream.generate(() -> List.of(new Pointer(), new Pointer(), new Pointer()))
                .limit(4)
                .toList();
        int[][] counts = new int[4][1];

        call("AccessBundledFactorsDevice", solver, Pointer.to(counts[0]), found.get(0));
        call("ExtractBundledFactorsHost", solver, Pointer.to(counts[1]), found.get(1));
        Matrix bundled = read(found.get(1), counts[1][0]);
        call(
                "ExtractSplitFactorsHost",
                solver,
                Pointer.to(counts[2]),
                found.get(2),
                Pointer.to(counts[3]),
                found.get(3));

        p.check(next, bundled.unitLower().times(bundled.upper()));
        p.check(bundled, read(found.get(0), counts[0][0]));
        p.check(next, read(found.get(2), counts[2][0]).unitLower().times(read(found.get(3), counts[3][0])));
    }

    @Test
    @Tag(Conformance.CORRECTED)
    void solvesABatchUnlessTheLibraryWouldCrash() {
        Pointer values = p.host(Csr.valuesOf(a));
        Pointer[] x = {p.upload(b), p.upload(b)};
        Pointer newValues =
                DeviceMemory.holding(Pointer.to(p.upload(Csr.valuesOf(next)), p.upload(Csr.valuesOf(a))), 16);
        List<Pointer> orders = List.of(Ints.upload(IDENTITY), Ints.upload(IDENTITY));
        int[] zeroPivots = {9, 9};

        call(
                "BatchSetupHost",
                2,
                N,
                onHost(a).subList(0, 3),
                Pointer.to(values, values),
                onHost(lower),
                onHost(upper),
                Pointer.to(IDENTITY),
                Pointer.to(IDENTITY),
                solver);
        if (intOf(JCusolver::cusolverGetVersion) == 12_004) {
            assertEquals("CUSOLVER_STATUS_NOT_SUPPORTED", failureOf(() -> cusolverRfBatchAnalyze(solver)));
            assertEquals("CUSOLVER_STATUS_NOT_SUPPORTED", failureOf(() -> cusolverRfBatchRefactor(solver)));
            return;
        }
        cusolverRfBatchAnalyze(solver);
        call("BatchResetValues", 2, N, nnz, Csr.of(p, a, 0).pattern(), newValues, orders, solver);
        cusolverRfBatchRefactor(solver);
        cusolverRfBatchZeroPivot(solver, Pointer.to(zeroPivots));
        call("BatchSolve", solver, orders, 1, p.room(N, 4), N, DeviceMemory.holding(Pointer.to(x), 16), N);

        assertArrayEquals(new int[] {-1, -1}, zeroPivots);
        p.check(b, next.times(p.download(x[0], N, 1)));
        p.check(b, a.times(p.download(x[1], N, 1)));
    }

    private void refactor(boolean fromHost) {
        Function<Matrix, List<Object>> given = fromHost ? this::onHost : this::onDevice;
        Pointer order = fromHost ? Pointer.to(IDENTITY) : Ints.upload(IDENTITY);
        call(
                fromHost ? "SetupHost" : "SetupDevice",
                N,
                given.apply(a),
                given.apply(lower),
                given.apply(upper),
                order,
                order,
                solver);
        cusolverRfAnalyze(solver);
        call("ResetValues", N, onDevice(next), Ints.upload(IDENTITY), Ints.upload(IDENTITY), solver);
        cusolverRfRefactor(solver);
    }

    /** Takes offsets, indices and values in memory of any kind. */
    private Matrix read(List<Pointer> arrays, int count) {
        Csr copy = Csr.room(p, N, N, 0);
        cudaMemcpy(copy.offsets(), arrays.get(0), 4L * (N + 1), cudaMemcpyDefault);
        cudaMemcpy(copy.indices(), arrays.get(1), 4L * count, cudaMemcpyDefault);
        cudaMemcpy(copy.values(), arrays.get(2), 8L * count, cudaMemcpyDefault);
        return copy.download();
    }

    private List<Object> onHost(Matrix matrix) {
        return List.of(
                matrix.nonZeros().length,
                Pointer.to(Csr.offsetsOf(matrix)),
                Pointer.to(Csr.indicesOf(matrix)),
                p.host(Csr.valuesOf(matrix)));
    }

    private List<Object> onDevice(Matrix matrix) {
        Csr stored = Csr.of(p, matrix, 0);
        return List.of(stored.nnz(), stored.offsets(), stored.indices(), stored.values());
    }

    private void call(String name, Object... arguments) {
        p.call(JCusolverRf.class, "cusolverRf" + name, arguments);
    }
}

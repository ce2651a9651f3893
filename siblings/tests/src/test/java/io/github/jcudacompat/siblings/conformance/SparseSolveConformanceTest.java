package io.github.jcudacompat.siblings.conformance;

import static io.github.jcudacompat.kit.conformance.Results.failureOf;
import static io.github.jcudacompat.kit.conformance.Results.filled;
import static jcuda.jcusparse.cusparseDirection.CUSPARSE_DIRECTION_COLUMN;
import static jcuda.jcusparse.cusparseSolvePolicy.CUSPARSE_SOLVE_POLICY_USE_LEVEL;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.jcudacompat.kit.conformance.Conformance;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import jcuda.Pointer;
import jcuda.jcusparse.JCusparse;
import jcuda.jcusparse.cusparseColorInfo;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaStream_t;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** cuSPARSE's banded solvers, incomplete factorisations, triangular solves in blocks, and colouring. */
@Tag(Conformance.GPU_ONLY)
@ParameterizedClass
@EnumSource(names = {"D", "C"})
class SparseSolveConformanceTest extends WithHandles {
    private static final int N = 8;
    private static final int BY_COLUMNS = CUSPARSE_DIRECTION_COLUMN;
    private static final int POLICY = CUSPARSE_SOLVE_POLICY_USE_LEVEL;

    SparseSolveConformanceTest(Precision precision) {
        super(precision);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"gtsv2", "gtsv2_nopivot", "gtsv2StridedBatch", "gtsvInterleavedBatch", "gpsvInterleavedBatch"})
    void banded(String routine) {
        int reach = routine.startsWith("gpsv") ? 2 : 1;
        Matrix a = band(reach);
        Matrix b = p.random(N, 1, 4);
        Pointer x = p.upload(b);
        List<Pointer> diagonals = IntStream.rangeClosed(-reach, reach)
                .mapToObj(k -> p.upload(a.select(N, 1, (i, j) -> i, (i, j) -> Math.floorMod(i + k, N))))
                .toList();
        List<Object> operands = routine.contains("Interleaved")
                ? List.of(0, N, diagonals, x, 1)
                : routine.contains("Strided") ? List.of(N, diagonals, x, 1, N) : List.of(N, 1, diagonals, x, N);

        sparse("?" + routine, operands, workspace(size -> sparse("?" + routine + "_bufferSizeExt", operands, size)));

        p.check(b, a.times(p.download(x, N, 1)));
    }

    /** A tridiagonal matrix has no fill-in, so its incomplete factors are the exact ones. */
    @ParameterizedTest
    @Tag(Conformance.CORRECTED)
    @ValueSource(strings = {"csrilu02", "bsrilu02", "csric02", "bsric02"})
    void incompleteFactors(String routine) throws ReflectiveOperationException {
        Matrix a = band(1);
        Object info = info(routine);

        Matrix factors = factorise(routine, a, info);

        assertEquals(-1, countOf(position -> sparse("X" + routine + "_zeroPivot", info, position)));
        p.check(
                a,
                routine.contains("lu")
                        ? factors.unitLower().times(factors.upper())
                        : factors.lower().times(factors.lower().adjoint()));
    }

    /** The two scalars are used long after the call that was given them. */
    @ParameterizedTest
    @ValueSource(strings = {"csrilu02", "bsrilu02"})
    void smallPivotsAreBoosted(String routine) throws ReflectiveOperationException {
        Matrix a = Matrix.of(N, N, (i, j) -> i != j ? 0 : i == 3 ? 1e-3 : 2);
        Object info = info(routine);

        sparse("?" + routine + "_numericBoost", info, 1, Pointer.to(new double[] {0.5}), Matrix.column(9));

        p.check(Matrix.of(N, N, (i, j) -> i != j ? 0 : i == 3 ? 9 : 2), factorise(routine, a, info));
    }

    @Test
    @Tag(Conformance.CORRECTED)
    void aZeroPivotIsReportedWithItsPosition() throws ReflectiveOperationException {
        Object info = info("csrilu02");
        factorise("csrilu02", Matrix.of(N, N, (i, j) -> i / 2 == j / 2 ? 1 : 0), info);
        int[] position = {-5};

        assertEquals(
                "CUSPARSE_STATUS_ZERO_PIVOT",
                failureOf(() -> sparse("Xcsrilu02_zeroPivot", info, Pointer.to(position))));
        assertEquals(1, position[0]);
    }

    @ParameterizedTest
    @Tag(Conformance.CORRECTED)
    @ValueSource(strings = {"bsrsv2", "bsrsm2"})
    void triangularInBlocks(String routine) throws ReflectiveOperationException {
        boolean several = routine.equals("bsrsm2");
        Matrix a = p.sparseDefinite(N, 3).lower();
        Matrix b = p.random(N, several ? 3 : 1, 4);
        Csr blocks = Csr.inBlocks(p, a, 2, 2, 0);
        Pointer x = p.room(N, b.cols);
        Object info = info(routine);
        List<Object> shape = several
                ? List.of(BY_COLUMNS, 0, 0, N / 2, 3, blocks.nnz())
                : List.of(BY_COLUMNS, 0, N / 2, blocks.nnz());
        List<Object> matrix = List.of(general(0), blocks.arrays(), 2, info);

        Pointer workspace = smallWorkspace(size -> sparse("?" + routine + "_bufferSize", shape, matrix, size));
        sparse("?" + routine + "_analysis", shape, matrix, POLICY, workspace);
        sparse(
                "?" + routine + "_solve",
                shape,
                alpha,
                matrix,
                several ? List.of(p.upload(b), N, x, N) : List.of(p.upload(b), x),
                POLICY,
                workspace);

        assertEquals(-1, countOf(position -> sparse("X" + routine + "_zeroPivot", info, position)));
        p.check(b.scaled(alpha), a.times(p.download(x, N, b.cols)));
    }

    @Test
    @Tag(Conformance.CORRECTED)
    void neighboursGetOtherColours() {
        Precision real = p.real();
        Matrix a = real.sparseDefinite(N, 3);
        Csr graph = Csr.of(real, a, 0);
        Pointer colouring = Ints.room(N);
        cusparseColorInfo info =
                owned(new cusparseColorInfo(), JCusparse::cusparseCreateColorInfo, JCusparse::cusparseDestroyColorInfo);

        // cuSPARSE's own routine would not wait for this.
        JCuda.cudaLaunchHostFunc(stream, none -> LockSupport.parkNanos(20_000_000), null);

        int count = countOf(colours -> real.call(
                JCusparse.class,
                "cusparse?csrcolor",
                sparse,
                N,
                graph.nnz(),
                general(0),
                graph.arrays(),
                real.host(Matrix.column(1)),
                colours,
                colouring,
                Ints.room(N),
                info));

        int[] colours = Ints.download(colouring, N);
        assertTrue(Arrays.stream(colours).distinct().count() <= count);
        assertEquals(N, a.where((i, j) -> colours[i] == colours[j]).nonZeros().length);
        assertEquals(stream, filled(new cudaStream_t(), now -> JCusparse.cusparseGetStream(sparse, now)));
    }

    private Matrix band(int reach) {
        return p.definite(N, 3).where((i, j) -> Math.abs(i - j) <= reach);
    }

    private Matrix factorise(String routine, Matrix a, Object info) {
        boolean inBlocks = routine.startsWith("b");
        Csr stored = inBlocks ? Csr.inBlocks(p, a, 2, 2, 0) : Csr.of(p, a, 0);
        List<Object> operands = inBlocks
                ? List.of(BY_COLUMNS, N / 2, stored.nnz(), general(0), stored.arrays(), 2, info)
                : List.of(N, stored.nnz(), general(0), stored.arrays(), info);
        Pointer workspace = smallWorkspace(size -> sparse("?" + routine + "_bufferSize", operands, size));
        sparse("?" + routine + "_analysis", operands, POLICY, workspace);
        sparse("?" + routine, operands, POLICY, workspace);
        return stored.download();
    }

    private Object info(String routine) throws ReflectiveOperationException {
        String name = Character.toUpperCase(routine.charAt(0)) + routine.substring(1) + "Info";
        return owned(
                Class.forName("jcuda.jcusparse." + routine + "Info")
                        .getConstructor()
                        .newInstance(),
                made -> p.call(JCusparse.class, "cusparseCreate" + name, made),
                made -> p.call(JCusparse.class, "cusparseDestroy" + name, made));
    }
}

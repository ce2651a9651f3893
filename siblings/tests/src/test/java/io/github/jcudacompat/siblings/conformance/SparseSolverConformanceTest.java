package io.github.jcudacompat.siblings.conformance;

import static io.github.jcudacompat.kit.conformance.Results.failureOf;
import static io.github.jcudacompat.kit.conformance.Results.filled;
import static io.github.jcudacompat.kit.conformance.Results.intOf;
import static io.github.jcudacompat.kit.conformance.Results.longOf;
import static jcuda.jcusolver.JCusolverSp.cusolverSpGetStream;
import static jcuda.jcusolver.JCusolverSp.cusolverSpSetStream;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jcudacompat.kit.conformance.Conformance;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jcuda.Pointer;
import jcuda.jcusolver.JCusolverSp;
import jcuda.jcusolver.csrqrInfo;
import jcuda.jcusolver.cusolverSpHandle;
import jcuda.runtime.cudaStream_t;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** cuSOLVER's sparse solvers and orderings. */
@Tag(Conformance.GPU_ONLY)
@ParameterizedClass
@EnumSource(names = {"D", "C"})
class SparseSolverConformanceTest extends WithHandles {
    private static final int N = 7;

    private final cusolverSpHandle solver = new cusolverSpHandle();
    private final Matrix a;
    private final Matrix b;
    private final int nnz;

    SparseSolverConformanceTest(Precision precision) {
        super(precision);
        a = precision.sparseDefinite(N, 3);
        b = precision.random(N, 1, 4);
        nnz = a.nonZeros().length;
    }

    @BeforeEach
    void createSolver() {
        owned(solver, JCusolverSp::cusolverSpCreate, JCusolverSp::cusolverSpDestroy);
        cusolverSpSetStream(solver, stream);
    }

    @ParameterizedTest
    @ValueSource(strings = {"luHost", "qrHost", "cholHost", "qr", "chol"})
    void linearSystems(String method) {
        boolean onHost = method.endsWith("Host");
        byte[] result = new byte[N * p.bytes()];
        Pointer x = onHost ? Pointer.to(result) : p.room(N, 1);
        List<Object> system =
                onHost ? List.of(onHost(a), p.host(b)) : List.of(Csr.of(p, a, 0).arrays(), p.upload(b));

        assertEquals(
                -1,
                intOf(singularity -> solve("?csrlsv" + method, N, nnz, general(0), system, 1e-6, 1, x, singularity)));

        p.check(b, a.times(onHost ? p.of(result, N, 1) : p.download(x, N, 1)));
        assertEquals(stream, filled(new cudaStream_t(), fetched -> cusolverSpGetStream(solver, fetched)));
    }

    @Test
    void leastSquares() {
        Matrix tall = a.part(0, 0, N, 4);
        byte[] x = new byte[4 * p.bytes()];
        byte[] residual = new byte[p.real().bytes()];

        assertEquals(
                4,
                countOf(rank -> solve(
                        "?csrlsqvqrHost",
                        N,
                        4,
                        tall.nonZeros().length,
                        general(0),
                        onHost(tall),
                        p.host(b),
                        1e-6,
                        rank,
                        Pointer.to(x),
                        Pointer.to(new int[4]),
                        Pointer.to(residual))));

        Matrix error = tall.times(p.of(x, 4, 1)).plus(b.scaled(-1));
        p.check(tall.adjoint().times(b), tall.adjoint().times(tall).times(p.of(x, 4, 1)));
        p.check(
                Matrix.column(Math.sqrt(error.adjoint().times(error).re[0])),
                p.real().of(residual, 1, 1));
    }

    @Test
    @Tag(Conformance.CORRECTED)
    void batchOfLeastSquares() {
        Csr pattern = Csr.of(p, a, 0);
        Pointer values = p.upload(Csr.valuesOf(a).beside(Csr.valuesOf(a).scaled(2)));
        Pointer x = p.room(N, 2);
        csrqrInfo info =
                owned(new csrqrInfo(), JCusolverSp::cusolverSpCreateCsrqrInfo, JCusolverSp::cusolverSpDestroyCsrqrInfo);
        List<Object> shape = List.of(N, N, nnz, general(0));

        solve("XcsrqrAnalysisBatched", shape, pattern.pattern(), info);
        Pointer workspace = workspace(
                size -> solve("?csrqrBufferInfoBatched", shape, values, pattern.pattern(), 2, info, new long[1], size));
        solve("?csrqrsvBatched", shape, values, pattern.pattern(), p.upload(b.beside(b)), x, 2, info, workspace);

        p.check(b.beside(b.scaled(0.5)), a.times(p.download(x, N, 2)));
    }

    @Test
    void eigenvalues() {
        Matrix triangle = a.where((i, j) -> i < j).plus(Matrix.of(N, N, (i, j) -> i == j ? 10 * (i + 1) : 0));
        List<Object> shape = List.of(N, triangle.nonZeros().length, general(0));
        byte[] value = new byte[p.bytes()];
        byte[] vector = new byte[N * p.bytes()];
        Pointer valueOnDevice = p.room(1, 1);
        Matrix corner = new Matrix(1, 1, (i, j) -> 15, (i, j) -> -5);
        Matrix opposite = new Matrix(1, 1, (i, j) -> 45, (i, j) -> 5);

        solve(
                "?csreigvsiHost",
                shape,
                onHost(triangle),
                Matrix.column(29.5),
                p.host(b),
                200,
                1e-13,
                Pointer.to(value),
                Pointer.to(vector));
        solve(
                "?csreigvsi",
                shape,
                Csr.of(p, triangle, 0).arrays(),
                Matrix.column(49.5),
                p.upload(b),
                200,
                1e-13,
                valueOnDevice,
                p.room(N, 1));

        p.check(Matrix.column(30), p.of(value, 1, 1));
        p.check(p.of(vector, N, 1).scaled(30), triangle.times(p.of(vector, N, 1)));
        p.check(Matrix.column(50), valueOnDevice);
        assertEquals(3, countOf(count -> solve("?csreigsHost", shape, onHost(triangle), corner, opposite, count)));
    }

    @ParameterizedTest
    @Tag(Conformance.CORRECTED)
    @ValueSource(strings = {"symrcm", "symmdq", "symamd", "metisnd"})
    void orderingsCanBeApplied(String ordering) {
        int[] offsets = Csr.offsetsOf(a);
        int[] indices = Csr.indicesOf(a);
        int[] order = new int[N];
        int[] map = IntStream.range(0, nnz).toArray();
        List<Object> pattern = List.of(nnz, general(0), Pointer.to(offsets), Pointer.to(indices));

        solve(
                "Xcsr" + ordering + "Host",
                N,
                pattern,
                ordering.equals("metisnd") ? Collections.singletonList(null) : List.of(),
                Pointer.to(order));
        List<Object> operands = List.of(N, N, pattern, Pointer.to(order), Pointer.to(order));
        int bytes = (int) longOf(size -> solve("Xcsrperm_bufferSizeHost", operands, size));
        solve("XcsrpermHost", operands, Pointer.to(map), Pointer.to(new byte[bytes]));

        Matrix permuted = a.select(N, N, (i, j) -> order[i], (i, j) -> order[j]);
        assertEquals(N, Arrays.stream(order).distinct().count());
        assertArrayEquals(Csr.offsetsOf(permuted), offsets);
        assertArrayEquals(Csr.indicesOf(permuted), indices);
        p.check(Csr.valuesOf(permuted), Csr.valuesOf(a).rowsAt(map));
    }

    @Test
    void symmetryAndZeroFreeDiagonal() {
        Matrix shifted = Matrix.of(N, N, (i, j) -> (i + 2) % N == j ? 1 : 0);
        int[] order = new int[N];

        assertEquals(
                N,
                countOf(filled -> solve("?csrzfdHost", N, N, general(0), onHost(shifted), Pointer.to(order), filled)));

        p.check(Matrix.identity(N), shifted.rowsAt(order));
        assertEquals(List.of(1, 0), Stream.of(a, shifted).map(this::isSymmetric).toList());
    }

    @Test
    @Tag(Conformance.CORRECTED)
    void anIndexOutOfRangeGivesAStatus() {
        int[] indices = Csr.indicesOf(a);
        indices[3] = 1 << 30;

        assertEquals(
                "CUSOLVER_STATUS_INVALID_VALUE",
                failureOf(() -> solve(
                        "XcsrsymrcmHost",
                        N,
                        nnz,
                        general(0),
                        Pointer.to(Csr.offsetsOf(a)),
                        Pointer.to(indices),
                        Pointer.to(new int[N]))));
    }

    private int isSymmetric(Matrix matrix) {
        Pointer offsets = Pointer.to(Csr.offsetsOf(matrix));
        return countOf(answer -> solve(
                "XcsrissymHost",
                N,
                matrix.nonZeros().length,
                general(0),
                offsets,
                offsets.withByteOffset(4),
                Pointer.to(Csr.indicesOf(matrix)),
                answer));
    }

    private List<Pointer> onHost(Matrix matrix) {
        return List.of(
                p.host(Csr.valuesOf(matrix)), Pointer.to(Csr.offsetsOf(matrix)), Pointer.to(Csr.indicesOf(matrix)));
    }

    private void solve(String name, Object... arguments) {
        p.call(JCusolverSp.class, "cusolverSp" + name, solver, Arrays.asList(arguments));
    }
}

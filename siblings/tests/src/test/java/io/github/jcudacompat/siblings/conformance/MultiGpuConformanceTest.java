package io.github.jcudacompat.siblings.conformance;

import static io.github.jcudacompat.kit.conformance.Results.intOf;
import static jcuda.jcusolver.JCusolverMg.cusolverMgCreateDeviceGrid;
import static jcuda.jcusolver.JCusolverMg.cusolverMgCreateMatrixDesc;
import static jcuda.jcusolver.JCusolverMg.cusolverMgDeviceSelect;
import static jcuda.jcusolver.cusolverEigMode.CUSOLVER_EIG_MODE_VECTOR;
import static jcuda.jcusolver.cusolverMgGridMapping.CUDALIBMG_GRID_MAPPING_COL_MAJOR;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jcudacompat.kit.conformance.Conformance;
import io.github.jcudacompat.kit.conformance.DeviceMemory;
import java.util.List;
import jcuda.Pointer;
import jcuda.jcublas.cublasFillMode;
import jcuda.jcusolver.JCusolverMg;
import jcuda.jcusolver.cudaLibMgGrid;
import jcuda.jcusolver.cudaLibMgMatrixDesc;
import jcuda.jcusolver.cusolverMgHandle;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** cuSOLVER's routines for several GPUs, on a grid of one. JCuda cannot pass their arrays of pieces. */
@Tag(Conformance.GPU_ONLY)
@Tag(Conformance.CORRECTED)
class MultiGpuConformanceTest extends WithHandles {
    private static final int N = 64;
    private static final int BLOCK = 32;
    private static final int LOWER = cublasFillMode.CUBLAS_FILL_MODE_LOWER;

    private final cusolverMgHandle solver = new cusolverMgHandle();
    private final cudaLibMgGrid grid = new cudaLibMgGrid();
    private final Matrix a = p.definite(N, 3);
    private final Matrix b = p.random(N, 1, 4);

    MultiGpuConformanceTest() {
        super(Precision.D);
    }

    @BeforeEach
    void createSolver() {
        owned(solver, JCusolverMg::cusolverMgCreate, JCusolverMg::cusolverMgDestroy);
        cusolverMgDeviceSelect(solver, 1, new int[] {0});
        owned(
                grid,
                made -> cusolverMgCreateDeviceGrid(made, 1, 1, new int[] {0}, CUDALIBMG_GRID_MAPPING_COL_MAJOR),
                JCusolverMg::cusolverMgDestroyGrid);
    }

    @Test
    void lu() {
        Matrix reversed = a.select(N, N, (i, j) -> N - 1 - i, (i, j) -> j);
        List<Object> factors = spread(p.upload(reversed), N);
        Pointer x = side();
        int[][] pivots = new int[1][N];

        run("Getrf", N, N, factors, pivots, p.type);
        run("Getrs", 0, N, 1, factors, pivots, spread(x, 1), p.type);

        assertEquals(N, pivots[0][0]);
        p.check(b, reversed.times(p.download(x, N, 1)));
    }

    @Test
    void cholesky() {
        Pointer matrix = p.upload(a);
        List<Object> factor = spread(matrix, N);
        Pointer x = side();

        run("Potrf", LOWER, N, factor, p.type);
        run("Potrs", LOWER, N, 1, factor, spread(x, 1), p.type);
        run("Potri", LOWER, N, factor, p.type);

        Matrix inverse = p.download(matrix, N, N).lower();
        p.check(b, a.times(p.download(x, N, 1)));
        p.check(
                Matrix.identity(N),
                a.times(inverse.plus(inverse.where((i, j) -> i > j).transposed())));
    }

    @Test
    void eigenpairs() {
        Pointer vectors = p.upload(a);
        double[] values = new double[N];

        run("Syevd", CUSOLVER_EIG_MODE_VECTOR, LOWER, N, spread(vectors, N), Pointer.to(values), p.type, p.type);

        Matrix v = p.download(vectors, N, N);
        p.check(a, v.times(Matrix.column(values).asDiagonal()).times(v.transposed()));
    }

    /** A piece has whole blocks of columns. */
    private Pointer side() {
        return p.upload(b.beside(Matrix.of(N, BLOCK - 1, (i, j) -> 0)));
    }

    private List<Object> spread(Pointer piece, int cols) {
        return List.of(
                new Pointer[] {piece},
                1,
                1,
                owned(
                        new cudaLibMgMatrixDesc(),
                        made -> cusolverMgCreateMatrixDesc(made, N, cols, N, BLOCK, p.type, grid),
                        JCusolverMg::cusolverMgDestroyMatrixDesc));
    }

    private void run(String routine, Object... operands) {
        int size = intOf(elements ->
                p.call(JCusolverMg.class, "cusolverMg" + routine + "_bufferSize", solver, List.of(operands), elements));
        Pointer[] workspace = {DeviceMemory.zeroed((long) size * p.bytes())};

        assertEquals(
                0,
                countOf(info -> p.call(
                        JCusolverMg.class, "cusolverMg" + routine, solver, List.of(operands), workspace, size, info)));
    }
}

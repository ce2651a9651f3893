package io.github.jcudacompat.cublas.facade;

import static io.github.jcudacompat.kit.Refusals.assertRefused;
import static jcuda.jcublas.JCublas2.cublasCreate;
import static jcuda.jcublas.JCublas2.cublasDestroy;
import static jcuda.jcublas.JCublas2.cublasGetMathMode;
import static jcuda.jcublas.JCublas2.cublasGetPointerMode;
import static jcuda.jcublas.JCublas2.cublasGetStream;
import static jcuda.jcublas.JCublas2.cublasSetPointerMode;
import static jcuda.jcublas.cublasPointerMode.CUBLAS_POINTER_MODE_DEVICE;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jcudacompat.kit.ManyThreads;
import io.github.jcudacompat.kit.OnDevice;
import io.github.jcudacompat.kit.conformance.Conformance;
import java.lang.reflect.Array;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import jcuda.compat.CudaStream;
import jcuda.compat.Memory;
import jcuda.compat.blas.AtomicsMode;
import jcuda.compat.blas.Blas;
import jcuda.compat.blas.DiagType;
import jcuda.compat.blas.FillMode;
import jcuda.compat.blas.Layout;
import jcuda.compat.blas.MathFlag;
import jcuda.compat.blas.MathMode;
import jcuda.compat.blas.Matrix;
import jcuda.compat.blas.SideMode;
import jcuda.jcublas.cublasHandle;
import jcuda.runtime.cudaStream_t;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** The operands are small whole numbers, so that both precisions are exact. */
@Conformance
@ParameterizedClass
@ValueSource(classes = {float[].class, double[].class})
class BlasFacadeTest<A> extends OnDevice {
    private final Class<A> type;
    private final Random random = new Random(1);
    private Blas blas;

    BlasFacadeTest(Class<A> type) {
        this.type = type;
    }

    @BeforeEach
    void openBlas() {
        blas = Blas.open(gpu);
    }

    @Test
    void vectors() {
        Memory<A> x = vector(9, 3, -4, 9).slice(1, 2);
        Memory<A> y = vector(10, 20);

        blas.axpy(2, x, y);
        blas.scal(0.5, y);

        assertArrayEquals(new double[] {8, 6}, values(y));
        assertEquals(List.of(0.0, 100.0, 0.0), List.of(blas.dot(x, y), blas.dot(y, y), blas.nrm2(x.slice(0, 0))));
        assertEquals(5, blas.nrm2(x), 1e-6);
    }

    @Test
    void productsInEveryMixOfLayoutsLeaveThePaddingAlone() {
        for (int layouts = 0; layouts < 8; layouts++) {
            Matrix<A> a = padded(3, 5, layouts & 1);
            Matrix<A> b = padded(5, 4, layouts & 2);
            Matrix<A> c = padded(3, 4, layouts & 4);
            double[] expected = expected(a, b, c);

            blas.gemm(2, a, b, -3, c);

            assertArrayEquals(expected, values(c.memory()), a + ", " + b + ", " + c);
        }
    }

    @Test
    void matrixTimesVectorInBothLayouts() {
        for (int layout = 0; layout < 2; layout++) {
            for (int columns : new int[] {5, 0}) {
                Matrix<A> a = padded(3, columns, layout);
                Matrix<A> x = Matrix.columnMajor(random(columns), columns, 1);
                Matrix<A> y = Matrix.columnMajor(random(3), 3, 1);
                double[] expected = expected(a, x, y);

                blas.gemv(2, a, x.memory(), -3, y.memory());

                assertArrayEquals(expected, values(y.memory()), 0, a.toString());
            }
        }
    }

    @Test
    void batchesEvenlySpacedOrNot() {
        for (List<Integer> order : List.of(List.of(0, 1, 2), List.of(1, 2, 0), List.of(0))) {
            Memory<A> factors = random(3 * 6);
            Memory<A> results = random(3 * 8);
            List<Matrix<A>> a = order.stream()
                    .map(i -> Matrix.rowMajor(factors.slice(6L * i, 6), 2, 3))
                    .toList();
            List<Matrix<A>> b = Collections.nCopies(order.size(), padded(3, 4, 1));
            List<Matrix<A>> c = order.stream()
                    .map(i -> Matrix.rowMajor(results.slice(8L * i, 8), 2, 4))
                    .toList();
            Object[] expected = IntStream.range(0, c.size())
                    .mapToObj(i -> expected(a.get(i), b.get(i), c.get(i)))
                    .toArray();

            blas.gemmBatched(2, a, b, -3, c);

            assertArrayEquals(
                    expected, c.stream().map(each -> values(each.memory())).toArray());
        }
    }

    @Test
    void vectorsWithStrides() {
        Matrix<A> matrix = Matrix.rowMajor(vector(1, 2, 3, -4, 5, 6, 8, -9, 9), 3, 3);
        Memory<A> none = matrix.row(0).slice(0, 0);

        assertEquals(9, blas.nrm2(matrix.column(0)), 1e-6);
        assertEquals(
                List.of(16.0, 17.0), List.of(blas.asum(matrix.column(1)), blas.dot(matrix.column(0), matrix.row(0))));
        assertEquals(
                List.of(1L, 2L, -1L),
                List.of(blas.iamax(matrix.row(2)), blas.iamax(matrix.column(1)), blas.iamax(none)));
        blas.axpy(2, matrix.column(0), matrix.column(1));
        blas.axpy(1, matrix.column(2), matrix.column(2));
        blas.gemv(1, matrix.block(0, 0, 3, 1), vector(1), 1, matrix.column(2));
        blas.gemv(1, matrix.block(0, 0, 3, 0), none, -1, matrix.column(0));

        assertArrayEquals(new double[] {-1, 4, 7, 4, -3, 8, -8, 7, 26}, values(matrix.memory()));
        assertRefused(
                IllegalArgumentException.class,
                "is that of a block",
                () -> blas.nrm2(matrix.block(0, 0, 3, 1).memory()));
    }

    @Test
    void scalarsAndResultsStayOnTheDevice() {
        Memory<A> x = vector(3, -4);
        Memory<A> y = vector(1, 1);
        Memory<A> results = vector(9, 9, 9, 9);
        Memory<long[]> position = gpu.allocate(long[].class, 1);
        Memory<A> two = vector(2);
        Matrix<A> a = padded(3, 5, 0);
        Matrix<A> b = padded(5, 4, 1);
        Matrix<A> c = padded(3, 4, 0);
        double[] expected = expected(a, b, c);

        blas.dot(x, y, results.slice(0, 1));
        blas.nrm2(x, results.slice(1, 1));
        blas.asum(x, results.slice(2, 1));
        blas.dot(x.slice(0, 0), y.slice(0, 0), results.slice(3, 1));
        blas.iamaxFromOne(x, position);
        blas.axpy(results.slice(2, 1), x, y);
        blas.scal(two, y);
        blas.gemm(two, a, b, vector(-3), c);

        assertArrayEquals(new double[] {-1, 5, 7, 0}, values(results), 1e-6);
        assertArrayEquals(new double[] {44, -54}, values(y));
        assertArrayEquals(new long[] {2}, position.toArray());
        assertArrayEquals(expected, values(c.memory()));
        assertRefused(IllegalArgumentException.class, "A scalar has one element", () -> blas.scal(x, y));
        assertRefused(
                IllegalArgumentException.class, "shares elements with a scalar", () -> blas.scal(y.slice(0, 1), y));
    }

    @Test
    void sumsAndUpdatesInEveryMixOfLayouts() {
        for (int layouts = 0; layouts < 8; layouts++) {
            Matrix<A> a = padded(3, 4, layouts & 1);
            Matrix<A> b = padded(3, 4, layouts & 2);
            Matrix<A> c = padded(3, 4, layouts & 4);
            Matrix<A> square = padded(3, 3, layouts & 4);
            boolean lower = (layouts & 2) == 0;
            int[][] as = rows(a);
            int[][] bs = rows(b);
            int[][] before = rows(square);

            blas.geam(2, a, -3, b, c);
            blas.geam(1, c, 1, a, c);
            blas.ger(5, a.column(0), b.row(1), c);
            blas.syrk(lower ? FillMode.LOWER : FillMode.UPPER, 2, a, 3, square);

            assertMatrix(c, (i, j) -> 3 * as[i][j] - 3 * bs[i][j] + 5 * as[i][0] * bs[1][j]);
            assertMatrix(
                    square,
                    (i, j) -> (lower ? i < j : i > j)
                            ? before[i][j]
                            : 2
                                            * IntStream.range(0, 4)
                                                    .map(k -> as[i][k] * as[j][k])
                                                    .sum()
                                    + 3 * before[i][j]);
            blas.geam(1, a, 0, c, b);
            assertMatrix(b, (i, j) -> as[i][j]);
        }
    }

    @Test
    void triangularSolutionsInEveryForm() {
        for (int form = 0; form < 32; form++) {
            boolean left = (form & 4) == 0;
            boolean lower = (form & 8) == 0;
            boolean unit = (form & 16) == 0;
            int order = left ? 3 : 4;
            Matrix<A> a = padded(order, order, form & 1);
            Matrix<A> b = padded(3, 4, form & 2);
            int[][] as = rows(a);
            int[][] x = rows(b);
            IntBinaryOperator triangle = (i, j) -> i == j && unit ? 1 : (lower ? i >= j : i <= j) ? as[i][j] : 0;
            int[] product = IntStream.range(0, 12)
                    .map(at -> IntStream.range(0, order)
                            .map(k -> left
                                    ? triangle.applyAsInt(at / 4, k) * x[k][at % 4]
                                    : x[at / 4][k] * triangle.applyAsInt(k, at % 4))
                            .sum())
                    .toArray();
            b.copyFrom(vector(product).toArray(), Layout.ROW_MAJOR);

            blas.trsm(
                    left ? SideMode.LEFT : SideMode.RIGHT,
                    lower ? FillMode.LOWER : FillMode.UPPER,
                    unit ? DiagType.UNIT : DiagType.NON_UNIT,
                    2,
                    a,
                    b);

            assertMatrix(b, (i, j) -> 2 * x[i][j]);
        }
    }

    @Test
    void resultMayInterleaveWithItsFactorsButShareNoElement() {
        Memory<A> memory = random(24);
        Matrix<A> whole = Matrix.rowMajor(memory, 4, 6);
        Matrix<A> a = whole.block(0, 0, 2, 2);
        Matrix<A> b = whole.block(0, 2, 2, 2);
        Matrix<A> c = whole.block(0, 4, 2, 2);
        Matrix<A> shifted = whole.block(1, 1, 2, 2);
        Matrix<A> below = whole.block(2, 4, 2, 2);
        double[] expected = expected(a, b, c);

        blas.gemm(2, a, b, -3, c);
        assertArrayEquals(expected, values(c.memory()));
        blas.gemmBatched(1, List.of(a, a), List.of(b, b), 0, List.of(c, below));
        assertArrayEquals(rows(c), rows(below));

        double[] before = values(memory);
        List<Runnable> overlapping = List.of(
                () -> blas.axpy(1, memory.slice(0, 23), memory.slice(1, 23)),
                () -> blas.gemm(1, c, b, 0, shifted),
                () -> blas.gemv(1, c, a.row(1), 0, shifted.row(0)),
                () -> blas.ger(1, a.column(1), c.row(0), shifted),
                () -> blas.syrk(FillMode.LOWER, 1, a, 0, shifted),
                () -> blas.trsm(SideMode.LEFT, FillMode.LOWER, DiagType.UNIT, 1, a, shifted),
                () -> blas.geam(1, a.transposed(), 1, b, a),
                () -> blas.gemmBatched(1, List.of(c, below), List.of(c, c), 0, List.of(below, a)));
        overlapping.forEach(
                call -> assertRefused(IllegalArgumentException.class, "written over one of its factors", call));
        assertRefused(
                IllegalArgumentException.class,
                "same result",
                () -> blas.gemmBatched(1, List.of(c, c), List.of(c, c), 0, List.of(a, shifted)));
        assertArrayEquals(before, values(memory));
    }

    @Test
    void mathModeAndItsFlagsShareOneNumber() {
        int[] legacy = {0};
        EnumSet<MathFlag> flags = EnumSet.of(MathFlag.DISALLOW_REDUCED_PRECISION_REDUCTION);

        blas.setMathMode(MathMode.TF32_TENSOR_OP_MATH, flags);
        cublasGetMathMode(blas.toLegacy(), legacy);

        assertEquals(
                List.of(19, MathMode.TF32_TENSOR_OP_MATH, flags),
                List.of(legacy[0], blas.mathMode(), blas.mathFlags()));
    }

    @Test
    void settingsReachTheHandle() {
        CudaStream stream = gpu.createStream();
        cudaStream_t found = new cudaStream_t();

        blas.setStream(stream);
        blas.setAtomicsMode(AtomicsMode.ALLOWED);
        cublasGetStream(blas.toLegacy(), found);

        assertEquals(stream.toLegacy(), found);
        assertEquals(AtomicsMode.ALLOWED, Blas.wrap(gpu, blas.address()).atomicsMode());
    }

    @Test
    void borrowedHandleKeepsItsPointerModeAndItsLife() {
        cublasHandle legacy = new cublasHandle();
        int[] mode = {0};
        cublasCreate(legacy);
        cublasSetPointerMode(legacy, CUBLAS_POINTER_MODE_DEVICE);

        try (Blas borrowed = Blas.wrap(gpu, legacy)) {
            assertEquals(11, borrowed.dot(vector(1, 2), vector(3, 4)));
        }
        cublasGetPointerMode(legacy, mode);

        assertEquals(CUBLAS_POINTER_MODE_DEVICE, mode[0]);
        cublasDestroy(legacy);
    }

    @Test
    void manyThreadsShareAHandle() throws Exception {
        Memory<A> ones = vector(1, 1);

        ManyThreads.run(100, i -> assertEquals(i + 1, blas.dot(vector(i, 1), ones)));
    }

    /** The memory of C after {@code C = 2 A B - 3 C}. */
    private double[] expected(Matrix<A> a, Matrix<A> b, Matrix<A> c) {
        double[] left = values(a.memory());
        double[] right = values(b.memory());
        double[] result = values(c.memory());
        for (int row = 0; row < c.rows(); row++) {
            for (int column = 0; column < c.columns(); column++) {
                double sum = 0;
                for (int k = 0; k < a.columns(); k++) {
                    sum += left[index(a, row, k)] * right[index(b, k, column)];
                }
                result[index(c, row, column)] = 2 * sum - 3 * result[index(c, row, column)];
            }
        }
        return result;
    }

    private void assertMatrix(Matrix<A> matrix, IntBinaryOperator expected) {
        A[] rows = matrix.toRows();
        for (int row = 0; row < matrix.rows(); row++) {
            for (int column = 0; column < matrix.columns(); column++) {
                assertEquals(
                        expected.applyAsInt(row, column), Array.getDouble(rows[row], column), 0.01, matrix.toString());
            }
        }
    }

    private int[][] rows(Matrix<A> matrix) {
        double[] span = values(matrix.memory());
        return IntStream.range(0, matrix.rows())
                .mapToObj(row -> IntStream.range(0, matrix.columns())
                        .map(column -> (int) span[index(matrix, row, column)])
                        .toArray())
                .toArray(int[][]::new);
    }

    private static int index(Matrix<?> matrix, int row, int column) {
        return matrix.layout() == Layout.ROW_MAJOR ? row * matrix.stride() + column : column * matrix.stride() + row;
    }

    private Matrix<A> padded(int rows, int columns, int layoutBit) {
        Memory<A> memory = random((rows + 2) * (columns + 3));
        Matrix<A> whole = layoutBit == 0
                ? Matrix.rowMajor(memory, rows + 2, columns + 3)
                : Matrix.columnMajor(memory, rows + 2, columns + 3);
        return whole.block(1, 2, rows, columns);
    }

    private Memory<A> random(int length) {
        return vector(random.ints(length, 1, 10).toArray());
    }

    private Memory<A> vector(int... values) {
        A array = type.cast(Array.newInstance(type.getComponentType(), values.length));
        IntStream.range(0, values.length).forEach(i -> Array.setInt(array, i, values[i]));
        return gpu.upload(array);
    }

    private double[] values(Memory<A> memory) {
        A array = memory.toArray();
        return IntStream.range(0, Array.getLength(array))
                .mapToDouble(i -> Array.getDouble(array, i))
                .toArray();
    }
}

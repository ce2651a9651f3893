package io.github.jcudacompat.siblings.conformance;

import static io.github.jcudacompat.kit.conformance.Results.failureOf;
import static io.github.jcudacompat.kit.conformance.Results.filled;
import static jcuda.jcusparse.JCusparse.cusparseSetMatFillMode;
import static jcuda.jcusparse.JCusparse.cusparseSetMatType;
import static jcuda.jcusparse.JCusparse.cusparseSetPointerMode;
import static jcuda.jcusparse.cusparseAction.CUSPARSE_ACTION_NUMERIC;
import static jcuda.jcusparse.cusparseAction.CUSPARSE_ACTION_SYMBOLIC;
import static jcuda.jcusparse.cusparseDirection.CUSPARSE_DIRECTION_COLUMN;
import static jcuda.jcusparse.cusparseDirection.CUSPARSE_DIRECTION_ROW;
import static jcuda.jcusparse.cusparseFillMode.CUSPARSE_FILL_MODE_UPPER;
import static jcuda.jcusparse.cusparseMatrixType.CUSPARSE_MATRIX_TYPE_HERMITIAN;
import static jcuda.jcusparse.cusparseMatrixType.CUSPARSE_MATRIX_TYPE_SYMMETRIC;
import static jcuda.jcusparse.cusparsePointerMode.CUSPARSE_POINTER_MODE_DEVICE;
import static jcuda.jcusparse.cusparsePointerMode.CUSPARSE_POINTER_MODE_HOST;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jcudacompat.kit.conformance.Conformance;
import io.github.jcudacompat.kit.conformance.DeviceMemory;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jcuda.Pointer;
import jcuda.jcusparse.JCusparse;
import jcuda.jcusparse.cusparseMatDescr;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** The functions of cuSPARSE that CUDA has dropped, in each precision, index base and pointer mode. */
@Tag(Conformance.CORRECTED)
@ParameterizedClass
@MethodSource("settings")
class DroppedSparseConformanceTest extends WithHandles {
    private static final int M = 7;
    private static final int K = 6;
    private static final int N = 5;
    private static final int[] PLACES = {0, 3, 4, 8};

    private final int base;
    private final boolean scalarsOnDevice;
    private final boolean shifted;

    DroppedSparseConformanceTest(Precision precision, int base, boolean scalarsOnDevice, boolean shifted) {
        super(precision);
        this.base = base;
        this.scalarsOnDevice = scalarsOnDevice;
        this.shifted = shifted;
    }

    static Stream<Object[]> settings() {
        return Stream.of(Precision.values())
                .flatMap(precision ->
                        IntStream.range(0, 5).mapToObj(i -> new Object[] {precision, i % 2, i / 2 == 1, i == 4}));
    }

    @BeforeEach
    void placeOperands() {
        Placement.shift(shifted);
    }

    @AfterEach
    void alignOperands() {
        Placement.shift(false);
    }

    @BeforeEach
    void setPointerMode() {
        cusparseSetPointerMode(sparse, scalarsOnDevice ? CUSPARSE_POINTER_MODE_DEVICE : CUSPARSE_POINTER_MODE_HOST);
    }

    @Test
    void gatherAndScatter() {
        Matrix y = p.random(11, 1, 3);
        Pointer dense = p.upload(y);
        Pointer indices = Ints.upload(PLACES, base);
        Pointer kept = p.room(4, 1);
        Pointer taken = p.room(4, 1);

        sparse("?gthr", 4, dense, kept, indices, base);
        sparse("?gthrz", 4, dense, taken, indices, base);
        p.check(y.rowsAt(PLACES), kept);
        p.check(y.rowsAt(PLACES), taken);
        p.check(y.where((i, j) -> !isPlace(i)), dense);

        sparse("?sctr", 4, kept, indices, dense, base);
        p.check(y, dense);
    }

    @Test
    void sumAndDotProducts() {
        Matrix x = p.random(11, 1, 3).where((i, j) -> isPlace(i));
        Matrix y = p.random(11, 1, 4);
        Pointer dense = p.upload(y);
        List<Pointer> packed = List.of(p.upload(x.rowsAt(PLACES)), Ints.upload(PLACES, base));

        p.check(x.transposed().times(y), scalarResult(p, result -> sparse("?doti", 4, packed, dense, result, base)));
        p.check(x.adjoint().times(y), scalarResult(p, result -> sparse("?dot{,c}i", 4, packed, dense, result, base)));
        p.check(Matrix.column(0), scalarResult(p, result -> sparse("?doti", 0, packed, dense, result, base)));
        sparse("?axpyi", 4, scalar(alpha), packed, dense, base);
        p.check(y.plus(x.scaled(alpha)), dense);
    }

    @Test
    void rotation() {
        Precision real = p.real();
        Matrix x = real.random(11, 1, 3).where((i, j) -> isPlace(i));
        Matrix y = real.random(11, 1, 4);
        Pointer values = real.upload(x.rowsAt(PLACES));
        Pointer dense = real.upload(y);
        Function<Double, Pointer> scalar =
                value -> scalarsOnDevice ? real.upload(Matrix.column(value)) : real.host(Matrix.column(value));

        real.call(
                JCusparse.class,
                "cusparse?roti",
                sparse,
                4,
                values,
                Ints.upload(PLACES, base),
                dense,
                scalar.apply(0.6),
                scalar.apply(0.8),
                base);

        real.check(x.scaled(0.6).plus(y.scaled(0.8)).rowsAt(PLACES), values);
        real.check(y.plus(y.where((i, j) -> isPlace(i)).scaled(-0.4)).plus(x.scaled(-0.8)), dense);
    }

    @Test
    void timesVector() {
        for (Matrix a : List.of(p.sparse(M, K, 3), zeros(M, K))) {
            for (int operation = 0; operation < 3; operation++) {
                checkTimesVector("?csrmv", operation, general(base), a, a);
            }
            checkTimesVector("?csrmv_mp", 0, general(base), a, a);
        }
    }

    @Test
    void oneTriangleStandsForASymmetricOrHermitianMatrix() {
        Matrix hermitian = p.sparseDefinite(M, 3).where((i, j) -> i != 2 || j != 2);
        Matrix symmetric =
                hermitian.lower().plus(hermitian.where((i, j) -> i > j).transposed());
        for (Matrix whole : p.isComplex() ? List.of(symmetric, hermitian) : List.of(symmetric)) {
            cusparseMatDescr description = general(base);
            cusparseSetMatType(
                    description, whole == symmetric ? CUSPARSE_MATRIX_TYPE_SYMMETRIC : CUSPARSE_MATRIX_TYPE_HERMITIAN);
            checkTimesVector("?csrmv", 0, description, whole.lower(), whole);
            cusparseSetMatFillMode(description, CUSPARSE_FILL_MODE_UPPER);
            checkTimesVector("?csrmv", 0, description, whole.upper(), whole);
        }
    }

    @Test
    void timesMatrix() {
        for (Matrix a : List.of(p.sparse(M, K, 3), zeros(M, K))) {
            checkTimesMatrix(a, 0, 0, "?csrmm", List.of(0));
            checkTimesMatrix(a, 1, 0, "?csrmm", List.of(1));
            checkTimesMatrix(a, 2, 0, "?csrmm2", List.of(2, 0));
            checkTimesMatrix(a, 0, 1, "?csrmm2", List.of(0, 1));
        }
    }

    @Test
    void whatTheResultHeldDoesNotMatterIfBetaIsZero() {
        Matrix a = p.sparse(M, K, 3);
        Matrix b = p.random(K, N, 4);
        Csr stored = Csr.of(p, a, base);
        Pointer y = p.upload(Matrix.of(M, 1, (i, j) -> Double.NaN));
        Pointer c = p.upload(Matrix.of(M, N, (i, j) -> Double.NaN));
        Pointer zero = scalar(Matrix.column(0));

        sparse("?csrmv", 0, M, K, stored.nnz(), scalar(alpha), general(base), stored.arrays(), p.upload(b), zero, y);
        sparse(
                "?csrmm",
                0,
                M,
                N,
                K,
                stored.nnz(),
                scalar(alpha),
                general(base),
                stored.arrays(),
                p.upload(b),
                K,
                zero,
                c,
                M);

        p.check(a.times(b).part(0, 0, M, 1).scaled(alpha), y);
        p.check(a.times(b).scaled(alpha), c);
    }

    @Test
    void denseTimesColumns() {
        Matrix a = p.random(M, K, 3);
        Matrix b = p.sparse(K, N, 4);
        Matrix c = p.random(M, N, 5);
        Csr columns = Csr.of(p, b.transposed(), 0);
        Pointer result = p.upload(c, M + 2);

        sparse(
                "?gemmi",
                M,
                N,
                K,
                columns.nnz(),
                scalar(alpha),
                p.upload(a, M + 1),
                M + 1,
                columns.arrays(),
                scalar(beta),
                result,
                M + 2);

        p.check(updated(a.times(b), c), p.download(result, M, N, M + 2));
    }

    @Test
    void productOfSparseMatrices() {
        for (int operations = 0; operations < 4; operations++) {
            checkProduct(p.sparse(M, K, 3), p.sparse(K, N, 4), operations % 2, operations / 2, base);
        }
        checkProduct(p.sparse(M, K, 3), p.sparse(K, N, 4), 2, 0, 1 - base);
        checkProduct(zeros(M, K), p.sparse(K, N, 4), 0, 0, base);
        checkProduct(p.random(M, K, 3).where((i, j) -> j == 1), p.sparse(K, N, 4), 0, 0, base);
        // The entry is there although its two terms cancel.
        checkProduct(Matrix.column(1, 1).transposed(), Matrix.column(1, -1), 0, 0, base);
    }

    @Test
    void sumOfSparseMatrices() {
        checkSum(p.sparse(M, N, 3), p.sparse(M, N, 4), base);
        checkSum(p.sparse(M, N, 3), p.sparse(M, N, 4), 1 - base);
        checkSum(zeros(M, N), p.sparse(M, N, 4), base);
        checkSum(p.sparse(M, N, 3), zeros(M, N), base);
        checkSum(zeros(M, N), zeros(M, N), base);
    }

    @Test
    void rowsToColumns() {
        for (Matrix a : List.of(p.sparse(M, N, 3), zeros(M, N))) {
            Csr rows = Csr.of(p, a, base);
            Csr columns = Csr.room(p, N, M, base);
            Csr pattern = Csr.room(p, N, M, base);

            sparse("?csr2csc", M, N, rows.nnz(), rows.arrays(), byColumns(columns), CUSPARSE_ACTION_NUMERIC, base);
            sparse("?csr2csc", M, N, rows.nnz(), rows.arrays(), byColumns(pattern), CUSPARSE_ACTION_SYMBOLIC, base);

            p.check(a.transposed(), columns.download());
            assertArrayEquals(a.transposed().nonZeros(), pattern.download().nonZeros());
        }
    }

    @Test
    void denseToSparseAndBack() {
        for (Matrix a : List.of(p.sparse(M, N, 3), zeros(M, N))) {
            for (int direction : List.of(CUSPARSE_DIRECTION_ROW, CUSPARSE_DIRECTION_COLUMN)) {
                boolean byRows = direction == CUSPARSE_DIRECTION_ROW;
                Csr stored = byRows ? Csr.room(p, M, N, base) : Csr.room(p, N, M, base);
                List<Pointer> arrays = byRows ? stored.arrays() : byColumns(stored);
                Pointer dense = p.upload(a, M + 2);
                Pointer counts = Ints.room(stored.rows());
                Pointer back = p.upload(p.random(M, N, 4), M + 1);

                assertEquals(
                        a.nonZeros().length,
                        count(total -> sparse("?nnz", direction, M, N, general(base), dense, M + 2, counts, total)));
                sparse(byRows ? "?dense2csr" : "?dense2csc", M, N, general(base), dense, M + 2, counts, arrays);
                sparse(byRows ? "?csr2dense" : "?csc2dense", M, N, general(base), arrays, back, M + 1);

                p.check(byRows ? a : a.transposed(), stored.download());
                p.check(a, p.download(back, M, N, M + 1));
            }
        }
    }

    /** The caller sizes its arrays by the count, so a conversion that disagreed with it would overrun them. */
    @Test
    void theCountAndTheConversionAgreeOnOddNumbers() {
        Pointer dense = p.upload(Matrix.column(-0.0, Double.NaN, Float.MIN_VALUE, 0, Double.POSITIVE_INFINITY));
        Csr stored = Csr.room(p, 5, 1, base);
        Pointer counts = Ints.room(5);

        int total =
                count(result -> sparse("?nnz", CUSPARSE_DIRECTION_ROW, 5, 1, general(base), dense, 5, counts, result));
        sparse("?dense2csr", 5, 1, general(base), dense, 5, counts, stored.arrays());

        assertEquals(total + base, Ints.download(stored.offsets(), 6)[5]);
    }

    @Test
    void refusals() {
        Csr a = Csr.of(p, p.sparse(M, M, 3), base);
        Pointer x = p.room(M, M);
        cusparseMatDescr symmetric = general(base);
        cusparseSetMatType(symmetric, CUSPARSE_MATRIX_TYPE_SYMMETRIC);

        assertEquals(
                "CUSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED",
                failureOf(() -> sparse("?csr2dense", M, M, symmetric, a.arrays(), x, M)));
        assertEquals(
                "CUSPARSE_STATUS_INVALID_VALUE",
                failureOf(() -> sparse("?csr2dense", M, M, general(base), a.arrays(), x, M - 1)));
        assertEquals("CUSPARSE_STATUS_INVALID_VALUE", failureOf(() -> sparse("?gthr", -1, x, x, a.indices(), base)));
        assertEquals(
                "CUSPARSE_STATUS_INVALID_VALUE",
                failureOf(() ->
                        sparse("?csrmv", 0, -1, M, 0, scalar(alpha), general(base), a.arrays(), x, scalar(beta), x)));
    }

    private void checkTimesVector(
            String name, int operation, cusparseMatDescr description, Matrix stored, Matrix meant) {
        Matrix a = meant.after(operation);
        Matrix x = p.random(a.cols, 1, 4);
        Matrix y = p.random(a.rows, 1, 5);
        Csr matrix = Csr.of(p, stored, base);
        Pointer result = p.upload(y);

        sparse(
                name,
                operation,
                stored.rows,
                stored.cols,
                matrix.nnz(),
                scalar(alpha),
                description,
                matrix.arrays(),
                p.upload(x),
                scalar(beta),
                result);

        p.check(updated(a.times(x), y), result);
    }

    private void checkTimesMatrix(Matrix a, int opA, int opB, String name, List<Integer> operations) {
        Matrix left = a.after(opA);
        Matrix b = p.random(left.cols, N, 4).after(opB);
        Matrix c = p.random(left.rows, N, 5);
        Csr matrix = Csr.of(p, a, base);
        Pointer result = p.upload(c, c.rows + 2);

        sparse(
                name,
                operations,
                M,
                N,
                K,
                matrix.nnz(),
                scalar(alpha),
                general(base),
                matrix.arrays(),
                p.upload(b, b.rows + 1),
                b.rows + 1,
                scalar(beta),
                result,
                c.rows + 2);

        p.check(updated(left.times(b.after(opB)), c), p.download(result, c.rows, N, c.rows + 2));
    }

    private void checkProduct(Matrix left, Matrix right, int opA, int opB, int baseOfB) {
        Csr a = Csr.of(p, left.after(opA), base);
        Csr b = Csr.of(p, right.after(opB), baseOfB);
        Csr c = Csr.room(p, left.rows, right.cols, base);
        List<Integer> shape = List.of(opA, opB, left.rows, right.cols, left.cols);

        int nnz = count(total -> sparse(
                "XcsrgemmNnz",
                shape,
                general(base),
                a.nnz(),
                a.pattern(),
                general(baseOfB),
                b.nnz(),
                b.pattern(),
                general(base),
                c.offsets(),
                total));
        sparse(
                "?csrgemm",
                shape,
                general(base),
                a.nnz(),
                a.arrays(),
                general(baseOfB),
                b.nnz(),
                b.arrays(),
                general(base),
                c.arrays());

        assertEquals(magnitudes(left).times(magnitudes(right)).nonZeros().length, nnz);
        assertEquals(nnz + base, Ints.download(c.offsets(), left.rows + 1)[left.rows]);
        p.check(left.times(right), c.download());
    }

    private void checkSum(Matrix left, Matrix right, int baseOfB) {
        Csr a = Csr.of(p, left, base);
        Csr b = Csr.of(p, right, baseOfB);
        Csr c = Csr.room(p, M, N, base);

        int nnz = count(total -> sparse(
                "XcsrgeamNnz",
                M,
                N,
                general(base),
                a.nnz(),
                a.pattern(),
                general(baseOfB),
                b.nnz(),
                b.pattern(),
                general(base),
                c.offsets(),
                total));
        sparse(
                "?csrgeam",
                M,
                N,
                scalar(alpha),
                general(base),
                a.nnz(),
                a.arrays(),
                scalar(beta),
                general(baseOfB),
                b.nnz(),
                b.arrays(),
                general(base),
                c.arrays());

        assertEquals(magnitudes(left).plus(magnitudes(right)).nonZeros().length, nnz);
        p.check(updated(left, right), c.download());
    }

    private Pointer scalar(Matrix value) {
        return scalarsOnDevice ? p.upload(value) : p.host(value);
    }

    private Matrix scalarResult(Precision type, Consumer<Pointer> call) {
        if (scalarsOnDevice) {
            return type.download(filled(type.room(1, 1), call), 1, 1);
        }
        return type.of(filled(DeviceMemory.randomBytes(type.bytes()), bytes -> call.accept(Pointer.to(bytes))), 1, 1);
    }

    private int count(Consumer<Pointer> call) {
        return scalarsOnDevice ? Ints.download(filled(Ints.room(1), call), 1)[0] : countOf(call);
    }

    private static List<Pointer> byColumns(Csr transpose) {
        return List.of(transpose.values(), transpose.indices(), transpose.offsets());
    }

    private static Matrix magnitudes(Matrix matrix) {
        return Matrix.of(matrix.rows, matrix.cols, matrix::abs);
    }

    private static Matrix zeros(int rows, int cols) {
        return Matrix.of(rows, cols, (i, j) -> 0);
    }

    private static boolean isPlace(int index) {
        return Arrays.binarySearch(PLACES, index) >= 0;
    }
}

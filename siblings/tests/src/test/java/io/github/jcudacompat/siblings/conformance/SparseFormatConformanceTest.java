package io.github.jcudacompat.siblings.conformance;

import static jcuda.jcusparse.cusparseAction.CUSPARSE_ACTION_NUMERIC;
import static jcuda.jcusparse.cusparseCsr2CscAlg.CUSPARSE_CSR2CSC_ALG1;
import static jcuda.jcusparse.cusparseDirection.CUSPARSE_DIRECTION_COLUMN;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jcudacompat.kit.conformance.Conformance;
import java.util.List;
import jcuda.Pointer;
import jcuda.jcusparse.JCusparse;
import jcuda.jcusparse.csru2csrInfo;
import jcuda.jcusparse.cusparseMatDescr;
import jcuda.jcusparse.pruneInfo;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** cuSPARSE's conversions, sorts and sums, and its products in formats that the generic API lacks. */
@ParameterizedClass
@EnumSource(names = {"D", "C"})
class SparseFormatConformanceTest extends WithHandles {
    private static final int M = 6;
    private static final int N = 12;
    private static final int BY_COLUMNS = CUSPARSE_DIRECTION_COLUMN;

    private final Matrix a;

    SparseFormatConformanceTest(Precision precision) {
        super(precision);
        a = precision.sparse(M, N, 3).where((i, j) -> i > 1 || j < 6);
    }

    @Test
    void squareBlocks() {
        Csr rows = Csr.of(p, a, 1);
        Csr blocks = Csr.room(p, M / 2, N / 2, 2, 2, 0);
        Csr back = Csr.room(p, M, N, 1);

        int count = countOf(total -> sparse(
                "Xcsr2bsrNnz", BY_COLUMNS, M, N, general(1), rows.pattern(), 2, general(0), blocks.offsets(), total));
        sparse("?csr2bsr", BY_COLUMNS, M, N, general(1), rows.arrays(), 2, general(0), blocks.arrays());
        sparse("?bsr2csr", BY_COLUMNS, M / 2, N / 2, general(0), blocks.arrays(), 2, general(1), back.arrays());

        assertEquals(Csr.inBlocks(p, a, 2, 2, 0).nnz(), count);
        p.check(a, blocks.download());
        p.check(a, back.download());
    }

    @Test
    void rectangularBlocks() {
        Csr rows = Csr.of(p, a, 0);
        Csr wide = Csr.room(p, M / 2, N / 3, 2, 3, 0);
        Csr tall = Csr.room(p, M / 3, N / 2, 3, 2, 0);
        Csr back = Csr.room(p, M, N, 0);
        cusparseMatDescr plain = general(0);

        Pointer first = smallWorkspace(
                size -> sparse("?csr2gebsr_bufferSize", BY_COLUMNS, M, N, plain, rows.arrays(), 2, 3, size));
        int count = countOf(total -> sparse(
                "Xcsr2gebsrNnz", BY_COLUMNS, M, N, plain, rows.pattern(), plain, wide.offsets(), 2, 3, total, first));
        sparse("?csr2gebsr", BY_COLUMNS, M, N, plain, rows.arrays(), plain, wide.arrays(), 2, 3, first);
        List<Object> shape = List.of(BY_COLUMNS, M / 2, N / 3, count, plain);
        Pointer second =
                smallWorkspace(size -> sparse("?gebsr2gebsr_bufferSize", shape, wide.arrays(), 2, 3, 3, 2, size));
        countOf(total ->
                sparse("Xgebsr2gebsrNnz", shape, wide.pattern(), 2, 3, plain, tall.offsets(), 3, 2, total, second));
        sparse("?gebsr2gebsr", shape, wide.arrays(), 2, 3, plain, tall.arrays(), 3, 2, second);
        sparse("?gebsr2csr", BY_COLUMNS, M / 3, N / 2, plain, tall.arrays(), 3, 2, plain, back.arrays());

        p.check(a, wide.download());
        p.check(a, tall.download());
        p.check(a, back.download());
    }

    @Test
    void rowsToColumns() {
        Csr rows = Csr.of(p, a, 0);
        Csr columns = Csr.room(p, N, M, 0);
        Csr blocks = Csr.inBlocks(p, a, 2, 3, 0);
        Csr moved = Csr.room(p, N / 3, M / 2, 2, 3, 0);
        List<Object> operands = List.of(
                M,
                N,
                rows.nnz(),
                rows.arrays(),
                columns.arrays(),
                p.type,
                CUSPARSE_ACTION_NUMERIC,
                0,
                CUSPARSE_CSR2CSC_ALG1);
        List<Object> ofBlocks = List.of(M / 2, N / 3, blocks.nnz(), blocks.arrays(), 2, 3);

        sparse("Csr2cscEx2", operands, workspace(size -> sparse("Csr2cscEx2_bufferSize", operands, size)));
        sparse(
                "?gebsr2gebsc",
                ofBlocks,
                moved.values(),
                moved.indices(),
                moved.offsets(),
                CUSPARSE_ACTION_NUMERIC,
                0,
                smallWorkspace(size -> sparse("?gebsr2gebsc_bufferSize", ofBlocks, size)));

        p.check(a.transposed(), columns.download());
        p.check(
                a.select(N / 3 * 2, M / 2 * 3, (i, j) -> j / 3 * 2 + i % 2, (i, j) -> i / 2 * 3 + j % 3),
                moved.download());
    }

    @Test
    void productsInBlocks() {
        Csr blocks = Csr.inBlocks(p, a, 2, 2, 1);
        Matrix b = p.random(N, 3, 4);
        Matrix c = p.random(M, 3, 5);
        Pointer y = p.upload(c);
        Pointer result = p.upload(c);
        List<Object> matrix = List.of(blocks.nnz(), alpha, general(1), blocks.arrays(), 2);

        sparse("?bsrmv", BY_COLUMNS, 0, M / 2, N / 2, matrix, p.upload(b), beta, y);
        sparse("?bsrmm", BY_COLUMNS, 0, 1, M / 2, 3, N / 2, matrix, p.upload(b.transposed()), 3, beta, result, M);

        p.check(updated(a.times(b), c).part(0, 0, M, 1), y);
        p.check(updated(a.times(b), c), result);
    }

    @Test
    void productOfSomeRowsOfBlocks() {
        Csr blocks = Csr.inBlocks(p, a, 2, 2, 0);
        Matrix x = p.random(N, 1, 4);
        Matrix y = p.random(M, 1, 5);
        Pointer result = p.upload(y);

        sparse(
                "?bsrxmv",
                BY_COLUMNS,
                0,
                1,
                M / 2,
                N / 2,
                blocks.nnz(),
                alpha,
                general(0),
                blocks.values(),
                Ints.upload(1),
                blocks.offsets(),
                blocks.offsets().withByteOffset(4),
                blocks.indices(),
                2,
                p.upload(x),
                beta,
                result);

        p.check(updated(a.times(x), y).where((i, j) -> i / 2 == 1).plus(y.where((i, j) -> i / 2 != 1)), result);
    }

    @Test
    void denseTimesSparseVector() {
        Matrix dense = p.random(M, N, 3);
        Matrix x = p.sparse(N, 1, 4);
        Matrix y = p.random(M, 1, 5);
        Csr packed = Csr.of(p, x.transposed(), 1);
        Pointer result = p.upload(y);

        sparse(
                "?gemvi",
                0,
                M,
                N,
                alpha,
                p.upload(dense),
                M,
                packed.nnz(),
                packed.values(),
                packed.indices(),
                beta,
                result,
                1,
                smallWorkspace(size -> sparse("?gemvi_bufferSize", 0, M, N, packed.nnz(), size)));

        p.check(updated(dense.times(x), y), result);
    }

    @Test
    void sum() {
        Matrix b = p.sparse(M, N, 4);
        Csr left = Csr.of(p, a, 0);
        Csr right = Csr.of(p, b, 0);
        Csr c = Csr.room(p, M, N, 0);
        cusparseMatDescr plain = general(0);
        List<Object> operands = List.of(
                M,
                N,
                alpha,
                plain,
                left.nnz(),
                left.arrays(),
                beta,
                plain,
                right.nnz(),
                right.arrays(),
                plain,
                c.arrays());

        Pointer workspace = workspace(size -> sparse("?csrgeam2_bufferSizeExt", operands, size));
        countOf(total -> sparse(
                "Xcsrgeam2Nnz",
                M,
                N,
                plain,
                left.nnz(),
                left.pattern(),
                plain,
                right.nnz(),
                right.pattern(),
                plain,
                c.offsets(),
                total,
                workspace));
        sparse("?csrgeam2", operands, workspace);

        p.check(updated(a, b), c.download());
    }

    @Test
    void coordinates() {
        Csr rows = Csr.of(p, a, 0);
        int nnz = rows.nnz();
        Pointer rowIndices = Ints.room(nnz);
        Pointer permutation = Ints.room(nnz);
        Pointer offsets = Ints.room(N + 1);
        List<Object> operands = List.of(M, N, nnz, rowIndices, rows.indices());
        Pointer workspace = workspace(size -> sparse("Xcoosort_bufferSizeExt", operands, size));

        sparse("Xcsr2coo", rows.offsets(), nnz, M, rowIndices, 0);
        sparse("CreateIdentityPermutation", nnz, permutation);
        sparse("XcoosortByColumn", operands, permutation, workspace);
        sparse("Xcoo2csr", rows.indices(), nnz, N, offsets, 0);
        assertArrayEquals(Csr.offsetsOf(a.transposed()), Ints.download(offsets, N + 1));
        assertArrayEquals(Csr.indicesOf(a.transposed()), Ints.download(rowIndices, nnz));
        p.check(Csr.valuesOf(a.transposed()), Csr.valuesOf(a).rowsAt(Ints.download(permutation, nnz)));

        sparse("XcoosortByRow", operands, permutation, workspace);
        assertArrayEquals(Csr.indicesOf(a), Ints.download(rows.indices(), nnz));
    }

    @ParameterizedTest
    @ValueSource(strings = {"Xcsrsort", "Xcscsort"})
    void sortingIndices(String sort) {
        Pointer indices = Ints.upload(2, 0, 1, 2, 1);
        Pointer permutation = Ints.upload(0, 1, 2, 3, 4);
        List<Pointer> pattern = List.of(Ints.upload(0, 3, 3, 5), indices);

        sparse(
                sort,
                3,
                3,
                5,
                general(0),
                pattern,
                permutation,
                workspace(size -> sparse(sort + "_bufferSizeExt", 3, 3, 5, pattern, size)));

        assertArrayEquals(new int[] {0, 1, 2, 1, 2}, Ints.download(indices, 5));
        assertArrayEquals(new int[] {1, 2, 0, 4, 3}, Ints.download(permutation, 5));
    }

    @Test
    void sortingEntriesAndUndoingThat() {
        Matrix unsorted = p.random(5, 1, 3);
        Pointer values = p.upload(unsorted);
        List<Pointer> arrays = List.of(values, Ints.upload(0, 3, 3, 5), Ints.upload(2, 0, 1, 2, 1));
        csru2csrInfo info = owned(
                new csru2csrInfo(), JCusparse::cusparseCreateCsru2csrInfo, JCusparse::cusparseDestroyCsru2csrInfo);
        Pointer workspace = workspace(size -> sparse("?csru2csr_bufferSizeExt", 3, 3, 5, arrays, info, size));

        sparse("?csru2csr", 3, 3, 5, general(0), arrays, info, workspace);
        p.check(unsorted.rowsAt(1, 2, 0, 4, 3), values);
        sparse("?csr2csru", 3, 3, 5, general(0), arrays, info, workspace);
        p.check(unsorted, values);
    }

    @Test
    @Tag(Conformance.CORRECTED)
    void compressing() {
        // On a GPU, the count and the copy disagree about negative real numbers.
        Matrix a = p.isComplex() ? this.a : Matrix.of(M, N, this.a::abs);
        Csr rows = Csr.of(p, a, 0);
        Csr c = Csr.room(p, M, N, 0);
        Pointer counts = Ints.room(M);
        Matrix tolerance = Matrix.column(0.7);
        Matrix expected = a.where((i, j) -> a.abs(i, j) > 0.7);

        int count = countOf(total ->
                sparse("?nnz_compress", M, general(0), rows.values(), rows.offsets(), counts, total, tolerance));
        sparse(
                "?csr2csr_compress",
                M,
                N,
                general(0),
                rows.values(),
                rows.indices(),
                rows.offsets(),
                rows.nnz(),
                counts,
                c.values(),
                c.indices(),
                c.offsets(),
                tolerance);

        assertEquals(expected.nonZeros().length, count);
        p.check(expected, c.download());
    }

    @ParameterizedTest
    @Tag(Conformance.CORRECTED)
    @CsvSource({"Dense, ''", "Csr, ''", "Dense, ByPercentage", "Csr, ByPercentage"})
    void pruning(String source, String way) {
        Precision real = p.real();
        Matrix full = Matrix.of(4, 5, (i, j) -> (7 * (5 * i + j) % 20 + 1) * (j % 2 == 0 ? 1 : -1));
        Csr c = Csr.room(real, 4, 5, 0);
        List<Object> input = source.equals("Dense")
                ? List.of(real.upload(full), 4)
                : List.of(20, general(0), Csr.of(real, full, 0).arrays());
        List<Object> start = List.of(sparse, 4, 5, input, way.isEmpty() ? Matrix.column(12) : 58f, general(0));
        List<Object> info = way.isEmpty()
                ? List.of()
                : List.of(owned(
                        new pruneInfo(), JCusparse::cusparseCreatePruneInfo, JCusparse::cusparseDestroyPruneInfo));
        String name = "cusparse?prune" + source + "2csr";

        Pointer workspace = workspace(
                size -> real.call(JCusparse.class, name + way + "_bufferSizeExt", start, c.arrays(), info, size));
        int count = countOf(
                total -> real.call(JCusparse.class, name + "Nnz" + way, start, c.offsets(), total, info, workspace));
        real.call(JCusparse.class, name + way, start, c.arrays(), info, workspace);

        assertEquals(8, count);
        real.check(full.where((i, j) -> full.abs(i, j) > 12), c.download());
    }
}

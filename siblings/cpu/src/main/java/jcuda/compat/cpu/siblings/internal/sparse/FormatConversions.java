package jcuda.compat.cpu.siblings.internal.sparse;

import static jcuda.jcusparse.cusparseAction.CUSPARSE_ACTION_NUMERIC;

import java.util.stream.IntStream;
import jcuda.compat.cpu.internal.dispatch.Implements;
import jcuda.compat.cpu.internal.dispatch.StatusException;
import jcuda.compat.cpu.siblings.internal.call.Call;
import jcuda.compat.cpu.siblings.internal.call.Element;

/** The conversions between the dense, CSR, CSC and COO formats. */
final class FormatConversions {
    private FormatConversions() {}

    @Implements("cusparseSparseToDense")
    static void toDense(Call call, long sparse, long dense, int algorithm, long workspace) {
        DenseOperand.of(dense).write(call, Dense.of(SparseOperand.of(sparse).read(call)));
    }

    @Implements("cusparseDenseToSparse_analysis")
    static void analyseDense(Call call, long dense, long sparse, int algorithm, long workspace) {
        SparseOperand.of(sparse).prepare(call, DenseOperand.of(dense).read(call).nonZeros());
    }

    @Implements("cusparseDenseToSparse_convert")
    static void fromDense(Call call, long dense, long sparse, int algorithm, long workspace) {
        SparseOperand.of(sparse).write(call, DenseOperand.of(dense).read(call).nonZeros());
    }

    @Implements("cusparse{S,D,C,Z}nnz")
    static void countNonZeros(
            Call call, int direction, int m, int n, long description, long a, int lda, long counts, long total) {
        MatrixDescription.baseOfGeneral(description);
        Entries entries = DenseOperand.byColumns(call, m, n, lda, a).read(call).nonZeros();
        putCounts(call, BlockFormats.byRows(direction) ? entries : entries.transposed(), counts, total);
    }

    @Implements("cusparseCsr2cscEx2")
    static void transpose(
            Call call,
            int m,
            int n,
            int nnz,
            long values,
            long offsets,
            long indices,
            long cscValues,
            long cscOffsets,
            long cscRows,
            int type,
            int action,
            int base,
            int algorithm,
            long workspace) {
        Element moved = action == CUSPARSE_ACTION_NUMERIC ? Element.of(type) : null;
        Entries matrix = new CsrArrays(moved, base, values, offsets, indices).read(call, m, n);
        new CsrArrays(moved, base, cscValues, cscOffsets, cscRows)
                .write(call, matrix.transposed().sorted());
    }

    @Implements("cusparseXcoo2csr")
    static void compressRows(Call call, long rows, int nnz, int m, long offsets, int base) {
        call.device("the offsets", offsets, Call.size("m", m) + 1L, Integer.BYTES);
        int[] lines = Entries.within("a row index", call.indices("the rows", rows, nnz, Integer.BYTES, base), m);
        call.putIndices("the offsets", offsets, Entries.offsetsOf(lines, m), Integer.BYTES, base);
    }

    @Implements("cusparseXcsr2coo")
    static void expandRows(Call call, long offsets, int nnz, int m, long rows, int base) {
        int[] starts = call.indices("the offsets", offsets, Call.size("m", m) + 1L, Integer.BYTES, base);
        StatusException.require(starts[m] == nnz, "the last offset does not agree with nnz and the index base");
        call.device("the rows", rows, nnz, Integer.BYTES);
        call.putIndices("the rows", rows, Entries.linesOf(starts), Integer.BYTES, base);
    }

    /** Gives the number of entries in each row, and in all. */
    static void putCounts(Call call, Entries entries, long counts, long total) {
        call.device("the counts", counts, entries.rows, Integer.BYTES);
        int[] offsets = entries.offsets();
        call.putCount(total, entries.size());
        call.putInts(
                "the counts",
                counts,
                IntStream.range(0, entries.rows)
                        .map(i -> offsets[i + 1] - offsets[i])
                        .toArray());
    }
}

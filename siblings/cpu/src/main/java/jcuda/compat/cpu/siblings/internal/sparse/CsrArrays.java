package jcuda.compat.cpu.siblings.internal.sparse;

import jcuda.compat.cpu.internal.dispatch.StatusException;
import jcuda.compat.cpu.siblings.internal.call.Call;
import jcuda.compat.cpu.siblings.internal.call.Element;
import org.jspecify.annotations.Nullable;

/**
 * The three arrays of a matrix in the CSR format, as the older routines take them.
 *
 * @param type null for a routine that takes no values
 */
record CsrArrays(@Nullable Element type, int base, long values, long offsets, long indices) {
    CsrArrays {
        StatusException.requireWithin("the index base", base, 0, 1);
    }

    static CsrArrays of(Call call, long description, long values, long offsets, long indices) {
        return new CsrArrays(call.element(), MatrixDescription.baseOfGeneral(description), values, offsets, indices);
    }

    static CsrArrays pattern(long description, long offsets, long indices) {
        return new CsrArrays(null, MatrixDescription.baseOfGeneral(description), 0, offsets, indices);
    }

    Entries read(Call call, int rows, int cols) {
        int[] starts = call.indices("the offsets", offsets, Call.size("the rows", rows) + 1L, Integer.BYTES, base);
        int[] columns = call.indices("the indices", indices, starts[rows], Integer.BYTES, base);
        Entries pattern = Entries.pattern(rows, Call.size("the columns", cols), Entries.linesOf(starts), columns);
        return type == null ? pattern : pattern.with(call.values("the values", type, values, columns.length));
    }

    /** Takes entries that are sorted by row. */
    void write(Call call, Entries matrix) {
        writeOffsets(call, matrix, 0);
        call.putIndices("the result's indices", indices, matrix.col, Integer.BYTES, base);
        if (type != null) {
            call.put("the result's values", type, values, matrix.values);
        }
    }

    /** What the routines that end in {@code Nnz} give. */
    void writeOffsets(Call call, Entries matrix, long count) {
        call.device("the result's offsets", offsets, matrix.rows + 1L, Integer.BYTES);
        call.putCount(count, matrix.size());
        call.putIndices("the result's offsets", offsets, matrix.offsets(), Integer.BYTES, base);
    }
}

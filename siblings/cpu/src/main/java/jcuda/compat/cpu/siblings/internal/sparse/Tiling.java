package jcuda.compat.cpu.siblings.internal.sparse;

import java.util.Arrays;
import java.util.stream.IntStream;
import jcuda.compat.cpu.internal.dispatch.StatusException;
import jcuda.compat.cpu.siblings.internal.call.Call;
import jcuda.compat.cpu.siblings.internal.call.Element;
import jcuda.compat.cpu.siblings.internal.call.Values;
import org.jspecify.annotations.Nullable;

/** The size of a block, and whether its elements are stored by rows. */
record Tiling(boolean byRows, int height, int width) {
    Tiling(int direction, int height, int width) {
        this(BlockFormats.byRows(direction), height, width);
        StatusException.require(height > 0 && width > 0, "a block's size is not positive");
        Call.size("the size of a block", (long) height * width);
    }

    int area() {
        return height * width;
    }

    /** Every element of every block is an entry. */
    Entries read(Call call, CsrArrays arrays, int blockRows, int blockCols) {
        Entries blocks = new CsrArrays(null, arrays.base(), 0, arrays.offsets(), arrays.indices())
                .read(call, blockRows, blockCols);
        return expand(call, blocks, arrays.type(), arrays.values());
    }

    /** Takes the pattern of the blocks, and the address of their values unless there is no type. */
    Entries expand(Call call, Entries blocks, @Nullable Element type, long address) {
        int count = Call.size("the number of values", (long) blocks.size() * area());
        Values values = type == null ? new Values(count, false) : call.values("the values", type, address, count);
        int rows = Call.size("the rows", (long) blocks.rows * height);
        int cols = Call.size("the columns", (long) blocks.cols * width);
        int[] row = IntStream.range(0, count)
                .map(i -> blocks.row[i / area()] * height + (byRows ? i % area() / width : i % height))
                .toArray();
        int[] col = IntStream.range(0, count)
                .map(i -> blocks.col[i / area()] * width + (byRows ? i % width : i % area() / height))
                .toArray();
        return new Entries(rows, cols, row, col, values);
    }

    /** The sorted pattern of the blocks that have entries. */
    Entries blocksOf(Entries matrix) {
        Entries all = Entries.pattern(
                (matrix.rows + height - 1) / height,
                (matrix.cols + width - 1) / width,
                Arrays.stream(matrix.row).map(row -> row / height).toArray(),
                Arrays.stream(matrix.col).map(col -> col / width).toArray());
        return all.plus(all.select(new int[0]));
    }

    void write(Call call, CsrArrays arrays, Entries matrix) {
        Entries blocks = blocksOf(matrix);
        int[] offsets = blocks.offsets();
        call.device(
                "the result's values",
                arrays.values(),
                (long) blocks.size() * area(),
                call.element().bytes());
        Values values =
                new Values(Call.size("the number of values", (long) blocks.size() * area()), matrix.values.isComplex());
        for (int i = 0; i < matrix.size(); i++) {
            int line = matrix.row[i] / height;
            int block = Arrays.binarySearch(blocks.col, offsets[line], offsets[line + 1], matrix.col[i] / width);
            int row = matrix.row[i] % height;
            int col = matrix.col[i] % width;
            values.set(block * area() + (byRows ? row * width + col : col * height + row), matrix.values, i);
        }
        arrays.write(call, blocks.with(values));
    }
}

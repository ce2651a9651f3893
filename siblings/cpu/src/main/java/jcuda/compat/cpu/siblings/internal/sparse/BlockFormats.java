package jcuda.compat.cpu.siblings.internal.sparse;

import static jcuda.jcusparse.cusparseAction.CUSPARSE_ACTION_NUMERIC;
import static jcuda.jcusparse.cusparseDirection.CUSPARSE_DIRECTION_COLUMN;
import static jcuda.jcusparse.cusparseDirection.CUSPARSE_DIRECTION_ROW;
import static jcuda.jcusparse.cusparseOperation.CUSPARSE_OPERATION_NON_TRANSPOSE;

import java.util.Arrays;
import java.util.stream.IntStream;
import jcuda.compat.cpu.internal.dispatch.Implements;
import jcuda.compat.cpu.internal.dispatch.Status;
import jcuda.compat.cpu.internal.dispatch.StatusException;
import jcuda.compat.cpu.siblings.internal.call.Call;
import jcuda.compat.cpu.siblings.internal.call.Element;
import jcuda.compat.cpu.siblings.internal.call.Values;

/** The conversions and products of matrices that are stored in dense blocks. */
final class BlockFormats {
    /** The size of a block, and whether its elements are stored by rows. */
    private record Tiling(boolean byRows, int height, int width) {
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
            int count = Call.size("the number of values", (long) blocks.size() * area());
            Element type = arrays.type();
            Values values =
                    type == null ? new Values(count, false) : call.values("the values", type, arrays.values(), count);
            int rows = Call.size("the rows", (long) blockRows * height);
            int cols = Call.size("the columns", (long) blockCols * width);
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
            Values values = new Values(
                    Call.size("the number of values", (long) blocks.size() * area()), matrix.values.isComplex());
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

    private BlockFormats() {}

    static boolean byRows(int direction) {
        return StatusException.requireWithin(
                        "the direction", direction, CUSPARSE_DIRECTION_ROW, CUSPARSE_DIRECTION_COLUMN)
                == CUSPARSE_DIRECTION_ROW;
    }

    @Implements("cusparseXcsr2bsrNnz")
    static void countSquare(
            Call call,
            int direction,
            int m,
            int n,
            long descrA,
            long offsets,
            long indices,
            int size,
            long descrC,
            long offsetsC,
            long count) {
        count(call, direction, m, n, descrA, offsets, indices, descrC, offsetsC, size, size, count, 0);
    }

    @Implements("cusparseXcsr2gebsrNnz")
    static void count(
            Call call,
            int direction,
            int m,
            int n,
            long descrA,
            long offsets,
            long indices,
            long descrC,
            long offsetsC,
            int height,
            int width,
            long count,
            long workspace) {
        recount(
                call, direction, m, n, 0, descrA, offsets, indices, 1, 1, descrC, offsetsC, height, width, count,
                workspace);
    }

    @Implements("cusparseXgebsr2gebsrNnz")
    static void recount(
            Call call,
            int direction,
            int mb,
            int nb,
            int nnzb,
            long descrA,
            long offsets,
            long indices,
            int heightA,
            int widthA,
            long descrC,
            long offsetsC,
            int heightC,
            int widthC,
            long count,
            long workspace) {
        Entries matrix =
                new Tiling(direction, heightA, widthA).read(call, CsrArrays.pattern(descrA, offsets, indices), mb, nb);
        CsrArrays.pattern(descrC, offsetsC, 0)
                .writeOffsets(call, new Tiling(direction, heightC, widthC).blocksOf(matrix), count);
    }

    @Implements("cusparse{S,D,C,Z}csr2bsr")
    static void toSquare(
            Call call,
            int direction,
            int m,
            int n,
            long descrA,
            long values,
            long offsets,
            long indices,
            int size,
            long descrC,
            long valuesC,
            long offsetsC,
            long indicesC) {
        convert(
                call, direction, m, n, 0, descrA, values, offsets, indices, 1, 1, descrC, valuesC, offsetsC, indicesC,
                size, size, 0);
    }

    @Implements("cusparse{S,D,C,Z}csr2gebsr")
    static void toBlocks(
            Call call,
            int direction,
            int m,
            int n,
            long descrA,
            long values,
            long offsets,
            long indices,
            long descrC,
            long valuesC,
            long offsetsC,
            long indicesC,
            int height,
            int width,
            long workspace) {
        convert(
                call, direction, m, n, 0, descrA, values, offsets, indices, 1, 1, descrC, valuesC, offsetsC, indicesC,
                height, width, workspace);
    }

    @Implements("cusparse{S,D,C,Z}bsr2csr")
    static void fromSquare(
            Call call,
            int direction,
            int mb,
            int nb,
            long descrA,
            long values,
            long offsets,
            long indices,
            int size,
            long descrC,
            long valuesC,
            long offsetsC,
            long indicesC) {
        fromBlocks(
                call, direction, mb, nb, descrA, values, offsets, indices, size, size, descrC, valuesC, offsetsC,
                indicesC);
    }

    @Implements("cusparse{S,D,C,Z}gebsr2csr")
    static void fromBlocks(
            Call call,
            int direction,
            int mb,
            int nb,
            long descrA,
            long values,
            long offsets,
            long indices,
            int height,
            int width,
            long descrC,
            long valuesC,
            long offsetsC,
            long indicesC) {
        convert(
                call, direction, mb, nb, 0, descrA, values, offsets, indices, height, width, descrC, valuesC, offsetsC,
                indicesC, 1, 1, 0);
    }

    @Implements("cusparse{S,D,C,Z}gebsr2gebsr")
    static void convert(
            Call call,
            int direction,
            int mb,
            int nb,
            int nnzb,
            long descrA,
            long values,
            long offsets,
            long indices,
            int heightA,
            int widthA,
            long descrC,
            long valuesC,
            long offsetsC,
            long indicesC,
            int heightC,
            int widthC,
            long workspace) {
        Entries matrix = new Tiling(direction, heightA, widthA)
                .read(call, CsrArrays.of(call, descrA, values, offsets, indices), mb, nb);
        new Tiling(direction, heightC, widthC)
                .write(call, CsrArrays.of(call, descrC, valuesC, offsetsC, indicesC), matrix);
    }

    /** The blocks change places, and stay as they are inside. */
    @Implements("cusparse{S,D,C,Z}gebsr2gebsc")
    static void transpose(
            Call call,
            int mb,
            int nb,
            int nnzb,
            long values,
            long offsets,
            long indices,
            int height,
            int width,
            long valuesC,
            long rowsC,
            long offsetsC,
            int action,
            int base,
            long workspace) {
        int area = new Tiling(CUSPARSE_DIRECTION_ROW, height, width).area();
        Entries blocks = new CsrArrays(null, base, 0, offsets, indices)
                .read(call, mb, nb)
                .transposed();
        if (action == CUSPARSE_ACTION_NUMERIC) {
            int[] order = blocks.order();
            Values stored = call.values("the values", call.element(), values, (long) order.length * area);
            call.put(
                    "the result's values",
                    call.element(),
                    valuesC,
                    stored.at(IntStream.range(0, stored.size())
                            .map(i -> order[i / area] * area + i % area)
                            .toArray()));
        }
        new CsrArrays(null, base, 0, offsetsC, rowsC).write(call, blocks.sorted());
    }

    @Implements("cusparse{S,D,C,Z}bsrmv")
    static void timesVector(
            Call call,
            int direction,
            int operation,
            int mb,
            int nb,
            int nnzb,
            long alpha,
            long description,
            long values,
            long offsets,
            long indices,
            int size,
            long x,
            long beta,
            long y) {
        timesMatrix(
                call,
                direction,
                operation,
                CUSPARSE_OPERATION_NON_TRANSPOSE,
                mb,
                1,
                nb,
                nnzb,
                alpha,
                description,
                values,
                offsets,
                indices,
                size,
                x,
                (long) nb * size,
                beta,
                y,
                (long) mb * size);
    }

    @Implements("cusparse{S,D,C,Z}bsrmm")
    static void timesMatrix(
            Call call,
            int direction,
            int opA,
            int opB,
            int mb,
            int n,
            int kb,
            int nnzb,
            long alpha,
            long description,
            long values,
            long offsets,
            long indices,
            int size,
            long b,
            long ldb,
            long beta,
            long c,
            long ldc) {
        if (opA != CUSPARSE_OPERATION_NON_TRANSPOSE) {
            throw Status.NOT_SUPPORTED.because("this product does not transpose a matrix in blocks");
        }
        Entries a = new Tiling(direction, size, size)
                .read(call, CsrArrays.of(call, description, values, offsets, indices), mb, kb);
        boolean plain = opB == CUSPARSE_OPERATION_NON_TRANSPOSE;
        Dense right = DenseOperand.byColumns(call, plain ? a.cols : n, plain ? n : a.cols, ldb, b)
                .read(call)
                .after(opB);
        MatrixProducts.update(call, alpha, a, right, beta, DenseOperand.byColumns(call, a.rows, n, ldc, c));
    }
}

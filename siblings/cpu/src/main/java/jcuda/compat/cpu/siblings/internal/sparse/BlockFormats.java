package jcuda.compat.cpu.siblings.internal.sparse;

import static jcuda.jcusparse.cusparseAction.CUSPARSE_ACTION_NUMERIC;
import static jcuda.jcusparse.cusparseDirection.CUSPARSE_DIRECTION_COLUMN;
import static jcuda.jcusparse.cusparseDirection.CUSPARSE_DIRECTION_ROW;

import java.util.stream.IntStream;
import jcuda.compat.cpu.internal.dispatch.Implements;
import jcuda.compat.cpu.internal.dispatch.StatusException;
import jcuda.compat.cpu.siblings.internal.call.Call;
import jcuda.compat.cpu.siblings.internal.call.Values;

/** The conversions of matrices that are stored in dense blocks. */
final class BlockFormats {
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
}

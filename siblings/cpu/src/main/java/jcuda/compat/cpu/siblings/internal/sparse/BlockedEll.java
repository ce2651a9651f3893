package jcuda.compat.cpu.siblings.internal.sparse;

import java.util.Arrays;
import java.util.stream.IntStream;
import jcuda.compat.cpu.internal.dispatch.StatusException;
import jcuda.compat.cpu.siblings.internal.call.Values;

/**
 * The layout of a matrix in the Blocked ELL format. Each row of blocks has the same number of them, and an index for
 * each, which is -1 for an unused block of zeros. The values are a dense matrix of that width, stored by rows.
 *
 * @param width the number of values in each row
 */
record BlockedEll(long blockSize, long width) {
    private static final int UNUSED = -1;

    void requireFits(long rows, long cols) {
        StatusException.require(blockSize > 0 && blockSize <= rows, "the block size is not between 1 and the rows");
        StatusException.require(width >= 0 && width <= cols, "ellCols is not between 0 and the columns");
        StatusException.require(
                rows % blockSize == 0 && cols % blockSize == 0 && width % blockSize == 0,
                "the rows, the columns and ellCols must be multiples of the block size");
    }

    long blocks(long rows) {
        return rows / blockSize * (width / blockSize);
    }

    /** Takes the blocks' indices after their base. A GPU multiplies an unused block as if it were the first. */
    Entries entries(int rows, int cols, int[] indices, int base, Values stored) {
        int[] blocks = Arrays.stream(indices)
                .map(index -> index + base == UNUSED ? 0 : index)
                .toArray();
        return new Entries(
                rows,
                cols,
                IntStream.range(0, stored.size()).map(this::rowAt).toArray(),
                IntStream.range(0, stored.size())
                        .map(place -> columnAt(place, blocks))
                        .toArray(),
                stored);
    }

    /** The values to store for a matrix, in the blocks that the indices have chosen. */
    Values valuesOf(Dense matrix, int[] indices, int base) {
        Entries.within(
                "a block's index",
                Arrays.stream(indices).filter(index -> index + base != UNUSED).toArray(),
                (int) (matrix.cols() / blockSize));
        return matrix.values()
                .at(IntStream.range(0, (int) (matrix.rows() * width))
                        .map(place -> indices[blockAt(place)] + base == UNUSED
                                ? -1
                                : matrix.at(rowAt(place), columnAt(place, indices)))
                        .toArray());
    }

    private int rowAt(int place) {
        return (int) (place / width);
    }

    private int blockAt(int place) {
        return (int) (rowAt(place) / blockSize * (width / blockSize) + place % width / blockSize);
    }

    private int columnAt(int place, int[] indices) {
        return (int) Math.min(indices[blockAt(place)] * blockSize + place % blockSize, Integer.MAX_VALUE);
    }
}

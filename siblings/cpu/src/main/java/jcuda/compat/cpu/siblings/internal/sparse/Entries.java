package jcuda.compat.cpu.siblings.internal.sparse;

import static jcuda.jcusparse.cusparseOperation.CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE;
import static jcuda.jcusparse.cusparseOperation.CUSPARSE_OPERATION_NON_TRANSPOSE;
import static jcuda.jcusparse.cusparseOperation.CUSPARSE_OPERATION_TRANSPOSE;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import jcuda.compat.cpu.internal.dispatch.Status;
import jcuda.compat.cpu.internal.dispatch.StatusException;
import jcuda.compat.cpu.siblings.internal.call.Call;
import jcuda.compat.cpu.siblings.internal.call.Values;

/** A sparse matrix in Java's memory: the row, the column and the value of each entry, counted from 0, in any order. */
final class Entries {
    final int rows;
    final int cols;
    final int[] row;
    final int[] col;
    final Values values;

    Entries(int rows, int cols, int[] row, int[] col, Values values) {
        this.rows = rows;
        this.cols = cols;
        this.row = within("a row index", row, rows);
        this.col = within("a column index", col, cols);
        this.values = values;
    }

    /** The same with values that are all zero. */
    static Entries pattern(int rows, int cols, int[] row, int[] col) {
        return new Entries(rows, cols, row, col, new Values(row.length, false));
    }

    static int[] within(String name, int[] indices, int end) {
        for (int index : indices) {
            if (index < 0 || index >= end) {
                throw Status.INVALID_VALUE.because(name + " is " + index + " after its base, in a dimension of " + end);
            }
        }
        return indices;
    }

    /** Turns offsets into the line of each entry. */
    static int[] linesOf(int[] offsets) {
        StatusException.require(offsets[0] == 0, "the first offset is not the index base");
        for (int line = 1; line < offsets.length; line++) {
            StatusException.require(offsets[line] >= offsets[line - 1], "the offsets decrease");
        }
        int[] lines = new int[Call.size("the last offset", offsets[offsets.length - 1])];
        for (int line = 0; line + 1 < offsets.length; line++) {
            Arrays.fill(lines, offsets[line], offsets[line + 1], line);
        }
        return lines;
    }

    /** The offsets that the entries have once they are sorted by line. */
    static int[] offsetsOf(int[] lines, int count) {
        int[] offsets = new int[count + 1];
        for (int line : lines) {
            offsets[line + 1]++;
        }
        Arrays.parallelPrefix(offsets, Integer::sum);
        return offsets;
    }

    static int[] at(int[] numbers, int[] positions) {
        return Arrays.stream(positions).map(position -> numbers[position]).toArray();
    }

    /** The positions in the order of their keys. Those with the same key keep theirs. */
    static int[] orderBy(int[] keys, int[] positions) {
        return IntStream.range(0, positions.length)
                .mapToLong(i -> (long) keys[positions[i]] << Integer.SIZE | i)
                .sorted()
                .mapToInt(keyed -> positions[(int) keyed])
                .toArray();
    }

    int size() {
        return row.length;
    }

    int[] offsets() {
        return offsetsOf(row, rows);
    }

    /** The positions of the entries by row, and within a row by column. */
    int[] order() {
        return orderBy(row, orderBy(col, IntStream.range(0, size()).toArray()));
    }

    Entries sorted() {
        return select(order());
    }

    Entries select(int[] positions) {
        return new Entries(rows, cols, at(row, positions), at(col, positions), values.at(positions));
    }

    Entries filter(IntPredicate kept) {
        return select(IntStream.range(0, size()).filter(kept).toArray());
    }

    Entries with(Values other) {
        return new Entries(rows, cols, row, col, other);
    }

    Entries transposed() {
        return new Entries(/* rows= */ cols, /* cols= */ rows, /* row= */ col, /* col= */ row, values);
    }

    /** The result of a {@code cusparseOperation} on it. */
    Entries after(int operation) {
        return switch (StatusException.requireWithin(
                "an operation", operation, 0, CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE)) {
            case CUSPARSE_OPERATION_NON_TRANSPOSE -> this;
            case CUSPARSE_OPERATION_TRANSPOSE -> transposed();
            default -> transposed().with(values.conjugate());
        };
    }

    /** The sorted sum, which has an entry wherever one of the two has. */
    Entries plus(Entries other) {
        int[] rowsOfBoth =
                IntStream.concat(Arrays.stream(row), Arrays.stream(other.row)).toArray();
        int[] colsOfBoth =
                IntStream.concat(Arrays.stream(col), Arrays.stream(other.col)).toArray();
        int[] order = pattern(rows, cols, rowsOfBoth, colsOfBoth).order();
        int[] firsts = new int[order.length];
        Values sums = new Values(order.length, values.isComplex());
        Values one = Values.of(1);
        int count = 0;
        for (int position : order) {
            if (count == 0
                    || rowsOfBoth[position] != rowsOfBoth[firsts[count - 1]]
                    || colsOfBoth[position] != colsOfBoth[firsts[count - 1]]) {
                firsts[count++] = position;
            }
            boolean own = position < size();
            sums.addProduct(count - 1, own ? values : other.values, own ? position : position - size(), one, 0);
        }
        int[] places = Arrays.copyOf(firsts, count);
        return new Entries(
                rows,
                cols,
                at(rowsOfBoth, places),
                at(colsOfBoth, places),
                sums.at(IntStream.range(0, count).toArray()));
    }

    /** The sorted product, which has an entry wherever a multiplication goes, even if they cancel. */
    Entries times(Entries other) {
        StatusException.require(cols == other.rows, "the shapes of A and B do not fit");
        Entries left = sorted();
        Entries right = other.sorted();
        int[] leftOffsets = left.offsets();
        int[] rightOffsets = right.offsets();
        int[] offsets = new int[rows + 1];
        IntStream.Builder columns = IntStream.builder();
        int[] lastRow = new int[other.cols];
        Arrays.fill(lastRow, -1);
        for (int i = 0; i < rows; i++) {
            offsets[i + 1] = offsets[i];
            for (int a = leftOffsets[i]; a < leftOffsets[i + 1]; a++) {
                for (int b = rightOffsets[left.col[a]]; b < rightOffsets[left.col[a] + 1]; b++) {
                    if (lastRow[right.col[b]] != i) {
                        lastRow[right.col[b]] = i;
                        columns.add(right.col[b]);
                        offsets[i + 1]++;
                    }
                }
            }
        }
        int[] found = columns.build().toArray();
        Values sums = new Values(found.length, values.isComplex());
        for (int i = 0; i < rows; i++) {
            Arrays.sort(found, offsets[i], offsets[i + 1]);
            for (int a = leftOffsets[i]; a < leftOffsets[i + 1]; a++) {
                for (int b = rightOffsets[left.col[a]]; b < rightOffsets[left.col[a] + 1]; b++) {
                    sums.addProduct(
                            Arrays.binarySearch(found, offsets[i], offsets[i + 1], right.col[b]),
                            left.values,
                            a,
                            right.values,
                            b);
                }
            }
        }
        return new Entries(rows, other.cols, linesOf(offsets), found, sums);
    }
}

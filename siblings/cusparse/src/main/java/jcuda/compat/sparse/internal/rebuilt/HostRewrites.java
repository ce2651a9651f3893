package jcuda.compat.sparse.internal.rebuilt;

import static jcuda.compat.internal.link.Linkers.memory;

import java.util.Arrays;
import jcuda.compat.internal.arguments.ArrayArguments;
import jcuda.compat.internal.arguments.DataTypes;

/**
 * The changes of a matrix for which cuSPARSE has no routine. They pass through the host, and so wait for the stream.
 */
final class HostRewrites {
    private HostRewrites() {}

    static Csr conjugate(Steps steps, Csr matrix) {
        int bytes = DataTypes.sizeOf(matrix.type());
        long values = steps.scratch.download(matrix.values(), (long) matrix.nnz() * bytes);
        for (long entry = 0; entry < matrix.nnz(); entry++) {
            conjugate(values + entry * bytes, bytes);
        }
        return new Csr(
                matrix.type(),
                matrix.rows(),
                matrix.cols(),
                matrix.nnz(),
                matrix.base(),
                matrix.offsets(),
                matrix.indices(),
                steps.scratch.upload(values, (long) matrix.nnz() * bytes));
    }

    static Csr withBase(Steps steps, Csr matrix, int base) {
        if (base == matrix.base()) {
            return matrix;
        }
        return new Csr(
                matrix.type(),
                matrix.rows(),
                matrix.cols(),
                matrix.nnz(),
                base,
                upload(steps, download(steps, matrix.offsets(), matrix.rows() + 1, matrix.base() - base)),
                upload(steps, download(steps, matrix.indices(), matrix.nnz(), matrix.base() - base)),
                matrix.values());
    }

    /** The whole of a symmetric or Hermitian matrix, from one of its triangles. Its indices start at 0. */
    static Csr mirror(Steps steps, Csr triangle, boolean lower, boolean hermitian) {
        Steps.require(triangle.rows() == triangle.cols(), "a symmetric or Hermitian matrix must be square");
        int[] offsets = download(steps, triangle.offsets(), triangle.rows() + 1, triangle.base());
        int[] indices = download(steps, triangle.indices(), triangle.nnz(), triangle.base());
        int[] starts = new int[offsets.length];
        forEachOfWhole(offsets, indices, lower, (row, col, entry, mirrored) -> starts[row + 1]++);
        Arrays.parallelPrefix(starts, Math::addExact);

        int nnz = starts[triangle.rows()];
        int bytes = DataTypes.sizeOf(triangle.type());
        long stored = steps.scratch.download(triangle.values(), (long) triangle.nnz() * bytes);
        long values = steps.frame.allocate((long) nnz * bytes);
        int[] columns = new int[nnz];
        int[] next = starts.clone();
        forEachOfWhole(offsets, indices, lower, (row, col, entry, mirrored) -> {
            long value = values + (long) next[row] * bytes;
            columns[next[row]++] = col;
            for (int word = 0; word < bytes; word += Integer.BYTES) {
                memory().putInt(value + word, memory().getInt(stored + (long) entry * bytes + word));
            }
            if (mirrored && hermitian && DataTypes.isComplex(triangle.type())) {
                conjugate(value, bytes);
            }
        });
        return new Csr(
                triangle.type(),
                triangle.rows(),
                triangle.rows(),
                nnz,
                0,
                upload(steps, starts),
                upload(steps, columns),
                steps.scratch.upload(values, (long) nnz * bytes));
    }

    @FunctionalInterface
    private interface EntryVisitor {
        void visit(int row, int col, int entry, boolean mirrored);
    }

    private static void forEachOfWhole(int[] offsets, int[] indices, boolean lower, EntryVisitor visitor) {
        int rows = offsets.length - 1;
        for (int row = 0; row < rows; row++) {
            Steps.require(offsets[row] >= 0 && offsets[row + 1] <= indices.length, "a row offset is out of range");
            for (int entry = offsets[row]; entry < offsets[row + 1]; entry++) {
                int col = indices[entry];
                Steps.require(col >= 0 && col < rows, "a column index is out of range");
                if (lower ? col <= row : col >= row) {
                    visitor.visit(row, col, entry, false);
                }
                if (lower ? col < row : col > row) {
                    visitor.visit(col, row, entry, true);
                }
            }
        }
    }

    /** The sign of the imaginary part is the number's last bit. */
    private static void conjugate(long number, int bytes) {
        long word = number + bytes - Integer.BYTES;
        memory().putInt(word, memory().getInt(word) ^ Integer.MIN_VALUE);
    }

    private static int[] download(Steps steps, long address, int count, int subtracted) {
        int[] numbers = ArrayArguments.refill(
                steps.scratch.download(address, (long) count * Integer.BYTES), null, new int[count]);
        Arrays.setAll(numbers, i -> numbers[i] - subtracted);
        return numbers;
    }

    private static long upload(Steps steps, int[] numbers) {
        long host = ArrayArguments.in(steps.frame, "cuSPARSE", "indices", numbers, numbers.length);
        return steps.scratch.upload(host, (long) numbers.length * Integer.BYTES);
    }
}

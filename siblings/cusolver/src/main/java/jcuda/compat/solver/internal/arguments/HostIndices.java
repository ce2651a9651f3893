package jcuda.compat.solver.internal.arguments;

import static jcuda.compat.internal.link.Linkers.memory;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import jcuda.compat.internal.arguments.ArrayArguments;
import jcuda.compat.internal.errors.RejectedArgument;
import jcuda.compat.internal.library.Failure;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.solver.internal.backend.CusolverSpBackend;
import jcuda.compat.sparse.internal.backend.CusparseBackend;

/**
 * Checks the indices of a matrix that cuSOLVER walks on the host, where one out of range would crash the JVM. The sizes
 * of the arrays have been checked, and a size that is not positive is left for cuSOLVER to refuse.
 */
public final class HostIndices {
    private HostIndices() {}

    public static void requireCsr(int rows, int cols, int nnz, long description, long offsets, long indices) {
        requireRows("the matrix", rows, cols, nnz, baseOf(description), offsets, offsets + Integer.BYTES, indices);
    }

    /** For a square matrix whose rows have their ends in an array of their own. */
    public static void requireRanges(int rows, int nnz, long description, long starts, long ends, long indices) {
        requireRows("the matrix", rows, rows, nnz, baseOf(description), starts, ends, indices);
    }

    public static void requirePermuted(
            int rows, int cols, int nnz, long description, long offsets, long indices, long p, long q) {
        requireCsr(rows, cols, nnz, description, offsets, indices);
        requirePermutation("p", p, rows);
        requirePermutation("q", q, cols);
    }

    public static void requireFactors(
            int n,
            int nnzA,
            long offsetsA,
            long indicesA,
            int nnzL,
            long offsetsL,
            long indicesL,
            int nnzU,
            long offsetsU,
            long indicesU,
            long p,
            long q) {
        requireRows("A", n, n, nnzA, 0, offsetsA, offsetsA + Integer.BYTES, indicesA);
        requireRows("L", n, n, nnzL, 0, offsetsL, offsetsL + Integer.BYTES, indicesL);
        requireRows("U", n, n, nnzU, 0, offsetsU, offsetsU + Integer.BYTES, indicesU);
        requirePermutation("h_P", p, n);
        requirePermutation("h_Q", q, n);
    }

    /** The size of the workspace that {@code cusolverSpXcsrpermHost} will use. */
    public static long permutationBytes(
            long handle, int rows, int cols, int nnz, long description, long offsets, long indices, long p, long q) {
        requirePermuted(rows, cols, nnz, description, offsets, indices, p, q);
        try (Frame frame = Frame.open()) {
            long size = frame.slot();
            CusolverSpBackend.API
                    .get()
                    .cusolverSpXcsrperm_bufferSizeHost(
                            handle, rows, cols, nnz, description, offsets, indices, p, q, size);
            return memory().getLong(size);
        }
    }

    private static int baseOf(long description) {
        if (description == 0) {
            throw new RejectedArgument(Failure.INVALID_VALUE, "The cusparseMatDescr was never created");
        }
        return CusparseBackend.API.get().cusparseGetMatIndexBase(description);
    }

    private static void requireRows(
            String matrix, int rows, int cols, int nnz, int base, long starts, long ends, long indices) {
        if (rows <= 0 || cols <= 0 || nnz < 0) {
            return;
        }
        int[] first = requireWithin("the row offsets of " + matrix, starts, rows, base, (long) nnz + base);
        int[] last = requireWithin("the row offsets of " + matrix, ends, rows, base, (long) nnz + base);
        int[] columns = read(indices, nnz);
        if (IntStream.range(0, rows)
                        .mapToLong(row -> Math.max(last[row] - first[row], 0))
                        .sum()
                > nnz) {
            throw new RejectedArgument(
                    Failure.INVALID_VALUE, "The rows of " + matrix + " have more than " + nnz + " entries");
        }
        for (int row = 0; row < rows; row++) {
            if (last[row] < first[row]) {
                throw new RejectedArgument(
                        Failure.INVALID_VALUE, "Row " + row + " of " + matrix + " ends before it starts");
            }
            for (int entry = first[row] - base; entry < last[row] - base; entry++) {
                if (columns[entry] < base || columns[entry] - base >= cols) {
                    throw outOfRange("the column indices of " + matrix, entry, columns[entry], base, cols - 1L + base);
                }
            }
        }
    }

    private static void requirePermutation(String name, long address, int count) {
        BitSet seen = new BitSet();
        Arrays.stream(requireWithin(name, address, count, 0, count - 1)).forEach(seen::set);
        if (seen.cardinality() < count) {
            throw new RejectedArgument(
                    Failure.INVALID_VALUE, name + " is no permutation: it lacks " + seen.nextClearBit(0));
        }
    }

    private static int[] requireWithin(String name, long address, int count, int least, long most) {
        int[] numbers = read(address, count);
        for (int i = 0; i < numbers.length; i++) {
            if (numbers[i] < least || numbers[i] > most) {
                throw outOfRange(name, i, numbers[i], least, most);
            }
        }
        return numbers;
    }

    private static int[] read(long address, int count) {
        return count <= 0 ? new int[0] : ArrayArguments.refill(address, null, new int[count]);
    }

    private static RejectedArgument outOfRange(String name, int index, int value, int least, long most) {
        return new RejectedArgument(
                Failure.INVALID_VALUE,
                "Element " + index + " of " + name + " is " + value + ", but must be from " + least + " to " + most);
    }
}

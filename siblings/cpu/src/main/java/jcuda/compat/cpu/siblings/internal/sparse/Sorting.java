package jcuda.compat.cpu.siblings.internal.sparse;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import jcuda.compat.cpu.internal.device.HandleTable;
import jcuda.compat.cpu.internal.dispatch.Implements;
import jcuda.compat.cpu.internal.dispatch.Status;
import jcuda.compat.cpu.internal.dispatch.StatusException;
import jcuda.compat.cpu.internal.memory.Host;
import jcuda.compat.cpu.siblings.internal.call.Call;

/** The routines that sort indices. */
final class Sorting {
    /** The order that {@code csru2csr} last applied with each of its objects. */
    private static final HandleTable<AtomicReference<int[]>> ORDERS =
            new HandleTable<>("csru2csrInfo", Status.INVALID_VALUE);

    private Sorting() {}

    @Implements("cusparseCreateIdentityPermutation")
    static void identity(Call call, int n, long permutation) {
        call.device("p", permutation, n, Integer.BYTES);
        call.putInts("p", permutation, IntStream.range(0, n).toArray());
    }

    @Implements("cusparseXcoosortByRow")
    static void byRow(Call call, int m, int n, int nnz, long rows, long cols, long permutation, long workspace) {
        int[] keys = call.ints("the sorted indices", rows, nnz);
        int[] order = Entries.orderBy(
                keys,
                Entries.orderBy(
                        call.ints("the other indices", cols, nnz),
                        IntStream.range(0, nnz).toArray()));
        reorder(call, order, permutation, rows, cols);
    }

    @Implements("cusparseXcoosortByColumn")
    static void byColumn(Call call, int m, int n, int nnz, long rows, long cols, long permutation, long workspace) {
        byRow(call, /* m= */ n, /* n= */ m, nnz, /* rows= */ cols, /* cols= */ rows, permutation, workspace);
    }

    @Implements("cusparseXcsrsort")
    static void withinRows(
            Call call,
            int m,
            int n,
            int nnz,
            long description,
            long offsets,
            long indices,
            long permutation,
            long workspace) {
        reorder(
                call,
                CsrArrays.pattern(description, offsets, indices)
                        .read(call, m, n)
                        .order(),
                permutation,
                indices);
    }

    @Implements("cusparseXcscsort")
    static void withinColumns(
            Call call,
            int m,
            int n,
            int nnz,
            long description,
            long offsets,
            long indices,
            long permutation,
            long workspace) {
        withinRows(call, /* m= */ n, /* n= */ m, nnz, description, offsets, indices, permutation, workspace);
    }

    @Implements("cusparseCreateCsru2csrInfo")
    static void create(long info) {
        Host.putLong(info, ORDERS.add(new AtomicReference<>(new int[0])));
    }

    @Implements("cusparseDestroyCsru2csrInfo")
    static void destroy(long info) {
        ORDERS.remove(info);
    }

    @Implements("cusparse{S,D,C,Z}csru2csr")
    static void sort(
            Call call,
            int m,
            int n,
            int nnz,
            long description,
            long values,
            long offsets,
            long indices,
            long info,
            long workspace) {
        CsrArrays arrays = CsrArrays.of(call, description, values, offsets, indices);
        Entries matrix = arrays.read(call, m, n);
        ORDERS.get(info).set(matrix.order());
        arrays.write(call, matrix.sorted());
    }

    @Implements("cusparse{S,D,C,Z}csr2csru")
    static void unsort(
            Call call,
            int m,
            int n,
            int nnz,
            long description,
            long values,
            long offsets,
            long indices,
            long info,
            long workspace) {
        CsrArrays arrays = CsrArrays.of(call, description, values, offsets, indices);
        Entries matrix = arrays.read(call, m, n);
        int[] order = Objects.requireNonNull(ORDERS.get(info).get());
        StatusException.require(order.length == matrix.size(), "csru2csr has not sorted this matrix with that object");
        arrays.write(
                call,
                matrix.select(
                        Entries.orderBy(order, IntStream.range(0, order.length).toArray())));
    }

    private static void reorder(Call call, int[] order, long permutation, long... arrays) {
        LongStream.concat(LongStream.of(permutation).filter(address -> address != 0), LongStream.of(arrays))
                .forEach(array -> call.putInts(
                        "the indices",
                        array,
                        Entries.at(call.ints("the indices or the permutation", array, order.length), order)));
    }
}

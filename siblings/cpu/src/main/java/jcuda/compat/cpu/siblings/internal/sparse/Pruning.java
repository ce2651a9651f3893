package jcuda.compat.cpu.siblings.internal.sparse;

import java.util.stream.IntStream;
import jcuda.compat.cpu.internal.dispatch.Implements;
import jcuda.compat.cpu.internal.dispatch.StatusException;
import jcuda.compat.cpu.siblings.internal.call.Call;
import jcuda.compat.cpu.siblings.internal.call.Values;

/** The conversions that leave out small entries. */
final class Pruning {
    private Pruning() {}

    @Implements("cusparse{S,D}nnz_compress")
    static void countAbove(
            Call call, int m, long description, long values, long offsets, long counts, long total, double tolerance) {
        int[] starts = call.indices(
                "the offsets",
                offsets,
                Call.size("m", m) + 1L,
                Integer.BYTES,
                MatrixDescription.baseOfGeneral(description));
        Values stored = call.values("the values", call.element(), values, starts[m]);
        FormatConversions.putCounts(
                call,
                above(new Entries(m, 1, Entries.linesOf(starts), new int[starts[m]], stored), tolerance),
                counts,
                total);
    }

    @Implements("cusparse{C,Z}nnz_compress")
    static void countComplexAbove(
            Call call, int m, long description, long values, long offsets, long counts, long total, long tolerance) {
        countAbove(
                call,
                m,
                description,
                values,
                offsets,
                counts,
                total,
                call.element().read(tolerance, 1).re(0));
    }

    @Implements("cusparse{S,D}csr2csr_compress")
    static void compress(
            Call call,
            int m,
            int n,
            long description,
            long values,
            long indices,
            long offsets,
            int nnz,
            long counts,
            long valuesC,
            long indicesC,
            long offsetsC,
            double tolerance) {
        Entries matrix =
                CsrArrays.of(call, description, values, offsets, indices).read(call, m, n);
        CsrArrays.of(call, description, valuesC, offsetsC, indicesC).write(call, above(matrix, tolerance));
    }

    @Implements("cusparse{C,Z}csr2csr_compress")
    static void compressComplex(
            Call call,
            int m,
            int n,
            long description,
            long values,
            long indices,
            long offsets,
            int nnz,
            long counts,
            long valuesC,
            long indicesC,
            long offsetsC,
            long tolerance) {
        compress(
                call,
                m,
                n,
                description,
                values,
                indices,
                offsets,
                nnz,
                counts,
                valuesC,
                indicesC,
                offsetsC,
                call.element().read(tolerance, 1).re(0));
    }

    @Implements("cusparse{S,D}pruneDense2csrNnz")
    static void countDense(
            Call call,
            int m,
            int n,
            long a,
            int lda,
            long threshold,
            long descrC,
            long offsetsC,
            long count,
            long workspace) {
        CsrArrays.pattern(descrC, offsetsC, 0)
                .writeOffsets(
                        call,
                        above(
                                call,
                                DenseOperand.byColumns(call, m, n, lda, a)
                                        .read(call)
                                        .nonZeros(),
                                threshold),
                        count);
    }

    @Implements("cusparse{S,D}pruneDense2csr")
    static void pruneDense(
            Call call,
            int m,
            int n,
            long a,
            int lda,
            long threshold,
            long descrC,
            long valuesC,
            long offsetsC,
            long indicesC,
            long workspace) {
        CsrArrays.of(call, descrC, valuesC, offsetsC, indicesC)
                .write(
                        call,
                        above(
                                call,
                                DenseOperand.byColumns(call, m, n, lda, a)
                                        .read(call)
                                        .nonZeros(),
                                threshold));
    }

    @Implements("cusparse{S,D}pruneCsr2csrNnz")
    static void countSparse(
            Call call,
            int m,
            int n,
            int nnz,
            long descrA,
            long values,
            long offsets,
            long indices,
            long threshold,
            long descrC,
            long offsetsC,
            long count,
            long workspace) {
        CsrArrays.pattern(descrC, offsetsC, 0)
                .writeOffsets(
                        call,
                        above(
                                call,
                                CsrArrays.of(call, descrA, values, offsets, indices)
                                        .read(call, m, n),
                                threshold),
                        count);
    }

    @Implements("cusparse{S,D}pruneCsr2csr")
    static void pruneSparse(
            Call call,
            int m,
            int n,
            int nnz,
            long descrA,
            long values,
            long offsets,
            long indices,
            long threshold,
            long descrC,
            long valuesC,
            long offsetsC,
            long indicesC,
            long workspace) {
        CsrArrays.of(call, descrC, valuesC, offsetsC, indicesC)
                .write(
                        call,
                        above(
                                call,
                                CsrArrays.of(call, descrA, values, offsets, indices)
                                        .read(call, m, n),
                                threshold));
    }

    @Implements("cusparse{S,D}pruneDense2csrNnzByPercentage")
    static void countLargestOfDense(
            Call call,
            int m,
            int n,
            long a,
            int lda,
            float percentage,
            long descrC,
            long offsetsC,
            long count,
            long info,
            long workspace) {
        CsrArrays.pattern(descrC, offsetsC, 0)
                .writeOffsets(
                        call, largest(DenseOperand.byColumns(call, m, n, lda, a).read(call), percentage), count);
    }

    @Implements("cusparse{S,D}pruneDense2csrByPercentage")
    static void largestOfDense(
            Call call,
            int m,
            int n,
            long a,
            int lda,
            float percentage,
            long descrC,
            long valuesC,
            long offsetsC,
            long indicesC,
            long info,
            long workspace) {
        CsrArrays.of(call, descrC, valuesC, offsetsC, indicesC)
                .write(call, largest(DenseOperand.byColumns(call, m, n, lda, a).read(call), percentage));
    }

    @Implements("cusparse{S,D}pruneCsr2csrNnzByPercentage")
    static void countLargestOfSparse(
            Call call,
            int m,
            int n,
            int nnz,
            long descrA,
            long values,
            long offsets,
            long indices,
            float percentage,
            long descrC,
            long offsetsC,
            long count,
            long info,
            long workspace) {
        Entries matrix = CsrArrays.of(call, descrA, values, offsets, indices).read(call, m, n);
        CsrArrays.pattern(descrC, offsetsC, 0)
                .writeOffsets(call, above(matrix, threshold(matrix.values, percentage)), count);
    }

    @Implements("cusparse{S,D}pruneCsr2csrByPercentage")
    static void largestOfSparse(
            Call call,
            int m,
            int n,
            int nnz,
            long descrA,
            long values,
            long offsets,
            long indices,
            float percentage,
            long descrC,
            long valuesC,
            long offsetsC,
            long indicesC,
            long info,
            long workspace) {
        Entries matrix = CsrArrays.of(call, descrA, values, offsets, indices).read(call, m, n);
        CsrArrays.of(call, descrC, valuesC, offsetsC, indicesC)
                .write(call, above(matrix, threshold(matrix.values, percentage)));
    }

    private static Entries largest(Dense matrix, float percentage) {
        return above(matrix.nonZeros(), threshold(matrix.values(), percentage));
    }

    /** The magnitude that this percentage of the values do not exceed. */
    private static double threshold(Values values, float percentage) {
        StatusException.require(percentage >= 0 && percentage <= 100, "the percentage is not from 0 to 100");
        long rank = Math.max((long) Math.ceil((double) values.size() * (percentage / 100)) - 1, 0);
        return IntStream.range(0, values.size())
                .mapToDouble(values::abs)
                .sorted()
                .skip(rank)
                .findFirst()
                .orElse(0);
    }

    private static Entries above(Call call, Entries matrix, long threshold) {
        return above(
                matrix, call.scalar("the threshold", call.element(), threshold).re(0));
    }

    private static Entries above(Entries matrix, double threshold) {
        StatusException.require(threshold >= 0, "the threshold is negative");
        return matrix.filter(i -> matrix.values.abs(i) > threshold);
    }
}

package jcuda.compat.sparse.internal.rebuilt;

import static jcuda.jcusparse.cusparseAction.CUSPARSE_ACTION_NUMERIC;
import static jcuda.jcusparse.cusparseCsr2CscAlg.CUSPARSE_CSR2CSC_ALG1;
import static jcuda.jcusparse.cusparseIndexType.CUSPARSE_INDEX_32I;
import static jcuda.jcusparse.cusparseOperation.CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE;

import java.util.function.LongBinaryOperator;
import jcuda.compat.internal.arguments.DataTypes;

/** A matrix in the CSR format, in device memory. The same arrays are its transpose in the CSC format. */
record Csr(int type, int rows, int cols, int nnz, int base, long offsets, long indices, long values) {
    Csr {
        Steps.requireSizes(rows, cols, nnz);
    }

    /** The same as an operand of the generic API. */
    Csr read(Steps steps) {
        return withArrays(steps.aligned::read);
    }

    /** The same as a result of it. */
    Csr written(Steps steps) {
        return withArrays(steps.aligned::written);
    }

    Csr withEntries(int count, long newIndices, long newValues) {
        return new Csr(type, rows, cols, count, base, offsets, newIndices, newValues);
    }

    /** Takes a function from the address and the bytes of each array to its new address. */
    private Csr withArrays(LongBinaryOperator moved) {
        return new Csr(
                type,
                rows,
                cols,
                nnz,
                base,
                moved.applyAsLong(offsets, (rows + 1L) * Integer.BYTES),
                moved.applyAsLong(indices, (long) nnz * Integer.BYTES),
                moved.applyAsLong(values, Steps.bytes(type, nnz)));
    }

    long describe(Steps steps) {
        return steps.descriptor(
                made -> steps.api.cusparseCreateCsr(
                        made,
                        rows,
                        cols,
                        nnz,
                        offsets,
                        indices,
                        values,
                        CUSPARSE_INDEX_32I,
                        CUSPARSE_INDEX_32I,
                        base,
                        type),
                steps.api::cusparseDestroySpMat);
    }

    long describeTransposeAsCsc(Steps steps) {
        return steps.descriptor(
                made -> steps.api.cusparseCreateCsc(
                        made,
                        /* rows= */ cols,
                        /* cols= */ rows,
                        nnz,
                        offsets,
                        indices,
                        values,
                        CUSPARSE_INDEX_32I,
                        CUSPARSE_INDEX_32I,
                        base,
                        type),
                steps.api::cusparseDestroySpMat);
    }

    /** Writes the offsets of a matrix without entries, which the generic API may leave alone. */
    void clear(Steps steps) {
        steps.scratch.fill(offsets, rows + 1L, base);
    }

    /** Writes its transpose to the other's arrays. */
    void transposeTo(Steps steps, Csr to, int action) {
        if (nnz == 0) {
            to.clear(steps);
            return;
        }
        long workspace = steps.workspace(size -> steps.api.cusparseCsr2cscEx2_bufferSize(
                steps.handle,
                rows,
                cols,
                nnz,
                values,
                offsets,
                indices,
                to.values,
                to.offsets,
                to.indices,
                type,
                action,
                base,
                CUSPARSE_CSR2CSC_ALG1,
                size));
        Steps.check(steps.api.cusparseCsr2cscEx2(
                steps.handle,
                rows,
                cols,
                nnz,
                values,
                offsets,
                indices,
                to.values,
                to.offsets,
                to.indices,
                type,
                action,
                base,
                CUSPARSE_CSR2CSC_ALG1,
                workspace));
    }

    /** The result of a {@code cusparseOperation} on it. */
    Csr after(Steps steps, int operation) {
        if (!Steps.transposes(operation)) {
            return this;
        }
        Csr transpose = allocate(steps, type, /* rows= */ cols, /* cols= */ rows, nnz, base);
        read(steps).transposeTo(steps, transpose, CUSPARSE_ACTION_NUMERIC);
        return operation == CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE && DataTypes.isComplex(type)
                ? HostRewrites.conjugate(steps, transpose)
                : transpose;
    }

    static Csr allocate(Steps steps, int type, int rows, int cols, int nnz, int base) {
        return new Csr(
                type,
                rows,
                cols,
                nnz,
                base,
                steps.scratch.allocate((rows + 1L) * Integer.BYTES),
                steps.scratch.allocate((long) nnz * Integer.BYTES),
                steps.scratch.allocate(Steps.bytes(type, nnz)));
    }
}

package jcuda.compat.sparse.internal.rebuilt;

import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.cudaDataType.CUDA_R_32F;
import static jcuda.jcusparse.cusparseOperation.CUSPARSE_OPERATION_NON_TRANSPOSE;
import static jcuda.jcusparse.cusparseSpGEMMAlg.CUSPARSE_SPGEMM_ALG3;
import static jcuda.jcusparse.cusparseSpGEMMAlg.CUSPARSE_SPGEMM_DEFAULT;
import static jcuda.jcusparse.cusparseStatus.CUSPARSE_STATUS_ALLOC_FAILED;
import static jcuda.jcusparse.cusparseStatus.CUSPARSE_STATUS_INSUFFICIENT_RESOURCES;

import jcuda.compat.internal.errors.RejectedArgument;
import jcuda.compat.sparse.internal.api.CusparseApi;
import jcuda.compat.sparse.internal.library.CusparseLibrary;

/**
 * The old product of two sparse matrices. Its first call gives only the pattern, but the generic API computes the
 * values along with that. Each call therefore computes the whole product, and nothing has to be kept between them.
 */
public final class SparseProducts {
    private static final int PLAIN = CUSPARSE_OPERATION_NON_TRANSPOSE;

    /** The part of all multiplications that the frugal algorithm holds at a time. */
    private static final float CHUNK = 0.05f;

    private final Steps steps;
    private final Csr result;
    private final long a;
    private final long b;
    private final long one;
    private final long zero;

    private SparseProducts(Steps steps, Csr left, Csr right, Csr result) {
        this.steps = steps;
        this.result = result.written(steps);
        this.a = HostRewrites.withBase(steps, left, result.base()).read(steps).describe(steps);
        this.b = HostRewrites.withBase(steps, right, result.base()).read(steps).describe(steps);
        this.one = steps.one(result.type());
        this.zero = steps.zero(result.type());
    }

    public static int csrgemmNnz(
            long handle,
            int transA,
            int transB,
            int m,
            int n,
            int k,
            long descrA,
            int nnzA,
            long offsetsA,
            long indicesA,
            long descrB,
            int nnzB,
            long offsetsB,
            long indicesB,
            long descrC,
            long offsetsC,
            long nnzC) {
        return Steps.run(handle, steps -> {
            Steps.requireSizes(nnzA, nnzB);
            long values = steps.scratch.filled(Math.max(nnzA, nnzB), Float.floatToRawIntBits(1));
            Csr a = operand(steps, CUDA_R_32F, transA, m, k, descrA, nnzA, values, offsetsA, indicesA);
            Csr b = operand(steps, CUDA_R_32F, transB, k, n, descrB, nnzB, values, offsetsB, indicesB);
            int nnz = multiply(
                    steps, a, b, new Csr(CUDA_R_32F, m, n, 0, steps.baseOfGeneral(descrC), offsetsC, 0, 0), true);
            if (nnzC != 0) {
                steps.putWord(nnzC, nnz);
            }
        });
    }

    public static int csrgemm(
            int type,
            long handle,
            int transA,
            int transB,
            int m,
            int n,
            int k,
            long descrA,
            int nnzA,
            long valuesA,
            long offsetsA,
            long indicesA,
            long descrB,
            int nnzB,
            long valuesB,
            long offsetsB,
            long indicesB,
            long descrC,
            long valuesC,
            long offsetsC,
            long indicesC) {
        return Steps.run(handle, steps -> {
            Csr a = operand(steps, type, transA, m, k, descrA, nnzA, valuesA, offsetsA, indicesA);
            Csr b = operand(steps, type, transB, k, n, descrB, nnzB, valuesB, offsetsB, indicesB);
            multiply(
                    steps,
                    a,
                    b,
                    new Csr(type, m, n, 0, steps.baseOfGeneral(descrC), offsetsC, indicesC, valuesC),
                    false);
        });
    }

    /** It has these rows and columns after its operation. */
    private static Csr operand(
            Steps steps,
            int type,
            int operation,
            int rows,
            int cols,
            long description,
            int nnz,
            long values,
            long offsets,
            long indices) {
        boolean transposed = Steps.transposes(operation);
        int base = steps.baseOfGeneral(description);
        return new Csr(type, transposed ? cols : rows, transposed ? rows : cols, nnz, base, offsets, indices, values)
                .after(steps, operation);
    }

    /** Returns the number of entries. */
    private static int multiply(Steps steps, Csr a, Csr b, Csr result, boolean onlyOffsets) {
        if (a.nnz() == 0 || b.nnz() == 0) {
            result.clear(steps);
            return 0;
        }
        try {
            return attempt(steps, a, b, result, onlyOffsets, CUSPARSE_SPGEMM_DEFAULT);
        } catch (Steps.Failed failed) {
            if (failed.status != CUSPARSE_STATUS_INSUFFICIENT_RESOURCES
                    && failed.status != CUSPARSE_STATUS_ALLOC_FAILED) {
                throw failed;
            }
            // The fast algorithm holds all multiplications at once, which the old function did not.
            return attempt(steps, a, b, result, onlyOffsets, CUSPARSE_SPGEMM_ALG3);
        }
    }

    /** Its buffers are freed before another attempt needs the room. */
    private static int attempt(Steps outer, Csr a, Csr b, Csr result, boolean onlyOffsets, int algorithm) {
        int[] nnz = new int[1];
        try {
            Steps.check(Steps.run(
                    outer.handle,
                    steps -> nnz[0] = new SparseProducts(steps, a, b, result).compute(algorithm, onlyOffsets)));
        } catch (RejectedArgument rejected) {
            Steps.check(rejected.toStatus(CusparseLibrary.INSTANCE));
        }
        return nnz[0];
    }

    private int compute(int algorithm, boolean onlyOffsets) {
        CusparseApi api = steps.api;
        long handle = steps.handle;
        int type = result.type();
        long c = result.describe(steps);
        long state = steps.descriptor(api::cusparseSpGEMM_createDescr, api::cusparseSpGEMM_destroyDescr);
        withBuffer(
                0,
                (size, buffer) -> api.cusparseSpGEMM_workEstimation(
                        handle, PLAIN, PLAIN, one, a, b, zero, c, type, algorithm, state, size, buffer));
        long needed = steps.frame.slot();
        if (algorithm == CUSPARSE_SPGEMM_ALG3) {
            withBuffer(
                    0,
                    (size, buffer) -> api.cusparseSpGEMM_estimateMemory(
                            handle, PLAIN, PLAIN, one, a, b, zero, c, type, algorithm, state, CHUNK, size, buffer,
                            needed));
        }
        withBuffer(
                memory().getLong(needed),
                (size, buffer) -> api.cusparseSpGEMM_compute(
                        handle, PLAIN, PLAIN, one, a, b, zero, c, type, algorithm, state, size, buffer));

        int nnz = steps.entriesOf(c);
        if (nnz == 0) {
            result.clear(steps);
            return 0;
        }
        Csr entries = onlyOffsets
                ? Csr.allocate(steps, type, 0, 0, nnz, 0)
                : result.withEntries(nnz, result.indices(), result.values()).written(steps);
        Steps.check(api.cusparseCsrSetPointers(c, result.offsets(), entries.indices(), entries.values()));
        Steps.check(api.cusparseSpGEMM_copy(handle, PLAIN, PLAIN, one, a, b, zero, c, type, algorithm, state));
        return nnz;
    }

    @FunctionalInterface
    private interface Stage {
        int run(long size, long buffer);
    }

    /** A stage that gets no buffer gives the size that it needs. */
    private void withBuffer(long knownSize, Stage stage) {
        long size = knownSize != 0 ? knownSize : steps.ask(slot -> stage.run(slot, 0));
        Steps.check(stage.run(steps.frame.slot(size), steps.scratch.allocate(Math.max(size, 1))));
    }
}

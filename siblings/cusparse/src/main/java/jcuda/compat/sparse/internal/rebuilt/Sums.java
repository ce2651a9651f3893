package jcuda.compat.sparse.internal.rebuilt;

import static jcuda.cudaDataType.CUDA_C_32F;
import static jcuda.cudaDataType.CUDA_R_32F;
import static jcuda.cudaDataType.CUDA_R_64F;

import jcuda.compat.sparse.internal.api.CusparseApi;

/** The old sum of two sparse matrices. Its successor takes a workspace, and needs one index base for all. */
public final class Sums {
    @FunctionalInterface
    private interface Routine {
        int call(
                long handle,
                int m,
                int n,
                long alpha,
                long descrA,
                int nnzA,
                long valuesA,
                long offsetsA,
                long indicesA,
                long beta,
                long descrB,
                int nnzB,
                long valuesB,
                long offsetsB,
                long indicesB,
                long descrC,
                long valuesC,
                long offsetsC,
                long indicesC,
                long workspaceOrSize);
    }

    private Sums() {}

    public static int csrgeamNnz(
            long handle,
            int m,
            int n,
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
            Csr c = new Csr(CUDA_R_32F, m, n, 0, steps.baseOfGeneral(descrC), offsetsC, 0, 0);
            // The query of the workspace only looks at whether there are values.
            Csr a = operand(steps, c, descrA, nnzA, /* values= */ indicesA, offsetsA, indicesA);
            Csr b = operand(steps, c, descrB, nnzB, /* values= */ indicesB, offsetsB, indicesB);
            long count = nnzC != 0 ? nnzC : steps.zero(CUDA_R_32F);
            if (isEmpty(a, b)) {
                c.clear(steps);
                steps.putWord(count, 0);
            } else {
                long one = steps.one(CUDA_R_32F);
                count(
                        steps,
                        a,
                        b,
                        c,
                        descrC,
                        count,
                        steps.workspace(size ->
                                call(sizeQuery(steps.api, CUDA_R_32F), steps, one, a, one, b, c, descrC, size)));
            }
        });
    }

    public static int csrgeam(
            int type,
            long handle,
            int m,
            int n,
            long alpha,
            long descrA,
            int nnzA,
            long valuesA,
            long offsetsA,
            long indicesA,
            long beta,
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
            Csr c = new Csr(type, m, n, 0, steps.baseOfGeneral(descrC), offsetsC, indicesC, valuesC);
            Csr a = operand(steps, c, descrA, nnzA, valuesA, offsetsA, indicesA);
            Csr b = operand(steps, c, descrB, nnzB, valuesB, offsetsB, indicesB);
            if (!isEmpty(a, b)) {
                long workspace = steps.workspace(
                        size -> call(sizeQuery(steps.api, type), steps, alpha, a, beta, b, c, descrC, size));
                // The successor may leave something in the workspace between its two calls.
                count(steps, a, b, c, descrC, steps.zero(CUDA_R_32F), workspace);
                Steps.check(call(sum(steps.api, type), steps, alpha, a, beta, b, c, descrC, workspace));
            }
        });
    }

    private static Csr operand(
            Steps steps, Csr result, long description, int nnz, long values, long offsets, long indices) {
        int base = steps.baseOfGeneral(description);
        return HostRewrites.withBase(
                steps,
                new Csr(result.type(), result.rows(), result.cols(), nnz, base, offsets, indices, values),
                result.base());
    }

    private static boolean isEmpty(Csr a, Csr b) {
        return a.rows() == 0 || a.cols() == 0 || (a.nnz() == 0 && b.nnz() == 0);
    }

    private static void count(Steps steps, Csr a, Csr b, Csr c, long description, long count, long workspace) {
        Steps.check(steps.api.cusparseXcsrgeam2Nnz(
                steps.handle,
                c.rows(),
                c.cols(),
                description,
                a.nnz(),
                a.offsets(),
                a.indices(),
                description,
                b.nnz(),
                b.offsets(),
                b.indices(),
                description,
                c.offsets(),
                count,
                workspace));
    }

    private static int call(
            Routine routine,
            Steps steps,
            long alpha,
            Csr a,
            long beta,
            Csr b,
            Csr c,
            long description,
            long workspaceOrSize) {
        return routine.call(
                steps.handle,
                c.rows(),
                c.cols(),
                alpha,
                description,
                a.nnz(),
                a.values(),
                a.offsets(),
                a.indices(),
                beta,
                description,
                b.nnz(),
                b.values(),
                b.offsets(),
                b.indices(),
                description,
                c.values(),
                c.offsets(),
                c.indices(),
                workspaceOrSize);
    }

    private static Routine sizeQuery(CusparseApi api, int type) {
        return switch (type) {
            case CUDA_R_32F -> api::cusparseScsrgeam2_bufferSizeExt;
            case CUDA_R_64F -> api::cusparseDcsrgeam2_bufferSizeExt;
            case CUDA_C_32F -> api::cusparseCcsrgeam2_bufferSizeExt;
            default -> api::cusparseZcsrgeam2_bufferSizeExt;
        };
    }

    private static Routine sum(CusparseApi api, int type) {
        return switch (type) {
            case CUDA_R_32F -> api::cusparseScsrgeam2;
            case CUDA_R_64F -> api::cusparseDcsrgeam2;
            case CUDA_C_32F -> api::cusparseCcsrgeam2;
            default -> api::cusparseZcsrgeam2;
        };
    }
}

package jcuda.compat.sparse.internal.rebuilt;

import static jcuda.cudaDataType.CUDA_C_32F;
import static jcuda.cudaDataType.CUDA_R_32F;
import static jcuda.cudaDataType.CUDA_R_64F;

import java.util.function.Function;
import java.util.function.LongToIntFunction;
import jcuda.compat.sparse.internal.api.CusparseApi;

/** The old sum of two sparse matrices. Its successor differs only in taking a workspace. */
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
            Csr c = new Csr(CUDA_R_32F, m, n, 0, baseOfSum(steps, descrA, descrB, descrC), offsetsC, 0, 0);
            long count = nnzC != 0 ? nnzC : steps.zero(CUDA_R_32F);
            if (m == 0 || n == 0 || (nnzA == 0 && nnzB == 0)) {
                c.clear(steps);
                steps.putWord(count, 0);
                return;
            }
            // The query only looks at whether there are values.
            long one = steps.one(CUDA_R_32F);
            long workspace = steps.workspace(size -> steps.api.cusparseScsrgeam2_bufferSizeExt(
                    handle, m, n, one, descrA, nnzA, indicesA, offsetsA, indicesA, one, descrB, nnzB, indicesB,
                    offsetsB, indicesB, descrC, 0, offsetsC, 0, size));
            Steps.check(steps.api.cusparseXcsrgeam2Nnz(
                    handle, m, n, descrA, nnzA, offsetsA, indicesA, descrB, nnzB, offsetsB, indicesB, descrC, offsetsC,
                    count, workspace));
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
            baseOfSum(steps, descrA, descrB, descrC);
            Steps.requireSizes(m, n, nnzA, nnzB);
            if (m == 0 || n == 0 || (nnzA == 0 && nnzB == 0)) {
                return;
            }
            Function<Routine, LongToIntFunction> bound = routine -> last -> routine.call(
                    handle, m, n, alpha, descrA, nnzA, valuesA, offsetsA, indicesA, beta, descrB, nnzB, valuesB,
                    offsetsB, indicesB, descrC, valuesC, offsetsC, indicesC, last);
            long workspace = steps.workspace(bound.apply(sizeQuery(steps.api, type)));
            // The successor may leave something in the workspace between its two calls.
            Steps.check(steps.api.cusparseXcsrgeam2Nnz(
                    handle,
                    m,
                    n,
                    descrA,
                    nnzA,
                    offsetsA,
                    indicesA,
                    descrB,
                    nnzB,
                    offsetsB,
                    indicesB,
                    descrC,
                    offsetsC,
                    steps.zero(CUDA_R_32F),
                    workspace));
            Steps.check(bound.apply(sum(steps.api, type)).applyAsInt(workspace));
        });
    }

    private static int baseOfSum(Steps steps, long descrA, long descrB, long descrC) {
        steps.baseOfGeneral(descrA);
        steps.baseOfGeneral(descrB);
        return steps.baseOfGeneral(descrC);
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

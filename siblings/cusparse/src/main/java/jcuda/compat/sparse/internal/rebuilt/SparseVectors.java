package jcuda.compat.sparse.internal.rebuilt;

import static jcuda.jcusparse.cusparseIndexType.CUSPARSE_INDEX_32I;
import static jcuda.jcusparse.cusparseOperation.CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE;
import static jcuda.jcusparse.cusparseOperation.CUSPARSE_OPERATION_NON_TRANSPOSE;

import java.util.function.Consumer;
import jcuda.compat.internal.arguments.DataTypes;
import jcuda.compat.internal.shape.Shape;

/** The old level 1. It was never told the length of the dense vector, so no step may depend on that. */
public final class SparseVectors {
    /** The most that cuSPARSE takes with either index base. */
    private static final long ANY_LENGTH = Integer.MAX_VALUE - 1;

    private SparseVectors() {}

    /** {@code cusparseAxpby} scales all of its dense vector, so it gets only the elements that change. */
    public static int axpyi(int type, long handle, int nnz, long alpha, long xVal, long xInd, long y, int base) {
        return unlessEmpty(handle, nnz, steps -> {
            long changing = steps.scratch.allocate(Steps.bytes(type, nnz));
            long positions = steps.scratch.allocate((long) nnz * Integer.BYTES);
            long part = sparse(steps, type, nnz, changing, xInd, base);
            long whole = steps.vector(type, ANY_LENGTH, y);
            long added = read(steps, type, nnz, xVal);
            long packed = steps.descriptor(
                    made -> steps.api.cusparseCreateSpVec(
                            made, nnz, nnz, positions, added, CUSPARSE_INDEX_32I, 0, type),
                    steps.api::cusparseDestroySpVec);
            Steps.check(steps.api.cusparseCreateIdentityPermutation(handle, nnz, positions));
            Steps.check(steps.api.cusparseGather(handle, whole, part));
            Steps.check(
                    steps.api.cusparseAxpby(handle, alpha, packed, steps.one(type), steps.vector(type, nnz, changing)));
            Steps.check(steps.api.cusparseScatter(handle, part, whole));
        });
    }

    public static int gthr(int type, long handle, int nnz, long y, long xVal, long xInd, int base) {
        return unlessEmpty(
                handle,
                nnz,
                steps -> Steps.check(steps.api.cusparseGather(
                        handle,
                        steps.vector(type, ANY_LENGTH, y),
                        sparse(steps, type, nnz, updated(steps, type, nnz, xVal), xInd, base))));
    }

    public static int gthrz(int type, long handle, int nnz, long y, long xVal, long xInd, int base) {
        return unlessEmpty(handle, nnz, steps -> {
            long dense = steps.vector(type, ANY_LENGTH, y);
            long zeros = sparse(steps, type, nnz, steps.zeros(type, nnz), xInd, base);
            Steps.check(steps.api.cusparseGather(
                    handle, dense, sparse(steps, type, nnz, updated(steps, type, nnz, xVal), xInd, base)));
            Steps.check(steps.api.cusparseScatter(handle, zeros, dense));
        });
    }

    public static int sctr(int type, long handle, int nnz, long xVal, long xInd, long y, int base) {
        return unlessEmpty(
                handle,
                nnz,
                steps -> Steps.check(steps.api.cusparseScatter(
                        handle,
                        sparse(steps, type, nnz, read(steps, type, nnz, xVal), xInd, base),
                        steps.vector(type, ANY_LENGTH, y))));
    }

    public static int roti(int type, long handle, int nnz, long xVal, long xInd, long y, long c, long s, int base) {
        return unlessEmpty(
                handle,
                nnz,
                steps -> Steps.check(steps.api.cusparseRot(
                        handle,
                        c,
                        s,
                        sparse(steps, type, nnz, updated(steps, type, nnz, xVal), xInd, base),
                        steps.vector(type, ANY_LENGTH, y))));
    }

    public static int doti(int type, long handle, int nnz, long xVal, long xInd, long y, long result, int base) {
        return Steps.run(
                handle, steps -> dot(steps, CUSPARSE_OPERATION_NON_TRANSPOSE, type, nnz, xVal, xInd, y, result, base));
    }

    public static int dotci(int type, long handle, int nnz, long xVal, long xInd, long y, long result, int base) {
        return Steps.run(
                handle,
                steps -> dot(steps, CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE, type, nnz, xVal, xInd, y, result, base));
    }

    private static void dot(
            Steps steps, int operation, int type, int nnz, long xVal, long xInd, long y, long result, int base) {
        Steps.requireSizes(nnz);
        if (nnz == 0) {
            for (int word = 0; word < DataTypes.sizeOf(type); word += Integer.BYTES) {
                steps.putWord(result + word, 0);
            }
            return;
        }
        long x = sparse(steps, type, nnz, read(steps, type, nnz, xVal), xInd, base);
        long dense = steps.vector(type, ANY_LENGTH, y);
        long workspace = steps.workspace(
                size -> steps.api.cusparseSpVV_bufferSize(steps.handle, operation, x, dense, result, type, size));
        Steps.check(steps.api.cusparseSpVV(steps.handle, operation, x, dense, result, type, workspace));
    }

    private static int unlessEmpty(long handle, int nnz, Consumer<Steps> body) {
        return Steps.run(handle, steps -> {
            Steps.requireSizes(nnz);
            if (nnz > 0) {
                body.accept(steps);
            }
        });
    }

    private static long read(Steps steps, int type, int nnz, long values) {
        return steps.aligned.read(values, Steps.bytes(type, nnz));
    }

    private static long updated(Steps steps, int type, int nnz, long values) {
        return steps.aligned.updated(values, Shape.linear(Steps.bytes(type, nnz)));
    }

    private static long sparse(Steps steps, int type, int nnz, long values, long xInd, int base) {
        long indices = steps.aligned.read(xInd, (long) nnz * Integer.BYTES);
        return steps.descriptor(
                made -> steps.api.cusparseCreateSpVec(
                        made, ANY_LENGTH, nnz, indices, values, CUSPARSE_INDEX_32I, base, type),
                steps.api::cusparseDestroySpVec);
    }
}

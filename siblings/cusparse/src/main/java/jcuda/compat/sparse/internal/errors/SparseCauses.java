package jcuda.compat.sparse.internal.errors;

import static jcuda.jcusparse.cusparseStatus.CUSPARSE_STATUS_EXECUTION_FAILED;
import static jcuda.jcusparse.cusparseStatus.CUSPARSE_STATUS_INSUFFICIENT_RESOURCES;
import static jcuda.jcusparse.cusparseStatus.CUSPARSE_STATUS_INTERNAL_ERROR;
import static jcuda.jcusparse.cusparseStatus.CUSPARSE_STATUS_INVALID_VALUE;
import static jcuda.jcusparse.cusparseStatus.CUSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED;
import static jcuda.jcusparse.cusparseStatus.CUSPARSE_STATUS_NOT_INITIALIZED;
import static jcuda.jcusparse.cusparseStatus.CUSPARSE_STATUS_NOT_SUPPORTED;
import static jcuda.jcusparse.cusparseStatus.CUSPARSE_STATUS_ZERO_PIVOT;

/** The likely causes of cuSPARSE's failures. */
public final class SparseCauses {
    private SparseCauses() {}

    /** What a status usually means, or nothing. */
    public static String ofStatus(int status) {
        return switch (status) {
            case CUSPARSE_STATUS_NOT_INITIALIZED ->
                "the handle was not created, or CUDA could not start; 'jcuda-compat doctor' tests that";
            case CUSPARSE_STATUS_INVALID_VALUE ->
                "check the sizes, and that each pointer leads to device memory: a Java array counts as NULL";
            case CUSPARSE_STATUS_NOT_SUPPORTED ->
                "the routine does not have this combination of formats, types, operations and algorithm";
            case CUSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED -> "most routines take only CUSPARSE_MATRIX_TYPE_GENERAL";
            case CUSPARSE_STATUS_ZERO_PIVOT ->
                "the matrix has a zero on its diagonal, at the position that was given back";
            case CUSPARSE_STATUS_INSUFFICIENT_RESOURCES ->
                "a buffer is too small, or the product needs another algorithm";
            case CUSPARSE_STATUS_EXECUTION_FAILED, CUSPARSE_STATUS_INTERNAL_ERROR ->
                "a kernel has faulted, perhaps long before this call: an index out of range or a wrong base does that";
            default -> "";
        };
    }
}

package jcuda.compat.solver.internal.errors;

import static jcuda.jcusolver.cusolverStatus.CUSOLVER_STATUS_EXECUTION_FAILED;
import static jcuda.jcusolver.cusolverStatus.CUSOLVER_STATUS_INTERNAL_ERROR;
import static jcuda.jcusolver.cusolverStatus.CUSOLVER_STATUS_INVALID_VALUE;
import static jcuda.jcusolver.cusolverStatus.CUSOLVER_STATUS_INVALID_WORKSPACE;
import static jcuda.jcusolver.cusolverStatus.CUSOLVER_STATUS_MATRIX_TYPE_NOT_SUPPORTED;
import static jcuda.jcusolver.cusolverStatus.CUSOLVER_STATUS_NOT_INITIALIZED;
import static jcuda.jcusolver.cusolverStatus.CUSOLVER_STATUS_ZERO_PIVOT;

/** The likely causes of cuSOLVER's failures. */
public final class SolverCauses {
    private SolverCauses() {}

    /** What a status usually means, or nothing. */
    public static String ofStatus(int status) {
        return switch (status) {
            case CUSOLVER_STATUS_NOT_INITIALIZED ->
                "the handle was not created, or CUDA could not start; 'jcuda-compat doctor' tests that";
            case CUSOLVER_STATUS_INVALID_VALUE, CUSOLVER_STATUS_INVALID_WORKSPACE ->
                "check the sizes, the leading dimensions, "
                        + "and that the workspace is what this routine's _bufferSize asks for";
            case CUSOLVER_STATUS_MATRIX_TYPE_NOT_SUPPORTED ->
                "the sparse solvers take only CUSPARSE_MATRIX_TYPE_GENERAL";
            case CUSOLVER_STATUS_ZERO_PIVOT -> "the matrix is singular, or needs other pivots";
            case CUSOLVER_STATUS_EXECUTION_FAILED, CUSOLVER_STATUS_INTERNAL_ERROR ->
                "a kernel has faulted, perhaps long before this call: a workspace that is too small does that";
            default -> "";
        };
    }
}

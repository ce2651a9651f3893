package jcuda.compat.blas.internal.errors;

import jcuda.jcublas.cublasStatus;

/** The likely causes of cuBLAS's failures. */
public final class BlasCauses {
    private BlasCauses() {}

    /** What a status usually means, or nothing. */
    public static String ofStatus(int status) {
        return switch (status) {
            case cublasStatus.CUBLAS_STATUS_NOT_INITIALIZED ->
                "the handle was not created, or CUDA could not start; 'jcuda-compat doctor' tests that";
            case cublasStatus.CUBLAS_STATUS_INVALID_VALUE ->
                "check the sizes and the leading dimensions, which count rows because matrices are column-major";
            case cublasStatus.CUBLAS_STATUS_MAPPING_ERROR ->
                "the transfer runs past its allocation or has its ends swapped, or a kernel has faulted";
            case cublasStatus.CUBLAS_STATUS_EXECUTION_FAILED ->
                "a kernel has faulted, perhaps long before this call; -Djcuda.debug=true names one of your own";
            default -> "";
        };
    }
}

package jcuda.jcublas;

import static jcuda.compat.internal.link.Linkers.memory;

import java.util.function.IntUnaryOperator;
import jcuda.Pointer;
import jcuda.compat.blas.internal.backend.CublasBackend;
import jcuda.compat.internal.arguments.ArrayArguments;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.pointer.PointerArguments;
import jcuda.cudaDataType;

/**
 * The hand-written bodies of the functions that take a {@link cudaDataType} where cuBLAS now wants a
 * {@link cublasComputeType}. NVIDIA has them only as inline C++, so there is no symbol to call.
 */
final class ComputeTypeBodies {
    private static final int MATH_MODE_WITHOUT_FLAGS = 0xF;

    private ComputeTypeBodies() {}

    static int cublasMigrateComputeType_new(cublasHandle handle, int dataType, int[] computeType) {
        ArrayArguments.requireLength("cublasMigrateComputeType_new", "computeType", computeType.length, 1);
        return withComputeType(handle, dataType, migrated -> {
            computeType[0] = migrated;
            return cublasStatus.CUBLAS_STATUS_SUCCESS;
        });
    }

    static int cublasGemmEx(
            cublasHandle handle,
            int transa,
            int transb,
            int m,
            int n,
            int k,
            Pointer alpha,
            Pointer a,
            int aType,
            int lda,
            Pointer b,
            int bType,
            int ldb,
            Pointer beta,
            Pointer c,
            int cType,
            int ldc,
            int dataType,
            int algo) {
        return withComputeType(
                handle,
                dataType,
                computeType -> JCublas2.cublasGemmEx_new(
                        handle,
                        transa,
                        transb,
                        m,
                        n,
                        k,
                        alpha,
                        a,
                        aType,
                        lda,
                        b,
                        bType,
                        ldb,
                        beta,
                        c,
                        cType,
                        ldc,
                        computeType,
                        algo));
    }

    static int cublasGemmBatchedEx(
            cublasHandle handle,
            int transa,
            int transb,
            int m,
            int n,
            int k,
            Pointer alpha,
            Pointer a,
            int aType,
            int lda,
            Pointer b,
            int bType,
            int ldb,
            Pointer beta,
            Pointer c,
            int cType,
            int ldc,
            int batchCount,
            int dataType,
            int algo) {
        return withComputeType(
                handle,
                dataType,
                computeType -> JCublas2.cublasGemmBatchedEx_new(
                        handle,
                        transa,
                        transb,
                        m,
                        n,
                        k,
                        alpha,
                        a,
                        aType,
                        lda,
                        b,
                        bType,
                        ldb,
                        beta,
                        c,
                        cType,
                        ldc,
                        batchCount,
                        computeType,
                        algo));
    }

    static int cublasGemmStridedBatchedEx(
            cublasHandle handle,
            int transa,
            int transb,
            int m,
            int n,
            int k,
            Pointer alpha,
            Pointer a,
            int aType,
            int lda,
            long strideA,
            Pointer b,
            int bType,
            int ldb,
            long strideB,
            Pointer beta,
            Pointer c,
            int cType,
            int ldc,
            long strideC,
            int batchCount,
            int dataType,
            int algo) {
        return withComputeType(
                handle,
                dataType,
                computeType -> JCublas2.cublasGemmStridedBatchedEx_new(
                        handle,
                        transa,
                        transb,
                        m,
                        n,
                        k,
                        alpha,
                        a,
                        aType,
                        lda,
                        strideA,
                        b,
                        bType,
                        ldb,
                        strideB,
                        beta,
                        c,
                        cType,
                        ldc,
                        strideC,
                        batchCount,
                        computeType,
                        algo));
    }

    /** Returns the action's status, or why there is no compute type to give it. */
    private static int withComputeType(cublasHandle handle, int dataType, IntUnaryOperator action) {
        boolean pedantic;
        try (Frame frame = Frame.open()) {
            long mathMode = frame.slot();
            int status = CublasBackend.API.get().cublasGetMathMode(PointerArguments.handle(handle), mathMode);
            if (status != cublasStatus.CUBLAS_STATUS_SUCCESS) {
                return status;
            }
            pedantic = (memory().getInt(mathMode) & MATH_MODE_WITHOUT_FLAGS) == cublasMath.CUBLAS_PEDANTIC_MATH;
        }
        // Each pedantic compute type directly follows its ordinary one.
        int step = pedantic ? 1 : 0;
        return switch (dataType) {
            case cudaDataType.CUDA_R_16F -> action.applyAsInt(cublasComputeType.CUBLAS_COMPUTE_16F + step);
            case cudaDataType.CUDA_R_32F, cudaDataType.CUDA_C_32F ->
                action.applyAsInt(cublasComputeType.CUBLAS_COMPUTE_32F + step);
            case cudaDataType.CUDA_R_64F, cudaDataType.CUDA_C_64F ->
                action.applyAsInt(cublasComputeType.CUBLAS_COMPUTE_64F + step);
            case cudaDataType.CUDA_R_32I -> action.applyAsInt(cublasComputeType.CUBLAS_COMPUTE_32I + step);
            default -> cublasStatus.CUBLAS_STATUS_NOT_SUPPORTED;
        };
    }
}

package jcuda.compat.cpu.internal.blas;

import static jcuda.cudaDataType.CUDA_C_32F;
import static jcuda.cudaDataType.CUDA_C_64F;
import static jcuda.cudaDataType.CUDA_R_32F;
import static jcuda.cudaDataType.CUDA_R_64F;
import static jcuda.jcublas.cublasComputeType.CUBLAS_COMPUTE_32F;
import static jcuda.jcublas.cublasComputeType.CUBLAS_COMPUTE_32F_FAST_16BF;
import static jcuda.jcublas.cublasComputeType.CUBLAS_COMPUTE_32F_FAST_16F;
import static jcuda.jcublas.cublasComputeType.CUBLAS_COMPUTE_32F_FAST_TF32;
import static jcuda.jcublas.cublasComputeType.CUBLAS_COMPUTE_32F_PEDANTIC;
import static jcuda.jcublas.cublasComputeType.CUBLAS_COMPUTE_64F;
import static jcuda.jcublas.cublasComputeType.CUBLAS_COMPUTE_64F_PEDANTIC;

import jcuda.compat.cpu.internal.dispatch.Implements;
import jcuda.compat.cpu.internal.dispatch.Status;

/** The routines of level 3 that take their types as arguments. There is one algorithm, so any may be asked for. */
final class Level3Ex {
    private Level3Ex() {}

    @Implements("cublas{Sgemm,Cgemm,Cgemm3m}Ex")
    static void gemm(
            Routine call,
            int transa,
            int transb,
            long m,
            long n,
            long k,
            long alpha,
            long a,
            int aType,
            long lda,
            long b,
            int bType,
            long ldb,
            long beta,
            long c,
            int cType,
            long ldc) {
        ElementType.ofTypes(call.precision().dataType(), aType, bType, cType);
        Level3.gemm(call, transa, transb, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc);
    }

    @Implements("cublasC{syrk,syrk3m,herk,herk3m}Ex")
    static void syrk(
            Routine call,
            int uplo,
            int trans,
            long n,
            long k,
            long alpha,
            long a,
            int aType,
            long lda,
            long beta,
            long c,
            int cType,
            long ldc) {
        ElementType.ofTypes(call.precision().dataType(), aType, cType);
        call.as(call.name().substring(0, "csyrk".length()));
        RankUpdates.syrk(call, uplo, trans, n, k, alpha, a, lda, beta, c, ldc);
    }

    @Implements("cublasGemmEx")
    static void anyGemm(
            Routine call,
            int transa,
            int transb,
            long m,
            long n,
            long k,
            long alpha,
            long a,
            int aType,
            long lda,
            long b,
            int bType,
            long ldb,
            long beta,
            long c,
            int cType,
            long ldc,
            int computeType,
            int algorithm) {
        becomeGemm(call, computeType, aType, bType, cType);
        Level3.gemm(call, transa, transb, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc);
    }

    @Implements("cublasGemmBatchedEx")
    static void anyBatch(
            Routine call,
            int transa,
            int transb,
            long m,
            long n,
            long k,
            long alpha,
            long a,
            int aType,
            long lda,
            long b,
            int bType,
            long ldb,
            long beta,
            long c,
            int cType,
            long ldc,
            long count,
            int computeType,
            int algorithm) {
        becomeGemm(call, computeType, aType, bType, cType);
        Batches.gemm(call, transa, transb, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc, count);
    }

    @Implements("cublasGemmStridedBatchedEx")
    static void anyStridedBatch(
            Routine call,
            int transa,
            int transb,
            long m,
            long n,
            long k,
            long alpha,
            long a,
            int aType,
            long lda,
            long strideA,
            long b,
            int bType,
            long ldb,
            long strideB,
            long beta,
            long c,
            int cType,
            long ldc,
            long strideC,
            long count,
            int computeType,
            int algorithm) {
        becomeGemm(call, computeType, aType, bType, cType);
        Batches.gemmStrided(
                call, transa, transb, m, n, k, alpha, a, lda, strideA, b, ldb, strideB, beta, c, ldc, strideC, count);
    }

    /** The fast compute types allow less precision, and do not demand it. cuBLAS also takes a data type. */
    private static void becomeGemm(Routine call, int computeType, int... types) {
        ElementType precision = ElementType.ofTypes(types);
        boolean fits = switch (computeType) {
            case CUBLAS_COMPUTE_32F,
                    CUBLAS_COMPUTE_32F_PEDANTIC,
                    CUBLAS_COMPUTE_32F_FAST_16F,
                    CUBLAS_COMPUTE_32F_FAST_16BF,
                    CUBLAS_COMPUTE_32F_FAST_TF32,
                    CUDA_R_32F,
                    CUDA_C_32F -> precision.real() == ElementType.S;
            case CUBLAS_COMPUTE_64F, CUBLAS_COMPUTE_64F_PEDANTIC, CUDA_R_64F, CUDA_C_64F ->
                precision.real() == ElementType.D;
            default -> false;
        };
        if (!fits) {
            throw Status.NOT_SUPPORTED.because("the compute type " + computeType + " does not suit the matrices' type");
        }
        call.as(precision, "gemm");
    }
}

package jcuda.compat.blas.internal.arguments;

import jcuda.compat.internal.copy.Geometry;
import jcuda.compat.internal.shape.Shape;
import jcuda.cudaDataType;
import jcuda.jcublas.cublasComputeType;
import jcuda.runtime.cudaMemcpyKind;

/** The sizes and geometries that the expressions in the cuBLAS table compute. */
public final class Extents {
    public static final int UPLOAD = cudaMemcpyKind.cudaMemcpyHostToDevice;
    public static final int DOWNLOAD = cudaMemcpyKind.cudaMemcpyDeviceToHost;

    private static final int UNKNOWN = -1;

    private Extents() {}

    public static Geometry vector(int kind, long n, long elemSize, long sourceStride, long targetStride) {
        return matrix(kind, 1, n, elemSize, sourceStride, targetStride);
    }

    public static Geometry matrix(int kind, long rows, long cols, long elemSize, long sourceLd, long targetLd) {
        // An empty geometry passes no Java memory, and leaves it to cuBLAS to refuse such arguments.
        if (rows < 0 || cols < 0 || elemSize <= 0 || sourceLd <= 0 || targetLd <= 0) {
            return Geometry.linear(kind, 0);
        }
        return Geometry.pitched(
                kind,
                Shape.times(rows, elemSize),
                cols,
                Shape.times(targetLd, elemSize),
                Shape.times(sourceLd, elemSize));
    }

    /** The bytes of one element of a {@link cudaDataType}, or a negative number if that is not known. */
    public static int sizeOf(int dataType) {
        return sizeOfRealPart(dataType) * (isComplex(dataType) ? 2 : 1);
    }

    public static int sizeOfRealPart(int dataType) {
        return switch (dataType) {
            case cudaDataType.CUDA_R_8I, cudaDataType.CUDA_C_8I, cudaDataType.CUDA_R_8U, cudaDataType.CUDA_C_8U -> 1;
            case cudaDataType.CUDA_R_16F, cudaDataType.CUDA_C_16F, cudaDataType.CUDA_R_16BF, cudaDataType.CUDA_C_16BF ->
                2;
            case cudaDataType.CUDA_R_32F, cudaDataType.CUDA_C_32F, cudaDataType.CUDA_R_32I, cudaDataType.CUDA_C_32I ->
                4;
            case cudaDataType.CUDA_R_64F, cudaDataType.CUDA_C_64F -> 8;
            default -> UNKNOWN;
        };
    }

    /** The bytes of a matrix product's alpha and beta: of the compute type's precision, and complex if C is. */
    public static int sizeOfScale(int computeType, int resultType) {
        int realBytes = switch (computeType) {
            case cublasComputeType.CUBLAS_COMPUTE_16F, cublasComputeType.CUBLAS_COMPUTE_16F_PEDANTIC -> 2;
            case cublasComputeType.CUBLAS_COMPUTE_32F,
                    cublasComputeType.CUBLAS_COMPUTE_32F_PEDANTIC,
                    cublasComputeType.CUBLAS_COMPUTE_32F_FAST_16F,
                    cublasComputeType.CUBLAS_COMPUTE_32F_FAST_16BF,
                    cublasComputeType.CUBLAS_COMPUTE_32F_FAST_TF32,
                    cublasComputeType.CUBLAS_COMPUTE_32I,
                    cublasComputeType.CUBLAS_COMPUTE_32I_PEDANTIC -> 4;
            case cublasComputeType.CUBLAS_COMPUTE_64F, cublasComputeType.CUBLAS_COMPUTE_64F_PEDANTIC -> 8;
            default -> UNKNOWN;
        };
        return realBytes * (isComplex(resultType) ? 2 : 1);
    }

    private static boolean isComplex(int dataType) {
        return switch (dataType) {
            case cudaDataType.CUDA_C_8I,
                    cudaDataType.CUDA_C_8U,
                    cudaDataType.CUDA_C_16F,
                    cudaDataType.CUDA_C_16BF,
                    cudaDataType.CUDA_C_32F,
                    cudaDataType.CUDA_C_32I,
                    cudaDataType.CUDA_C_64F -> true;
            default -> false;
        };
    }
}

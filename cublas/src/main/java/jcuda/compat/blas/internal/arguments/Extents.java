package jcuda.compat.blas.internal.arguments;

import jcuda.compat.internal.arguments.DataTypes;
import jcuda.compat.internal.copy.Geometry;
import jcuda.compat.internal.shape.Shape;
import jcuda.jcublas.cublasComputeType;
import jcuda.runtime.cudaMemcpyKind;

/** The sizes and geometries that the expressions in the cuBLAS table compute. */
public final class Extents {
    public static final int UPLOAD = cudaMemcpyKind.cudaMemcpyHostToDevice;
    public static final int DOWNLOAD = cudaMemcpyKind.cudaMemcpyDeviceToHost;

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
            default -> DataTypes.UNKNOWN;
        };
        return realBytes * (DataTypes.isComplex(resultType) ? 2 : 1);
    }
}

package jcuda.compat.internal.arguments;

import jcuda.cudaDataType;

/** The sizes of the types that a {@link cudaDataType} names. */
public final class DataTypes {
    public static final int UNKNOWN = -1;

    private DataTypes() {}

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

    public static boolean isComplex(int dataType) {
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

package jcuda.compat.fft.internal.errors;

import static jcuda.jcufft.cufftResult.CUFFT_ALLOC_FAILED;
import static jcuda.jcufft.cufftResult.CUFFT_EXEC_FAILED;
import static jcuda.jcufft.cufftResult.CUFFT_INTERNAL_ERROR;
import static jcuda.jcufft.cufftResult.CUFFT_INVALID_PLAN;
import static jcuda.jcufft.cufftResult.CUFFT_INVALID_SIZE;
import static jcuda.jcufft.cufftResult.CUFFT_INVALID_VALUE;
import static jcuda.jcufft.cufftResult.CUFFT_NO_WORKSPACE;
import static jcuda.jcufft.cufftResult.CUFFT_SETUP_FAILED;

/** The likely causes of cuFFT's failures. */
public final class FourierCauses {
    // CUDA 13 added these.
    private static final int CUFFT_MISSING_DEPENDENCY = 0x11;
    private static final int CUFFT_NVRTC_FAILURE = 0x12;
    private static final int CUFFT_NVJITLINK_FAILURE = 0x13;

    private FourierCauses() {}

    /** What a status usually means, or nothing. */
    public static String ofStatus(int status) {
        return switch (status) {
            case CUFFT_INVALID_PLAN -> "the plan was not made, or has been destroyed";
            case CUFFT_ALLOC_FAILED -> "the device has too little memory left for the plan's work area";
            case CUFFT_INVALID_VALUE ->
                "check the pointers, which must be aligned to a complex number, and the strides";
            case CUFFT_INVALID_SIZE -> "the sizes and the batch must be positive, and the rank from 1 to 3";
            case CUFFT_NO_WORKSPACE -> "a plan without automatic allocation needs cufftSetWorkArea";
            case CUFFT_INTERNAL_ERROR, CUFFT_SETUP_FAILED ->
                "CUDA could not start, which 'jcuda-compat doctor' tests, or a kernel has faulted";
            case CUFFT_EXEC_FAILED -> "the plan is of another type or context, or a kernel has faulted";
            case CUFFT_MISSING_DEPENDENCY, CUFFT_NVRTC_FAILURE, CUFFT_NVJITLINK_FAILURE ->
                "cuFFT compiles some plans, for which it needs NVRTC and nvJitLink of its own CUDA version";
            default -> "";
        };
    }
}

package jcuda.compat.rand.internal.errors;

import static jcuda.jcurand.curandStatus.CURAND_STATUS_INITIALIZATION_FAILED;
import static jcuda.jcurand.curandStatus.CURAND_STATUS_LAUNCH_FAILURE;
import static jcuda.jcurand.curandStatus.CURAND_STATUS_LENGTH_NOT_MULTIPLE;
import static jcuda.jcurand.curandStatus.CURAND_STATUS_NOT_INITIALIZED;
import static jcuda.jcurand.curandStatus.CURAND_STATUS_OUT_OF_RANGE;
import static jcuda.jcurand.curandStatus.CURAND_STATUS_PREEXISTING_FAILURE;
import static jcuda.jcurand.curandStatus.CURAND_STATUS_TYPE_ERROR;

/** The likely causes of cuRAND's failures. */
public final class RandomCauses {
    private RandomCauses() {}

    /** What a status usually means, or nothing. */
    public static String ofStatus(int status) {
        return switch (status) {
            case CURAND_STATUS_NOT_INITIALIZED -> "the generator was not created";
            case CURAND_STATUS_TYPE_ERROR ->
                "this kind of generator does not have that: seeds are for pseudo-random ones, dimensions for"
                        + " quasi-random ones, and longs for those of 64 bits";
            case CURAND_STATUS_LENGTH_NOT_MULTIPLE ->
                "normal numbers come in pairs, and quasi-random ones in multiples of the dimensions";
            case CURAND_STATUS_OUT_OF_RANGE -> "check lambda, the ordering or the number of dimensions";
            case CURAND_STATUS_INITIALIZATION_FAILED -> "CUDA could not start; 'jcuda-compat doctor' tests that";
            case CURAND_STATUS_LAUNCH_FAILURE, CURAND_STATUS_PREEXISTING_FAILURE ->
                "a kernel has faulted, perhaps long before this call; -Djcuda.debug=true names one of your own";
            default -> "";
        };
    }
}

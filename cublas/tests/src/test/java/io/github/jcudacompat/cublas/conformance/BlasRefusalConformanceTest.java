package io.github.jcudacompat.cublas.conformance;

import static jcuda.jcublas.JCublas2.cublasGetVector;
import static jcuda.jcublas.JCublas2.cublasSaxpy;
import static jcuda.jcublas.JCublas2.cublasSetMatrix;
import static jcuda.jcublas.JCublas2.cublasSetPointerMode;
import static jcuda.jcublas.JCublas2.cublasSetVector;
import static jcuda.jcublas.JCublas2.cublasSgeam;
import static jcuda.jcublas.JCublas2.cublasSgemm;
import static jcuda.jcublas.JCublas2.cublasSgemv;
import static jcuda.jcublas.JCublas2.cublasSger;
import static jcuda.jcublas.JCublas2.cublasSmatinvBatched;
import static jcuda.jcublas.JCublas2.cublasSscal;
import static jcuda.jcublas.JCublas2.cublasStbmv;
import static jcuda.jcublas.cublasOperation.CUBLAS_OP_N;
import static jcuda.jcublas.cublasOperation.CUBLAS_OP_T;
import static jcuda.jcublas.cublasStatus.CUBLAS_STATUS_INVALID_VALUE;
import static jcuda.jcublas.cublasStatus.CUBLAS_STATUS_MAPPING_ERROR;
import static jcuda.jcublas.cublasStatus.CUBLAS_STATUS_NOT_INITIALIZED;
import static jcuda.jcublas.cublasStatus.CUBLAS_STATUS_SUCCESS;

import io.github.jcudacompat.kit.conformance.Conformance;
import io.github.jcudacompat.kit.conformance.ExpectingStatuses;
import jcuda.Pointer;
import jcuda.jcublas.JCublas2;
import jcuda.jcublas.cublasHandle;
import org.junit.jupiter.api.Test;

/** cuBLAS's checks of its arguments. */
@Conformance
class BlasRefusalConformanceTest extends ExpectingStatuses {
    @Test
    void transfers() {
        expect(CUBLAS_STATUS_MAPPING_ERROR, cublasSetVector(BYTES, 4, pageable, 1, first, 1));
        expect(CUBLAS_STATUS_MAPPING_ERROR, cublasGetVector(2, 4, pageable, 1, pageable.withByteOffset(64), 1));
        expect(CUBLAS_STATUS_MAPPING_ERROR, cublasSetVector(-1, 4, pageable, 1, first, 1));
        expect(CUBLAS_STATUS_INVALID_VALUE, cublasSetVector(0, 0, pageable, 0, first, 0));
        expect(CUBLAS_STATUS_MAPPING_ERROR, cublasSetMatrix(4, 2, 4, pageable, 2, first, 4));
        expect(CUBLAS_STATUS_MAPPING_ERROR, cublasSetMatrix(4, 1, 4, pageable, 2, first, 4));
        expect(CUBLAS_STATUS_INVALID_VALUE, cublasSetMatrix(0, 2, 4, pageable, 0, first, 4));
        expect(CUBLAS_STATUS_INVALID_VALUE, cublasSetMatrix(0, -2, 4, pageable, 1, first, 4));
    }

    @Test
    void routines() {
        cublasHandle handle = owned(new cublasHandle(), JCublas2::cublasCreate, JCublas2::cublasDestroy);
        Pointer one = Pointer.to(new float[] {1});
        int invalid = CUBLAS_STATUS_INVALID_VALUE;
        expect(CUBLAS_STATUS_NOT_INITIALIZED, cublasSscal(new cublasHandle(), 1, one, first, 1));
        expect(invalid, cublasSetPointerMode(handle, 2));
        expect(CUBLAS_STATUS_SUCCESS, cublasSaxpy(handle, -1, one, blank, 1, blank, 1));
        expect(CUBLAS_STATUS_SUCCESS, cublasSscal(handle, 2, one, blank, -1));
        expect(invalid, cublasSgemv(handle, CUBLAS_OP_N, 3, 2, one, first, 2, first, 1, one, second, 1));
        expect(invalid, cublasSger(handle, 2, 2, one, first, 0, first, 1, second, 2));
        expect(invalid, cublasStbmv(handle, 0, 0, 0, 4, 2, first, 2, second, 1));
        expect(invalid, cublasSgemm(handle, 3, 0, 2, 2, 2, one, first, 2, first, 2, one, second, 2));
        expect(invalid, cublasSgemm(handle, 0, 0, -1, 2, 2, one, first, 2, first, 2, one, second, 2));
        expect(invalid, cublasSgemm(handle, 0, CUBLAS_OP_T, 2, 3, 2, one, first, 2, first, 2, one, second, 2));
        expect(CUBLAS_STATUS_SUCCESS, cublasSgemm(handle, 0, 0, 0, 2, 2, one, blank, 1, blank, 2, one, blank, 1));
        expect(invalid, cublasSgemm(handle, 0, 0, 0, 2, 2, one, blank, 0, blank, 2, one, blank, 1));
        expect(invalid, cublasSgeam(handle, CUBLAS_OP_T, 0, 2, 2, one, first, 2, one, second, 2, first, 2));
        expect(invalid, cublasSmatinvBatched(handle, 33, first, 33, first, 33, second, 1));
    }
}

package io.github.jcudacompat.consumers;

import static jcuda.cudaDataType.CUDA_R_32F;
import static jcuda.jcusparse.cusparseIndexBase.CUSPARSE_INDEX_BASE_ZERO;
import static jcuda.jcusparse.cusparseIndexType.CUSPARSE_INDEX_32I;
import static jcuda.jcusparse.cusparseOperation.CUSPARSE_OPERATION_NON_TRANSPOSE;
import static jcuda.jcusparse.cusparseSpMVAlg.CUSPARSE_SPMV_ALG_DEFAULT;
import static jcuda.runtime.JCuda.cudaFreeHost;
import static jcuda.runtime.JCuda.cudaMallocHost;
import static jcuda.runtime.JCuda.cudaMemcpy;
import static jcuda.runtime.JCuda.cudaStreamCreate;
import static jcuda.runtime.JCuda.cudaStreamDestroy;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToHost;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jcudacompat.kit.conformance.Conformance;
import io.github.jcudacompat.kit.conformance.DeviceMemory;
import jcuda.Pointer;
import jcuda.jcusparse.JCusparse;
import jcuda.jcusparse.cusparseDnVecDescr;
import jcuda.jcusparse.cusparseHandle;
import jcuda.jcusparse.cusparseSpMatDescr;
import jcuda.runtime.cudaStream_t;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** jcusparse 12.6.0 with its own native library, which reads and writes the private fields of our classes. */
@Conformance
class JcusparseTest {
    private final cusparseHandle handle = new cusparseHandle();
    private final cudaStream_t stream = new cudaStream_t();

    @BeforeEach
    void createHandle() {
        JCusparse.setExceptionsEnabled(true);
        JCusparse.cusparseCreate(handle);
        cudaStreamCreate(stream);
        JCusparse.cusparseSetStream(handle, stream);
    }

    @AfterEach
    void destroyHandle() {
        JCusparse.cusparseDestroy(handle);
        cudaStreamDestroy(stream);
    }

    @Test
    void itsNativeCodeStoresIntoOurHandles() {
        cudaStream_t back = new cudaStream_t();

        JCusparse.cusparseGetStream(handle, back);

        assertEquals(stream, back);
    }

    /** The operands cover an offset on the device, a scalar in an array and one in pinned memory. */
    @Test
    void sparseMatrixTimesVector() {
        Pointer numbers = DeviceMemory.holding(Pointer.to(new float[] {1, 2, 3, 4, 1, 10, 100, 0, 8, 8}), 40);
        Pointer rowStarts = DeviceMemory.holding(Pointer.to(new int[] {0, 2, 4}), 12);
        Pointer columns = DeviceMemory.holding(Pointer.to(new int[] {0, 2, 1, 2}), 16);
        cusparseSpMatDescr a = new cusparseSpMatDescr();
        cusparseDnVecDescr x = new cusparseDnVecDescr();
        cusparseDnVecDescr y = new cusparseDnVecDescr();
        int index = CUSPARSE_INDEX_32I;
        JCusparse.cusparseCreateCsr(
                a, 2, 3, 4, rowStarts, columns, numbers, index, index, CUSPARSE_INDEX_BASE_ZERO, CUDA_R_32F);
        JCusparse.cusparseCreateDnVec(x, 3, numbers.withByteOffset(16), CUDA_R_32F);
        JCusparse.cusparseCreateDnVec(y, 2, numbers.withByteOffset(32), CUDA_R_32F);
        Pointer alpha = Pointer.to(new float[] {0, 2}).withByteOffset(4);
        Pointer beta = new Pointer();
        cudaMallocHost(beta, 4);
        beta.getByteBuffer().putFloat(0.5f);
        long[] workBytes = {0};
        int plain = CUSPARSE_OPERATION_NON_TRANSPOSE;
        float[] result = new float[2];

        JCusparse.cusparseSpMV_bufferSize(
                handle,
                plain,
                alpha,
                a.asConst(),
                x.asConst(),
                beta,
                y,
                CUDA_R_32F,
                CUSPARSE_SPMV_ALG_DEFAULT,
                workBytes);
        Pointer work = DeviceMemory.zeroed(workBytes[0] + 1);
        JCusparse.cusparseSpMV(
                handle, plain, alpha, a.asConst(), x.asConst(), beta, y, CUDA_R_32F, CUSPARSE_SPMV_ALG_DEFAULT, work);
        cudaMemcpy(Pointer.to(result), numbers.withByteOffset(32), 8, cudaMemcpyDeviceToHost);

        assertArrayEquals(new float[] {406, 864}, result);
        JCusparse.cusparseDestroySpMat(a.asConst());
        JCusparse.cusparseDestroyDnVec(x.asConst());
        JCusparse.cusparseDestroyDnVec(y.asConst());
        cudaFreeHost(beta);
    }
}

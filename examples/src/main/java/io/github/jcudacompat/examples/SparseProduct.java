package io.github.jcudacompat.examples;

import static jcuda.cudaDataType.CUDA_R_32F;
import static jcuda.jcusparse.JCusparse.cusparseCreate;
import static jcuda.jcusparse.JCusparse.cusparseCreateCsr;
import static jcuda.jcusparse.JCusparse.cusparseCreateDnVec;
import static jcuda.jcusparse.JCusparse.cusparseDestroy;
import static jcuda.jcusparse.JCusparse.cusparseDestroyDnVec;
import static jcuda.jcusparse.JCusparse.cusparseDestroySpMat;
import static jcuda.jcusparse.JCusparse.cusparseSpMV;
import static jcuda.jcusparse.JCusparse.cusparseSpMV_bufferSize;
import static jcuda.jcusparse.cusparseIndexBase.CUSPARSE_INDEX_BASE_ZERO;
import static jcuda.jcusparse.cusparseIndexType.CUSPARSE_INDEX_32I;
import static jcuda.jcusparse.cusparseOperation.CUSPARSE_OPERATION_NON_TRANSPOSE;
import static jcuda.jcusparse.cusparseSpMVAlg.CUSPARSE_SPMV_ALG_DEFAULT;
import static jcuda.runtime.JCuda.cudaMalloc;
import static jcuda.runtime.JCuda.cudaMemcpy;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToHost;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToDevice;

import java.util.Arrays;
import java.util.List;
import jcuda.Pointer;
import jcuda.Sizeof;
import jcuda.jcusparse.JCusparse;
import jcuda.jcusparse.cusparseDnVecDescr;
import jcuda.jcusparse.cusparseHandle;
import jcuda.jcusparse.cusparseSpMatDescr;
import jcuda.runtime.JCuda;

/** Multiplies the matrix with the rows (1, 0, 2) and (0, 3, 4) by a vector. */
public final class SparseProduct {
    private SparseProduct() {}

    public static void main(String[] args) {
        JCuda.setExceptionsEnabled(true);
        JCusparse.setExceptionsEnabled(true);
        Pointer offsets = upload(Pointer.to(new int[] {0, 2, 4}), 3);
        Pointer columns = upload(Pointer.to(new int[] {0, 2, 1, 2}), 4);
        Pointer values = upload(Pointer.to(new float[] {1, 2, 3, 4}), 4);
        Pointer input = upload(Pointer.to(new float[] {1, 10, 100}), 3);
        Pointer output = upload(Pointer.to(new float[2]), 2);
        cusparseHandle handle = new cusparseHandle();
        cusparseSpMatDescr a = new cusparseSpMatDescr();
        cusparseDnVecDescr x = new cusparseDnVecDescr();
        cusparseDnVecDescr y = new cusparseDnVecDescr();
        cusparseCreate(handle);
        cusparseCreateCsr(
                a,
                2,
                3,
                4,
                offsets,
                columns,
                values,
                CUSPARSE_INDEX_32I,
                CUSPARSE_INDEX_32I,
                CUSPARSE_INDEX_BASE_ZERO,
                CUDA_R_32F);
        cusparseCreateDnVec(x, 3, input, CUDA_R_32F);
        cusparseCreateDnVec(y, 2, output, CUDA_R_32F);

        Pointer one = Pointer.to(new float[] {1});
        Pointer zero = Pointer.to(new float[] {0});
        int plain = CUSPARSE_OPERATION_NON_TRANSPOSE;
        long[] bytes = new long[1];
        Pointer workspace = new Pointer();
        cusparseSpMV_bufferSize(
                handle, plain, one, a.asConst(), x.asConst(), zero, y, CUDA_R_32F, CUSPARSE_SPMV_ALG_DEFAULT, bytes);
        cudaMalloc(workspace, bytes[0]);
        cusparseSpMV(
                handle,
                plain,
                one,
                a.asConst(),
                x.asConst(),
                zero,
                y,
                CUDA_R_32F,
                CUSPARSE_SPMV_ALG_DEFAULT,
                workspace);
        float[] result = new float[2];
        cudaMemcpy(Pointer.to(result), output, 2L * Sizeof.FLOAT, cudaMemcpyDeviceToHost);
        System.out.println(Arrays.toString(result));

        cusparseDestroySpMat(a.asConst());
        cusparseDestroyDnVec(x.asConst());
        cusparseDestroyDnVec(y.asConst());
        cusparseDestroy(handle);
        List.of(offsets, columns, values, input, output, workspace).forEach(JCuda::cudaFree);
    }

    private static Pointer upload(Pointer host, long words) {
        Pointer device = new Pointer();
        cudaMalloc(device, words * Sizeof.INT);
        cudaMemcpy(device, host, words * Sizeof.INT, cudaMemcpyHostToDevice);
        return device;
    }
}

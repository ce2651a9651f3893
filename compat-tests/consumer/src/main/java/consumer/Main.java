package consumer;

import jcuda.Pointer;
import jcuda.Sizeof;
import jcuda.jcublas.JCublas;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaMemcpyKind;

/** Uses the runtime and cuBLAS, and says which module JCuda is in. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        JCuda.setExceptionsEnabled(true);
        JCublas.setExceptionsEnabled(true);
        Pointer x = new Pointer();
        JCuda.cudaMalloc(x, 2 * Sizeof.FLOAT);
        JCuda.cudaMemcpy(x, Pointer.to(new float[] {3, 4}), 2 * Sizeof.FLOAT, cudaMemcpyKind.cudaMemcpyHostToDevice);
        System.out.println(JCublas.cublasSnrm2(2, x, 1) + " " + JCuda.class.getModule().getName());
    }
}

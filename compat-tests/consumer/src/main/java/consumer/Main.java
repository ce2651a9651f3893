package consumer;

import jcuda.Pointer;
import jcuda.Sizeof;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.driver.JCudaDriver;
import jcuda.jcublas.JCublas;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaMemcpyKind;

/** Uses the runtime, a kernel and cuBLAS, and says which module JCuda is in. */
public final class Main {
    private static final String SET_SECOND = """
            .version 7.0
            .target sm_75
            .address_size 64
            .entry setSecond(.param .u64 x) {
                .reg .b64 address;
                ld.param.u64 address, [x];
                st.global.f32 [address + 4], 4.0;
            }
            """;

    private Main() {}

    public static void main(String[] args) {
        JCuda.setExceptionsEnabled(true);
        JCudaDriver.setExceptionsEnabled(true);
        JCublas.setExceptionsEnabled(true);
        Pointer x = new Pointer();
        JCuda.cudaMalloc(x, 2 * Sizeof.FLOAT);
        JCuda.cudaMemcpy(x, Pointer.to(new float[] {3, 0}), 2 * Sizeof.FLOAT, cudaMemcpyKind.cudaMemcpyHostToDevice);
        CUmodule module = new CUmodule();
        CUfunction kernel = new CUfunction();
        JCudaDriver.cuModuleLoadData(module, SET_SECOND);
        JCudaDriver.cuModuleGetFunction(kernel, module, "setSecond");
        JCudaDriver.cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, null, Pointer.to(Pointer.to(x)), null);
        System.out.println(JCublas.cublasSnrm2(2, x, 1) + " " + JCuda.class.getModule().getName());
    }
}

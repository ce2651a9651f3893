package jcuda.compat.cpu.internal;

import static jcuda.driver.CUstream_flags.CU_STREAM_NON_BLOCKING;
import static jcuda.driver.JCudaDriver.cuLaunchKernel;
import static jcuda.driver.JCudaDriver.cuModuleGetFunction;
import static jcuda.driver.JCudaDriver.cuModuleLoadData;
import static jcuda.driver.JCudaDriver.cuStreamCreate;

import jcuda.Pointer;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.driver.CUstream;

/** The base of the tests that load PTX, which needs nothing of NVIDIA's. */
abstract class WithKernels extends OnTheCpu {
    static final String HEADER = ".version 7.0\n.target sm_75\n.address_size 64\n";

    /** A kernel {@code k} with this body, which finds its one parameter in the register {@code a}. */
    static String ptx(String declarations, String body) {
        return HEADER + declarations + "\n.visible .entry k(.param .u64 p) {\n"
                + ".reg .b64 a; .reg .b32 x; .reg .pred q; ld.param.u64 a, [p];\n" + body + "\n}\n";
    }

    static CUmodule load(String ptx) {
        return made(new CUmodule(), module -> cuModuleLoadData(module, ptx));
    }

    static CUfunction find(CUmodule module, String name) {
        return made(new CUfunction(), kernel -> cuModuleGetFunction(kernel, module, name));
    }

    static CUfunction kernel(String body) {
        return find(load(ptx("", body)), "k");
    }

    static CUstream stream() {
        return made(new CUstream(), stream -> cuStreamCreate(stream, CU_STREAM_NON_BLOCKING));
    }

    /** Launches one thread. */
    static void launch(CUfunction kernel, Pointer argument, CUstream stream) {
        cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, stream, Pointer.to(Pointer.to(argument)), null);
    }
}

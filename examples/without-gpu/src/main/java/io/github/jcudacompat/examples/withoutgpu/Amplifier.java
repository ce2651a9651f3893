package io.github.jcudacompat.examples.withoutgpu;

import static jcuda.driver.JCudaDriver.cuCtxCreate;
import static jcuda.driver.JCudaDriver.cuCtxDestroy;
import static jcuda.driver.JCudaDriver.cuDeviceGet;
import static jcuda.driver.JCudaDriver.cuInit;
import static jcuda.driver.JCudaDriver.cuLaunchKernel;
import static jcuda.driver.JCudaDriver.cuMemAlloc;
import static jcuda.driver.JCudaDriver.cuMemcpyDtoH;
import static jcuda.driver.JCudaDriver.cuMemcpyHtoD;
import static jcuda.driver.JCudaDriver.cuModuleGetFunction;
import static jcuda.driver.JCudaDriver.cuModuleLoadData;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import jcuda.Pointer;
import jcuda.Sizeof;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdevice;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.driver.JCudaDriver;

/** Code under test with a kernel. It ships the kernel as PTX, so its tests need no compiler. */
public final class Amplifier {
    private Amplifier() {}

    /** Multiplies the first samples by the gain. It trusts the count, which may be more than there are. */
    public static float[] amplify(float[] samples, int count, float gain) throws IOException {
        JCudaDriver.setExceptionsEnabled(true);
        cuInit(0);
        CUdevice device = new CUdevice();
        cuDeviceGet(device, 0);
        // A kernel's fault ends its context, as on a GPU. With a context of its own, it harms no other test.
        CUcontext context = new CUcontext();
        cuCtxCreate(context, 0, device);
        try {
            long bytes = (long) samples.length * Sizeof.FLOAT;
            CUdeviceptr onDevice = new CUdeviceptr();
            cuMemAlloc(onDevice, bytes);
            cuMemcpyHtoD(onDevice, Pointer.to(samples), bytes);
            Pointer parameters = Pointer.to(Pointer.to(onDevice), Pointer.to(new float[] {gain}));
            cuLaunchKernel(kernel(), 1, 1, 1, count, 1, 1, 0, null, parameters, null);
            float[] amplified = new float[samples.length];
            cuMemcpyDtoH(Pointer.to(amplified), onDevice, bytes);
            return amplified;
        } finally {
            cuCtxDestroy(context);
        }
    }

    private static CUfunction kernel() throws IOException {
        CUmodule module = new CUmodule();
        try (InputStream ptx = Objects.requireNonNull(Amplifier.class.getResourceAsStream("amplify.ptx"))) {
            cuModuleLoadData(module, new String(ptx.readAllBytes(), StandardCharsets.US_ASCII));
        }
        CUfunction kernel = new CUfunction();
        cuModuleGetFunction(kernel, module, "amplify");
        return kernel;
    }
}

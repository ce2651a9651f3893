package io.github.jcudacompat.safety;

import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToHost;

import java.lang.reflect.Proxy;
import jcuda.Pointer;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.backend.Backend;
import jcuda.driver.CUresult;
import jcuda.runtime.JCuda;

/** An application that downloads 32 MiB, and frees what it has allocated. */
public class Downloader implements Runnable {
    private final byte[] array = new byte[32 << 20];

    /** The same on a driver that cannot map host memory, as those before CUDA 12.2. */
    public static final class WithOldDriver extends Downloader {
        static {
            DriverApi driver = Backend.DRIVER.get();
            Backend.DRIVER.substitute((DriverApi) Proxy.newProxyInstance(
                    DriverApi.class.getClassLoader(),
                    new Class<?>[] {DriverApi.class},
                    (proxy, method, arguments) -> method.getName().equals("cuMemCreate")
                            ? CUresult.CUDA_ERROR_INVALID_VALUE
                            : method.invoke(driver, arguments)));
        }
    }

    @Override
    public void run() {
        Pointer device = new Pointer();
        JCuda.setExceptionsEnabled(true);
        JCuda.cudaMalloc(device, array.length);
        JCuda.cudaMemset(device, 1, array.length);
        JCuda.cudaMemcpy(Pointer.to(array), device, array.length, cudaMemcpyDeviceToHost);
        JCuda.cudaFree(device);
    }
}

package io.github.jcudacompat.kit.conformance;

import static io.github.jcudacompat.kit.conformance.Results.filled;
import static io.github.jcudacompat.kit.conformance.Results.intOf;
import static jcuda.driver.CUdevice_attribute.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR;
import static jcuda.driver.CUdevice_attribute.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR;
import static jcuda.driver.CUstream_flags.CU_STREAM_DEFAULT;
import static jcuda.driver.JCudaDriver.cuCtxSetCurrent;
import static jcuda.driver.JCudaDriver.cuCtxSynchronize;
import static jcuda.driver.JCudaDriver.cuDeviceGet;
import static jcuda.driver.JCudaDriver.cuDeviceGetAttribute;
import static jcuda.driver.JCudaDriver.cuDevicePrimaryCtxRelease;
import static jcuda.driver.JCudaDriver.cuDevicePrimaryCtxRetain;
import static jcuda.driver.JCudaDriver.cuEventCreate;
import static jcuda.driver.JCudaDriver.cuInit;
import static jcuda.driver.JCudaDriver.cuMemAlloc;
import static jcuda.driver.JCudaDriver.cuMemAllocHost;
import static jcuda.driver.JCudaDriver.cuMemcpyHtoD;
import static jcuda.driver.JCudaDriver.cuMemsetD8;
import static jcuda.driver.JCudaDriver.cuModuleLoadData;
import static jcuda.driver.JCudaDriver.cuStreamCreate;
import static jcuda.driver.JCudaDriver.cuStreamDestroy;
import static jcuda.runtime.JCuda.cudaFree;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import jcuda.Pointer;
import jcuda.Sizeof;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdevice;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUevent;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.driver.CUstream;
import jcuda.driver.JCudaDriver;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** The base of the driver API's tests. They run in the context that the runtime uses, so that they can mix the two. */
public abstract class InPrimaryContext {
    protected final CUdevice device = new CUdevice();
    protected final CUcontext context = new CUcontext();
    protected final CUstream stream = new CUstream();

    private final Deque<Runnable> cleanups = new ArrayDeque<>();

    @BeforeEach
    void enterContext() {
        // This has the runtime keep the context, which is slow to make.
        cudaFree(new Pointer());
        cuInit(0);
        cuDeviceGet(device, 0);
        cuDevicePrimaryCtxRetain(context, device);
        cuCtxSetCurrent(context);
        cuStreamCreate(stream, CU_STREAM_DEFAULT);
    }

    @AfterEach
    void leaveContext() {
        cuCtxSetCurrent(context);
        cuCtxSynchronize();
        cleanups.forEach(Runnable::run);
        cuStreamDestroy(stream);
        cuDevicePrimaryCtxRelease(device);
    }

    /** Makes something that is destroyed when the test ends. */
    protected <T> T owned(T blank, Consumer<T> create, Consumer<T> destroy) {
        create.accept(blank);
        cleanups.push(() -> destroy.accept(blank));
        return blank;
    }

    protected CUdeviceptr zeroed(long bytes) {
        CUdeviceptr memory = owned(new CUdeviceptr(), pointer -> cuMemAlloc(pointer, bytes), JCudaDriver::cuMemFree);
        cuMemsetD8(memory, (byte) 0, bytes);
        cuCtxSynchronize();
        return memory;
    }

    protected CUdeviceptr holding(Pointer host, long bytes) {
        CUdeviceptr memory = zeroed(bytes);
        cuMemcpyHtoD(memory, host, bytes);
        cuCtxSynchronize();
        return memory;
    }

    protected Pointer pinned(long bytes) {
        return owned(new Pointer(), pointer -> cuMemAllocHost(pointer, bytes), JCudaDriver::cuMemFreeHost);
    }

    protected CUevent event(int flags) {
        return owned(new CUevent(), event -> cuEventCreate(event, flags), JCudaDriver::cuEventDestroy);
    }

    protected CUmodule module(Consumer<CUmodule> load) {
        return owned(new CUmodule(), load, JCudaDriver::cuModuleUnload);
    }

    /** Compiles CUDA C++ and returns a kernel of it. */
    protected CUfunction kernel(String source, String name) {
        return Kernels.find(module(module -> cuModuleLoadData(module, Kernels.ptx(source))), name);
    }

    protected int attribute(int attribute) {
        return intOf(value -> cuDeviceGetAttribute(value, attribute, device));
    }

    /** The device's architecture, such as {@code sm_90}. */
    protected String architecture() {
        return "sm_" + attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR)
                + attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
    }

    /** Waits for all work, and reads device memory. */
    public static ByteBuffer read(Pointer memory, int bytes) {
        cuCtxSynchronize();
        return ByteBuffer.wrap(DeviceMemory.read(memory, bytes)).order(ByteOrder.nativeOrder());
    }

    public static int[] ints(Pointer memory, int count) {
        return filled(new int[count], read(memory, count * Sizeof.INT).asIntBuffer()::get);
    }

    public static float[] floats(Pointer memory, int count) {
        return filled(new float[count], read(memory, count * Sizeof.FLOAT).asFloatBuffer()::get);
    }
}

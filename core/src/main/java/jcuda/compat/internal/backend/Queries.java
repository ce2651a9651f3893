package jcuda.compat.internal.backend;

import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.api.DriverCalls;
import jcuda.compat.internal.api.LastExplanation;
import jcuda.compat.internal.api.RuntimeApi;
import jcuda.compat.internal.link.Frame;
import jcuda.driver.CUdevice_attribute;
import jcuda.driver.CUlimit;
import jcuda.driver.CUpointer_attribute;
import jcuda.driver.CUresult;

/** Questions of our own to the driver. Their failure is an answer, and leaves no trace in the caller's call. */
public final class Queries {
    private Queries() {}

    /** Returns the answer, in which a 32-bit number is unsigned, or the fallback if there is none. */
    public static long ask(DriverCalls.Query query, long fallback) {
        return DriverCalls.ask(Backend.DRIVER.getIfAvailable(), query, fallback);
    }

    /** Gets the thread a context as the runtime would, and returns whether it has one. */
    public static boolean bindContext() {
        if (ask(DriverApi::cuCtxGetCurrent, 0) != 0) {
            return true;
        }
        // On a thread's first call the runtime makes a context current. Freeing NULL has it do just that.
        RuntimeApi runtime = Backend.RUNTIME.getIfAvailable();
        return runtime != null && runtime.cudaFree(0) == 0;
    }

    /** Returns an attribute of an address, or 0 if CUDA does not know the address. */
    public static long attributeOf(long address, int attribute) {
        return ask((driver, answer) -> driver.cuPointerGetAttribute(answer, attribute, address), 0);
    }

    /** Whether the address is in memory that CUDA has allocated or pinned. */
    public static boolean isKnown(long address) {
        return attributeOf(address, CUpointer_attribute.CU_POINTER_ATTRIBUTE_MEMORY_TYPE) != 0;
    }

    /** Whether a kernel's fault or its destruction has left the current context unusable, so that every call fails. */
    public static boolean hasFaulted() {
        DriverApi driver = Backend.DRIVER.getIfAvailable();
        try (Frame frame = Frame.open()) {
            int status = driver == null ? 0 : driver.cuCtxGetLimit(frame.slot(), CUlimit.CU_LIMIT_STACK_SIZE);
            LastExplanation.take();
            return status >= CUresult.CUDA_ERROR_ILLEGAL_ADDRESS && status < CUresult.CUDA_ERROR_NOT_PERMITTED;
        }
    }

    /** Whether the current device, or else the first, can use memory that has not been pinned. */
    public static boolean deviceAddressesPageableMemory() {
        int device = (int) ask((driver, answer) -> driver.cuCtxGetDevice(answer), 0);
        int attribute = CUdevice_attribute.CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS;
        return ask((driver, answer) -> driver.cuDeviceGetAttribute(answer, attribute, device), 0) != 0;
    }
}

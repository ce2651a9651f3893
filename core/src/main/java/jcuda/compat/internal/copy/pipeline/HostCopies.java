package jcuda.compat.internal.copy.pipeline;

import static jcuda.driver.CUmemorytype.CU_MEMORYTYPE_HOST;
import static jcuda.driver.CUpointer_attribute.CU_POINTER_ATTRIBUTE_MEMORY_TYPE;

import java.util.function.ToIntBiFunction;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.api.DriverCalls;
import jcuda.compat.internal.arraycopy.ArrayRegion;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.backend.Queries;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.platform.VirtualThreads;
import jcuda.compat.internal.shape.Shape;
import jcuda.compat.internal.stream.StreamLock;
import jcuda.driver.CUresult;

/**
 * Copies between a Java array and other host memory. A mirror would copy each byte two or three times. CUDA still
 * copies one byte between memory of the same kinds first, and so waits for what it would wait for.
 *
 * <p>Each method returns false if it has not made the copy. The caller then leaves that to CUDA's own function.
 */
public final class HostCopies {
    /** A smaller mirror stays in the cache, and costs less than the calls here. */
    private static final long MIN_BYTES = 64 << 10;

    private HostCopies() {}

    /** The range at the address has been checked, unless CUDA knows it. */
    public static boolean tryCopy(ArrayRegion array, boolean toNative, long address, Shape shape, CopyOptions options) {
        if (array.shape().bytes() < MIN_BYTES || !array.shape().contained() || !shape.contained() || address == 0) {
            return false;
        }
        long type = Queries.attributeOf(address, CU_POINTER_ATTRIBUTE_MEMORY_TYPE);
        if (type != 0 && type != CU_MEMORYTYPE_HOST) {
            return false;
        }
        DeviceRange range = new DeviceRange(address, Shape.plus(address, shape.end()), toNative);
        long first = address + shape.start();
        return inStreamOrder(
                options,
                (driver, frame) -> {
                    if (type != 0 && !range.isAccessible(driver, frame)) {
                        return CUresult.CUDA_ERROR_INVALID_VALUE;
                    }
                    return driver.cuMemcpyAsync(
                            toNative ? first : frame.slot(), toNative ? frame.slot() : first, 1, options.stream());
                },
                () -> array.copy(address, shape.merged(), toNative));
    }

    /** Within one array the ranges may overlap, which takes a mirror. */
    public static boolean tryCopy(ArrayRegion source, ArrayRegion target, CopyOptions options) {
        return source.shape().bytes() >= MIN_BYTES
                && source.array() != target.array()
                && source.shape().contained()
                && target.shape().contained()
                && inStreamOrder(
                        options,
                        (driver, frame) -> driver.cuMemcpyAsync(frame.slot(), frame.slot(), 1, options.stream()),
                        () -> source.copyTo(target));
    }

    private static boolean inStreamOrder(
            CopyOptions options, ToIntBiFunction<DriverApi, Frame> oneByte, Runnable copy) {
        DriverApi driver = Backend.DRIVER.getIfAvailable();
        return driver != null
                && VirtualThreads.pinned(() -> {
                    StreamLock lock = StreamLock.exclusive(options.stream());
                    try (Frame frame = Frame.open()) {
                        boolean ready = options.findContext(driver)
                                && DriverCalls.besideCaptures(driver, () -> oneByte.applyAsInt(driver, frame)) == 0;
                        if (ready) {
                            copy.run();
                        }
                        return ready;
                    } finally {
                        lock.release();
                    }
                });
    }
}

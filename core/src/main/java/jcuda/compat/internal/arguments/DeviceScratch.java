package jcuda.compat.internal.arguments;

import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.driver.CUmemAllocationType.CU_MEM_ALLOCATION_TYPE_PINNED;
import static jcuda.driver.CUmemLocationType.CU_MEM_LOCATION_TYPE_DEVICE;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDefault;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import jcuda.NativePointerObject;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.api.DriverCalls;
import jcuda.compat.internal.api.DriverLayouts.CUmemLocation;
import jcuda.compat.internal.api.DriverLayouts.CUmemPoolProps;
import jcuda.compat.internal.api.LastExplanation;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.backend.Queries;
import jcuda.compat.internal.errors.RejectedArgument;
import jcuda.compat.internal.library.Failure;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.pointer.ObjectTracking;
import jcuda.compat.internal.shape.Shape;
import jcuda.compat.internal.stream.StreamQueries;
import jcuda.driver.CUresult;

/**
 * Device memory that a call needs beyond what its caller gave it. All of this happens in the order of the stream, and
 * the memory is freed in that order when the frame closes. A step that fails throws {@link RejectedArgument}.
 */
public final class DeviceScratch {
    /** A pool that keeps nothing would ask the driver for memory again after every wait for the stream. */
    public static final long KEPT_BYTES = 32 << 20;

    private static final int CU_MEMPOOL_ATTR_RELEASE_THRESHOLD = 4;

    /** By device, or 0 for one that has no pools. The default pool's settings are the program's. */
    private static final Map<Integer, Long> POOLS = new ConcurrentHashMap<>();

    private final Frame frame;
    private final long stream;
    private final DriverApi driver = Backend.DRIVER.get();

    public DeviceScratch(Frame frame, long stream) {
        this.frame = frame;
        this.stream = stream;
        Queries.bindContext();
    }

    /** Notes the end of a handle whose functions use such memory, and gives back what the pools have kept. */
    public static void handleDestroyed(NativePointerObject handle) {
        trimPools();
        ObjectTracking.destroyedWithMemory(handle);
    }

    public static void trimPools() {
        POOLS.values().stream()
                .filter(pool -> pool != 0)
                .forEach(pool -> Backend.DRIVER.get().cuMemPoolTrimTo(pool, 0));
    }

    /** Returns uninitialised memory, or NULL for no bytes. */
    public long allocate(long bytes) {
        if (bytes == 0) {
            return 0;
        }
        long pool = POOLS.computeIfAbsent((int) Queries.ask(DriverApi::cuCtxGetDevice, 0), this::createPool);
        long slot = frame.slot();
        int status = pool == 0
                ? driver.cuMemAlloc_v2(slot, bytes)
                : driver.cuMemAllocFromPoolAsync(slot, bytes, pool, stream);
        check(status, "Allocating " + bytes + " bytes of device memory to work in");
        long address = memory().getLong(slot);
        frame.defer(() -> free(address, pool));
        return address;
    }

    /** Returns memory in which each 32-bit word has the value. */
    public long filled(long words, int value) {
        long address = allocate(words * Integer.BYTES);
        fill(address, words, value);
        return address;
    }

    public void fill(long address, long words, int value) {
        if (words != 0) {
            check(driver.cuMemsetD32Async(address, value, words, stream), "Writing device memory");
        }
    }

    /** Copies between two ranges of device memory that have this shape, which has one plane. */
    public void copy(long target, long source, Shape shape) {
        Shape rows = shape.merged();
        // The driver's own function for rows need not take a pitch that it has not chosen itself.
        int status = rows.rows() == 1
                ? driver.cuMemcpyAsync(target, source, rows.width(), stream)
                : Backend.RUNTIME
                        .get()
                        .cudaMemcpy2DAsync(
                                target,
                                rows.pitch(),
                                source,
                                rows.pitch(),
                                rows.width(),
                                rows.rows(),
                                cudaMemcpyDefault,
                                stream);
        check(status, "Copying on the device");
    }

    /** Returns a copy of host memory. */
    public long upload(long host, long bytes) {
        refuseCapture();
        long address = allocate(bytes);
        if (bytes != 0) {
            check(driver.cuMemcpyHtoDAsync_v2(address, host, bytes, stream), "Copying to the device");
            await();
        }
        return address;
    }

    /** Returns a copy in the frame of what the device's memory holds after the stream's work so far. */
    public long download(long address, long bytes) {
        refuseCapture();
        long host = frame.allocate(bytes);
        if (bytes != 0) {
            check(driver.cuMemcpyDtoHAsync_v2(host, address, bytes, stream), "Copying from the device");
            await();
        }
        return host;
    }

    private void await() {
        check(StreamQueries.await(stream), "Waiting for the stream");
    }

    private void refuseCapture() {
        if (StreamQueries.isCapturing(stream)) {
            throw new RejectedArgument(
                    Failure.NOT_SUPPORTED, "This call needs its data on the host, so a graph cannot capture it");
        }
    }

    private void free(long address, long pool) {
        if (pool == 0) {
            StreamQueries.await(stream);
            driver.cuMemFree_v2(address);
        } else {
            driver.cuMemFreeAsync(address, stream);
        }
    }

    private long createPool(int device) {
        long properties = frame.zeroed(CUmemPoolProps.BYTES);
        memory().putInt(properties + CUmemPoolProps.allocType, CU_MEM_ALLOCATION_TYPE_PINNED);
        memory().putInt(properties + CUmemPoolProps.location + CUmemLocation.type, CU_MEM_LOCATION_TYPE_DEVICE);
        memory().putInt(properties + CUmemPoolProps.location + CUmemLocation.id, device);
        return DriverCalls.besideCaptures(driver, () -> {
            long pool = Queries.ask((api, created) -> api.cuMemPoolCreate(created, properties), 0);
            if (pool != 0) {
                driver.cuMemPoolSetAttribute(pool, CU_MEMPOOL_ATTR_RELEASE_THRESHOLD, frame.slot(KEPT_BYTES));
                LastExplanation.take();
            }
            return pool;
        });
    }

    private static void check(int status, String step) {
        if (status != 0) {
            String reason = LastExplanation.take();
            throw new RejectedArgument(
                    status == CUresult.CUDA_ERROR_OUT_OF_MEMORY ? Failure.OUT_OF_MEMORY : Failure.OTHER,
                    step + " gave " + CUresult.stringFor(status) + (reason == null ? "" : ": " + reason));
        }
    }
}

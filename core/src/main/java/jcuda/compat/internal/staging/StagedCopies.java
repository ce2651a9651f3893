package jcuda.compat.internal.staging;

import static jcuda.compat.internal.link.Linkers.memory;

import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.api.RuntimeApi;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.backend.Streams;
import jcuda.compat.internal.link.Frame;

/** Decides which copies go through the {@link Pipeline}, and gets them what they need. */
public final class StagedCopies {
    /** CUDA sends a smaller upload from pageable memory as part of its commands, which is as fast. */
    private static final long MIN_UPLOAD_BYTES = 64 << 10;

    /** A download has no such short cut, so it gains as soon as the pipeline's own calls are paid for. */
    private static final long MIN_DOWNLOAD_BYTES = 4 << 10;

    /** CUDA takes an asynchronous upload of up to this size without waiting for the stream, as the pipeline has to. */
    private static final long MAX_QUEUED_UPLOAD_BYTES = 1 << 20;

    private StagedCopies() {}

    /**
     * What the caller's function would do about streams and contexts.
     *
     * @param mayBindContext whether a thread without a context gets the runtime's
     */
    public record Manner(long stream, boolean asynchronous, boolean mayBindContext) {}

    /**
     * Makes the copy and waits for it, if it gains from staging and is plainly valid.
     *
     * @return false if it was not made, or not completely; the caller then leaves it to CUDA's own function
     */
    public static boolean tryCopy(ArrayRegion host, boolean upload, long address, Shape shape, Manner manner) {
        long bytes = host.shape().bytes();
        boolean suitable = bytes >= (upload ? MIN_UPLOAD_BYTES : MIN_DOWNLOAD_BYTES)
                && host.shape().isPlain()
                && shape.isPlain();
        DriverApi driver = suitable ? Backend.DRIVER.getIfAvailable() : null;
        if (driver == null) {
            return false;
        }
        DeviceEnd device = new DeviceEnd(driver, address, shape.merged(), manner.stream(), upload);
        return Streams.besideCaptures(driver, () -> {
            try (Frame frame = Frame.open()) {
                return device.liesInOneAllocation(frame)
                        && (hasContext(driver, frame) || (manner.mayBindContext() && bindContext()))
                        && !(upload && manner.asynchronous() && bytes <= MAX_QUEUED_UPLOAD_BYTES && device.isBusy())
                        && run(host, device, frame);
            }
        });
    }

    private static boolean run(ArrayRegion host, DeviceEnd device, Frame frame) {
        long bytes = host.shape().bytes();
        StagingPool pool = StagingPool.shared();
        // The loan stays open even if it is empty. Else the others would never make room for this thread's next copy.
        try (StagingPool.Loan loan = pool.open()) {
            loan.take(Ring.buffersFor(bytes, device.upload()), device.driver(), frame);
            Ring ring;
            if (loan.count() > 0) {
                ring = Ring.of(bytes, device.upload(), pool.borrowers(), loan.count(), loan::address);
            } else if (bytes > StagingPool.BUFFER_BYTES) {
                long pageable = frame.allocate(StagingPool.BUFFER_BYTES);
                ring = Ring.of(bytes, device.upload(), 1, 1, buffer -> pageable);
            } else {
                // Without pinned memory, all that the pipeline can save is a mirror the size of the array.
                return false;
            }
            return new Pipeline(device, ring).run(host, frame, Crew.shared());
        }
    }

    private static boolean hasContext(DriverApi driver, Frame frame) {
        long context = frame.slot();
        return driver.cuCtxGetCurrent(context) == 0 && memory().getLong(context) != 0;
    }

    // On a thread's first call the runtime makes a context current. Freeing NULL has it do just that.
    private static boolean bindContext() {
        RuntimeApi runtime = Backend.RUNTIME.getIfAvailable();
        return runtime != null && runtime.cudaFree(0) == 0;
    }
}

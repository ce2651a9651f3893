package jcuda.compat.internal.copy.pipeline;

import java.util.concurrent.atomic.AtomicInteger;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.api.DriverCalls;
import jcuda.compat.internal.arraycopy.ArrayRegion;
import jcuda.compat.internal.arraycopy.CopyThreads;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.platform.VirtualThreads;
import jcuda.compat.internal.shape.Shape;
import jcuda.compat.internal.stream.StreamLock;
import org.jspecify.annotations.Nullable;

/** Decides which copies go through the {@link Pipeline}, and gets them what they need. */
public final class StagedCopies {
    /** CUDA sends an upload of up to this size among its commands, so it has all but arrived when the call returns. */
    private static final long MAX_INLINE_UPLOAD_BYTES = 64 << 10;

    // Below these, staging costs as much as a mirror, which stays in the cache.
    private static final long MIN_QUEUED_BYTES = 128 << 10;
    private static final long MIN_DOWNLOAD_BYTES = 4 << 10;

    /** Beside other copies, one of up to this size goes in one block, and so need not lock them out. */
    private static final long MAX_UNCUT_BYTES = 2 << 20;

    /** A download that is too small for helpers gains nothing from more blocks. */
    private static final long MAX_UNCUT_DOWNLOAD_BYTES = CopyThreads.MIN_SHARED_BYTES - 1;

    private static final AtomicInteger IN_PROGRESS = new AtomicInteger();

    private StagedCopies() {}

    /**
     * The end that is not the Java array.
     *
     * @param corner where it lies in a CUDA array, or null if it lies at the address
     */
    public record OtherEnd(long address, @Nullable CudaArrayCorner corner, Shape shape) {}

    /**
     * Makes the copy, if it gains from staging and is plainly valid. It waits for the stream where CUDA would.
     *
     * @return false if it was not made, or not completely; the caller then leaves it to CUDA's own function
     */
    public static boolean tryCopy(ArrayRegion host, boolean upload, OtherEnd other, CopyOptions options) {
        long bytes = host.shape().bytes();
        boolean gains = upload ? uploadGains(bytes, options) : bytes >= MIN_DOWNLOAD_BYTES;
        DriverApi driver = gains && host.shape().contained() ? Backend.DRIVER.getIfAvailable() : null;
        return driver != null && tryCopy(driver, host, upload, other, options);
    }

    static boolean tryCopy(DriverApi driver, ArrayRegion host, boolean upload, OtherEnd other, CopyOptions options) {
        Completion completion = completionOf(host.shape().bytes(), upload, options);
        // Starting a thread may block, and a virtual thread would then leave its context and keep its lock.
        return VirtualThreads.pinned(() -> DriverCalls.besideCaptures(
                driver, () -> checkAndRun(driver, host, upload, completion, other, options)));
    }

    private static boolean uploadGains(long bytes, CopyOptions options) {
        if (completionOf(bytes, true, options) == Completion.QUEUED
                && (bytes < MIN_QUEUED_BYTES || !StagingBuffer.mayBeQueued())) {
            return false;
        }
        return bytes >= RepeatedUploads.END_BYTES || (bytes >= RepeatedUploads.MIN_BYTES && RepeatedUploads.begin());
    }

    private static Completion completionOf(long bytes, boolean upload, CopyOptions options) {
        if (!upload || bytes > CopyPlan.MAX_QUEUED_BYTES || options.untilArrived()) {
            return Completion.ARRIVED;
        }
        if (options.asynchronous()) {
            return Completion.QUEUED;
        }
        return bytes <= MAX_INLINE_UPLOAD_BYTES ? Completion.ARRIVED : Completion.STARTED;
    }

    private static boolean checkAndRun(
            DriverApi driver,
            ArrayRegion host,
            boolean upload,
            Completion completion,
            OtherEnd other,
            CopyOptions options) {
        try (Frame frame = Frame.open()) {
            Shape shape = options.findContext(driver) ? checkedShape(other, upload, driver, frame) : null;
            if (shape == null) {
                return false;
            }
            DeviceEnd device = new DeviceEnd(driver, other.address(), other.corner(), shape, options.stream(), upload);
            return runLocked(host, device, completion, frame);
        }
    }

    /** Returns null if CUDA might refuse the copy. */
    private static @Nullable Shape checkedShape(OtherEnd end, boolean written, DriverApi driver, Frame frame) {
        CudaArrayCorner corner = end.corner();
        if (corner != null) {
            return end.address() == 0 ? corner.boxOf(end.shape(), driver, frame) : null;
        }
        DeviceRange range = new DeviceRange(
                end.address(), Shape.plus(end.address(), end.shape().end()), written);
        return end.shape().contained() && range.isAccessible(driver, frame)
                ? end.shape().merged()
                : null;
    }

    /** The lock comes first, so that threads which take turns at a stream do not share the buffers and the workers. */
    private static boolean runLocked(ArrayRegion host, DeviceEnd device, Completion wanted, Frame frame) {
        boolean alone = IN_PROGRESS.incrementAndGet() == 1;
        try {
            long uncutAlone = device.upload() ? RepeatedUploads.END_BYTES - 1 : MAX_UNCUT_DOWNLOAD_BYTES;
            boolean oneBlock = host.shape().bytes() <= (alone ? uncutAlone : MAX_UNCUT_BYTES);
            // Under a shared lock, a wait for the stream could include what others have enqueued since.
            boolean waitsForStream = wanted == Completion.STARTED && (alone || !oneBlock);
            Completion completion = wanted == Completion.STARTED && !waitsForStream ? Completion.ARRIVED : wanted;
            StreamLock lock = oneBlock && !waitsForStream
                    ? StreamLock.shared(device.stream())
                    : StreamLock.exclusive(device.stream());
            try {
                return run(host, device, completion, oneBlock, frame);
            } finally {
                lock.release();
            }
        } finally {
            IN_PROGRESS.decrementAndGet();
        }
    }

    private static boolean run(ArrayRegion host, DeviceEnd device, Completion wanted, boolean oneBlock, Frame frame) {
        long bytes = host.shape().bytes();
        StagingPool pool = StagingPool.shared();
        // The loan stays open even if it is empty. Else the others would never make room for this thread's next copy.
        try (StagingPool.Loan loan = pool.open()) {
            int helpers = CopyThreads.shared().helpersFor(bytes, host.isAligned());
            CopyPlan plan = new CopyPlan(bytes, device.upload(), host.bypassesCaches(PinnedMemory.BYTES), helpers)
                    .withNeededHelpers(pool.borrowers());
            loan.take(plan.buffers(pool.borrowers()), bytes, device.driver());
            int owner = device.otherDevice();
            if (owner >= 0) {
                loan.allow(device.driver(), owner);
            }
            Completion completion = wanted == Completion.STARTED && !loan.mayQueue() ? Completion.ARRIVED : wanted;
            boolean queued = completion != Completion.ARRIVED;
            boolean pinned = queued ? loan.mayQueue() : loan.count() > 0;
            // Without pinned memory, all that the pipeline can save is a mirror the size of the array.
            if (!pinned && bytes <= PinnedMemory.BYTES) {
                return false;
            }
            if (device.upload() && bytes < RepeatedUploads.END_BYTES) {
                return RepeatedUploads.run(host, device, loan.buffer(0), completion, pool.borrowers() == 1);
            }
            long[] buffers = pinned ? loan.addresses() : new long[] {frame.allocate(PinnedMemory.BYTES)};
            // A queued upload must fit into its ring, which the larger slots for several copies might not allow.
            Ring ring = oneBlock
                    ? new Ring(1, PinnedMemory.BYTES, buffers)
                    : plan.ring(queued ? 1 : pool.borrowers(), buffers);
            if (!transfer(host, device, ring, completion, plan, frame)) {
                return false;
            }
            if (queued) {
                loan.buffer(0).keepUntilReached(device.driver(), device.stream());
            }
            return true;
        }
    }

    private static boolean transfer(
            ArrayRegion host, DeviceEnd device, Ring ring, Completion completion, CopyPlan plan, Frame frame) {
        boolean small = plan.bytes() < CopyThreads.MIN_SHARED_BYTES;
        if (small && completion != Completion.ARRIVED) {
            return SmallCopies.queue(host, device, ring, completion);
        }
        if (small && !device.upload() && device.isRunOnDefaultStream()) {
            return SmallCopies.download(host, device, ring.addressOf(0));
        }
        return new Pipeline(device, ring, completion).run(host, frame, CopyThreads.shared(), plan);
    }
}

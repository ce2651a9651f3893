package jcuda.compat.internal.copy.pipeline;

import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.driver.CUresult.CUDA_SUCCESS;

import java.util.concurrent.TimeUnit;
import jcuda.compat.internal.arraycopy.ArrayRegion;
import jcuda.compat.internal.link.Frame;

/**
 * Small uploads that follow each other closely. Each is one block, so filling it overlaps with nothing, and a core is
 * slow to write memory that the GPU has read: it must first regain each cache line. So they use the halves of a buffer
 * in turn. While the GPU reads one half, the caller clears the other, and the next upload finds that in its cache.
 */
final class RepeatedUploads {
    /** For less, the further calls cost more than the mirror. */
    static final long MIN_BYTES = 48 << 10;

    /** From here on, the clearing takes longer than the transfer, and several blocks overlap better. */
    static final long END_BYTES = 384 << 10;

    /** After a longer pause the caches have lost the cleared memory, and the code of each further call to CUDA. */
    private static final long MAX_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

    // Threads race to write it. It only steers a guess.
    private static volatile long lastBegan = System.nanoTime() - MAX_PAUSE_NANOS;

    private RepeatedUploads() {}

    /** Notes that one begins, and returns whether it closely follows another. If not, a mirror is faster. */
    static boolean begin() {
        long now = System.nanoTime();
        long pause = now - lastBegan;
        lastBegan = now;
        return pause < MAX_PAUSE_NANOS;
    }

    /**
     * Returns false if CUDA reported a failure.
     *
     * @param alone whether no other thread is copying, which might be the next to take the buffer
     */
    static boolean run(ArrayRegion host, DeviceEnd device, StagingBuffer buffer, Completion completion, boolean alone) {
        long bytes = host.shape().bytes();
        long staging = buffer.takeHalf();
        host.packedMove(true).run(staging, 0, bytes);
        if (completion == Completion.STARTED && device.awaitStream() != CUDA_SUCCESS) {
            return false;
        }
        // The caller of an asynchronous upload has more to do than to wait, so the clearing would hold it up.
        long cleared = alone && completion != Completion.QUEUED ? bytes : 0;
        boolean complete = false;
        try {
            complete = device.enqueue(staging, 0, bytes) == CUDA_SUCCESS
                    && (completion == Completion.ARRIVED
                            ? clearAndWait(device, buffer, cleared)
                            : clearAndLeave(device, buffer, cleared));
            return complete;
        } finally {
            if (!complete) {
                device.awaitStream();
            }
        }
    }

    private static boolean clearAndWait(DeviceEnd device, StagingBuffer buffer, long bytes) {
        try (Frame frame = Frame.open();
                SlotEvents events = new SlotEvents(device.driver(), frame, 1)) {
            if (events.record(0, device.stream()) != CUDA_SUCCESS) {
                return false;
            }
            memory().zero(buffer.nextHalf(), bytes);
            return events.await(0) == CUDA_SUCCESS;
        }
    }

    private static boolean clearAndLeave(DeviceEnd device, StagingBuffer buffer, long bytes) {
        buffer.keepUntilReached(device.driver(), device.stream());
        memory().zero(buffer.nextHalf(), bytes);
        return true;
    }
}

package jcuda.compat.internal.copy.pipeline;

import jcuda.compat.internal.arraycopy.ArrayMove;
import jcuda.compat.internal.arraycopy.ArrayRegion;
import jcuda.compat.internal.arraycopy.Blocks;
import jcuda.driver.CUresult;

/**
 * The usual copies that are too small for helper threads, and need none of the {@link Pipeline}'s events. Its
 * bookkeeping would show in their time, most of all once its code has left the caches.
 *
 * <p>Each method returns false if CUDA reported a failure.
 */
final class SmallCopies {
    private SmallCopies() {}

    /** An upload that the ring holds whole. It returns while the GPU is still reading. */
    static boolean queue(ArrayRegion host, DeviceEnd device, Ring ring, Completion completion) {
        ArrayMove move = host.packedMove(true);
        Blocks blocks = Blocks.of(device.shape(), ring.slotBytes());
        boolean complete = false;
        try {
            for (int block = 0; block < blocks.count(); block++) {
                long from = blocks.start(block);
                long to = blocks.start(block + 1);
                move.run(ring.addressOf(block) - from, from, to);
                if ((block == 0 && completion == Completion.STARTED && device.awaitStream() != CUresult.CUDA_SUCCESS)
                        || device.enqueue(ring.addressOf(block), from, to) != CUresult.CUDA_SUCCESS) {
                    return false;
                }
            }
            complete = true;
            return true;
        } finally {
            if (!complete) {
                device.awaitStream();
            }
        }
    }

    /** A download for which {@link DeviceEnd#isRunOnDefaultStream} holds. It is one call, in which CUDA waits. */
    static boolean download(ArrayRegion host, DeviceEnd device, long staging) {
        if (device.downloadRun(staging) != CUresult.CUDA_SUCCESS) {
            return false;
        }
        host.packedMove(false).run(staging, 0, host.shape().bytes());
        return true;
    }
}

package jcuda.compat.internal.copy.pipeline;

import jcuda.compat.internal.arraycopy.ArrayMove;
import jcuda.compat.internal.arraycopy.ArrayRegion;
import jcuda.compat.internal.arraycopy.Blocks;
import jcuda.compat.internal.arraycopy.CopyThreads;
import jcuda.compat.internal.arraycopy.SlicedCopy;
import jcuda.compat.internal.link.Frame;
import jcuda.driver.CUresult;

/**
 * Copies between a Java array and the device in blocks, through a {@link Ring} of pinned memory. While the GPU copies
 * some blocks, the {@link CopyThreads} fill or empty the slots of others.
 *
 * <p>Only the calling thread calls CUDA, and only on the caller's stream, which keeps CUDA's ordering. It uses the
 * driver API, which keeps the runtime's last error. The array is never pinned, so the garbage collector is free.
 */
final class Pipeline {
    private final DeviceEnd device;
    private final Ring ring;
    private final Blocks blocks;
    private final int count;
    private final boolean upload;
    private final Completion completion;
    private final boolean queued;

    // The blocks that the host may copy and has copied, and those that the GPU has been given and has copied.
    private int released;
    private int copied;
    private int enqueued;
    private int arrived;

    Pipeline(DeviceEnd device, Ring ring, Completion completion) {
        this.completion = completion;
        this.queued = completion != Completion.ARRIVED;
        this.device = device;
        this.ring = ring;
        this.blocks = Blocks.of(device.shape(), ring.slotBytes());
        this.count = blocks.count();
        this.upload = device.upload();
    }

    /** Returns false if CUDA reported a failure. Either way nothing touches the array any more. */
    boolean run(ArrayRegion host, Frame frame, CopyThreads threads, CopyPlan plan) {
        ArrayMove move = host.packedMove(upload);
        SlicedCopy sliced = new SlicedCopy(
                block -> move.at(ring.addressOf(block) - blocks.start(block)), blocks, plan.cut(ring), plan.threads());
        boolean complete = false;
        try (SlotEvents events = new SlotEvents(device.driver(), frame, ring.size());
                CopyThreads.Assignment assignment = threads.begin(sliced, plan.helpers())) {
            int status = CUresult.CUDA_SUCCESS;
            release(assignment);
            while (status == CUresult.CUDA_SUCCESS && (copied < count || (queued ? enqueued : arrived) < count)) {
                status = advance(sliced, assignment, events);
            }
            complete = status == CUresult.CUDA_SUCCESS;
            return complete;
        } finally {
            if (!complete) {
                device.awaitStream();
            }
        }
    }

    /** Does the most urgent thing: keeps the GPU busy, then the threads, and else copies a slice itself. */
    private int advance(SlicedCopy sliced, CopyThreads.Assignment assignment, SlotEvents events) {
        while (copied < released && sliced.hasFinished(copied)) {
            copied++;
        }
        boolean hostIsIdle = copied == released;
        boolean mayEnqueue = enqueued < Math.min(upload ? copied : copied + ring.size(), count);
        if (mayEnqueue) {
            int status = enqueue(enqueued++, events);
            if (status != CUresult.CUDA_SUCCESS) {
                return status;
            }
        }
        int status = arrived < enqueued && !queued
                ? observe(events, hostIsIdle && !mayEnqueue)
                : CUresult.CUDA_ERROR_NOT_READY;
        if (status == CUresult.CUDA_SUCCESS) {
            release(assignment);
        } else if (status != CUresult.CUDA_ERROR_NOT_READY) {
            return status;
        } else if (!mayEnqueue) {
            assignment.work();
        }
        return CUresult.CUDA_SUCCESS;
    }

    private int enqueue(int block, SlotEvents events) {
        // Native code takes no lock of ours. What it enqueues during this wait comes before the copy, not within it.
        boolean waitsFirst = block == 0 && (completion == Completion.STARTED || count > ring.size());
        int status = waitsFirst ? device.awaitStream() : CUresult.CUDA_SUCCESS;
        if (status == CUresult.CUDA_SUCCESS) {
            status = device.enqueue(ring.addressOf(block), blocks.start(block), blocks.start(block + 1));
        }
        return status == CUresult.CUDA_SUCCESS && isMarked(block) ? events.record(block, device.stream()) : status;
    }

    /** Asks whether the next block has arrived, or waits until it has, and counts it. */
    private int observe(SlotEvents events, boolean wait) {
        if (!isMarked(arrived) && !wait) {
            return CUresult.CUDA_ERROR_NOT_READY;
        }
        int block = isMarked(arrived) ? arrived : count - 1;
        int status = wait ? events.await(block) : events.query(block);
        if (status == CUresult.CUDA_SUCCESS) {
            arrived = block + 1;
        }
        return status;
    }

    /**
     * An upload's block needs an event only if its slot is used again. The last has one too, because a wait for the
     * stream would include what others have enqueued since.
     */
    private boolean isMarked(int block) {
        return !queued && (!upload || block + ring.size() < count || block == count - 1);
    }

    private void release(CopyThreads.Assignment assignment) {
        released = Math.min(upload ? arrived + ring.size() : arrived, count);
        if (copied < count) {
            assignment.release(released);
        }
    }
}

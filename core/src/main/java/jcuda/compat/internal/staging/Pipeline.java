package jcuda.compat.internal.staging;

import jcuda.compat.internal.link.Frame;
import jcuda.driver.CUresult;

/**
 * Copies between a Java array and the device in blocks, through a {@link Ring} of pinned memory. While the GPU copies
 * some blocks, the {@link Crew} fills or empties the slots of others.
 *
 * <p>Only the calling thread calls CUDA, and only on the caller's stream, which keeps CUDA's ordering. It uses the
 * driver API, which keeps the runtime's last error. The array is never pinned, so the garbage collector is free.
 */
final class Pipeline {
    /** A larger download's array does not fit the threads' caches, and then writing it in long runs counts for more. */
    private static final long MAX_DEALT_DOWNLOAD_BYTES_PER_THREAD = 768 << 10;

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
        this.blocks = device.upload()
                ? Blocks.ramped(device.shape(), ring.slotBytes())
                : Blocks.of(device.shape(), ring.slotBytes());
        this.count = blocks.count();
        this.upload = device.upload();
    }

    /** Returns false if CUDA reported a failure. Either way nothing touches the array any more. */
    boolean run(ArrayRegion host, Frame frame, Crew crew, int helpers) {
        Job job = job(host, helpers);
        boolean complete = false;
        try (Markers markers = new Markers(device.driver(), frame, ring.size());
                Crew.Shift shift = crew.begin(job, helpers)) {
            int status = CUresult.CUDA_SUCCESS;
            release(shift);
            while (status == CUresult.CUDA_SUCCESS && (copied < count || (queued ? enqueued : arrived) < count)) {
                status = advance(job, shift, markers);
            }
            complete = status == CUresult.CUDA_SUCCESS;
            return complete;
        } finally {
            if (!complete) {
                device.awaitStream();
            }
        }
    }

    private Job job(ArrayRegion host, int helpers) {
        Move move = new Move(host.array(), host.offset(), host.shape().merged(), Shape.linear(blocks.bytes()), upload);
        boolean dealt =
                helpers > 0 && (upload || blocks.bytes() <= (helpers + 1) * MAX_DEALT_DOWNLOAD_BYTES_PER_THREAD);
        return new Job(
                block -> move.at(ring.addressOf(block) - blocks.start(block)),
                blocks,
                dealt ? Job.Cut.DEALT : Job.Cut.CONTIGUOUS,
                helpers + 1);
    }

    /** Does the most urgent thing: keeps the GPU busy, then the crew, and else copies a slice itself. */
    private int advance(Job job, Crew.Shift shift, Markers markers) {
        while (copied < released && job.hasFinished(copied)) {
            copied++;
        }
        boolean hostIsIdle = copied == released;
        boolean mayEnqueue = enqueued < Math.min(upload ? copied : copied + ring.size(), count);
        if (mayEnqueue) {
            int status = enqueue(enqueued++, markers);
            if (status != CUresult.CUDA_SUCCESS) {
                return status;
            }
        }
        int status = arrived < enqueued && !queued
                ? observe(markers, hostIsIdle && !mayEnqueue)
                : CUresult.CUDA_ERROR_NOT_READY;
        if (status == CUresult.CUDA_SUCCESS) {
            release(shift);
        } else if (status != CUresult.CUDA_ERROR_NOT_READY) {
            return status;
        } else if (!mayEnqueue) {
            shift.work();
        }
        return CUresult.CUDA_SUCCESS;
    }

    private int enqueue(int block, Markers markers) {
        int status = block == 0 && completion == Completion.STARTED ? device.awaitStream() : CUresult.CUDA_SUCCESS;
        if (status == CUresult.CUDA_SUCCESS) {
            status = device.enqueue(ring.addressOf(block), blocks.start(block), blocks.start(block + 1));
        }
        return status == CUresult.CUDA_SUCCESS && isMarked(block) ? markers.record(block, device.stream()) : status;
    }

    /** Asks whether the next block has arrived, or waits until it has, and counts it. */
    private int observe(Markers markers, boolean wait) {
        if (!isMarked(arrived) && !wait) {
            return CUresult.CUDA_ERROR_NOT_READY;
        }
        int block = isMarked(arrived) ? arrived : count - 1;
        int status = wait ? markers.await(block) : markers.query(block);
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

    private void release(Crew.Shift shift) {
        released = Math.min(upload ? arrived + ring.size() : arrived, count);
        if (copied < count) {
            shift.release(released);
        }
    }
}

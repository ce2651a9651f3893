package jcuda.compat.internal.staging;

import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.driver.CUevent_flags.CU_EVENT_DISABLE_TIMING;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.api.RuntimeApi;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.link.Frame;
import org.jspecify.annotations.Nullable;

/**
 * Copies between a Java array and the device in blocks, through a ring of slots in pinned memory. While the GPU
 * copies some slots, the {@link Crew} fills or empties the others.
 *
 * <p>Only the calling thread calls CUDA, and only on the caller's stream, which keeps CUDA's ordering. It uses the
 * driver API, which keeps the runtime's last error. The array is never pinned, so the garbage collector is free.
 */
public final class Pipeline {
    /** Below this, CUDA's own handling of pageable memory is as fast, and does not wait for the stream. */
    private static final long MIN_UPLOAD_BYTES = 128 << 10;

    /** A download has to wait either way, and gains sooner. */
    private static final long MIN_DOWNLOAD_BYTES = 32 << 10;

    private static final int SLOTS = 4;
    private static final int MIN_BLOCK_BYTES = 512 << 10;

    /** A buffer or a part of one, and the block that is passing through it. */
    private static final class Slot {
        long address;
        long from;
        long to;
        long event;

        @Nullable
        Job job;
    }

    private final DriverApi driver;
    private final Frame frame;
    private final ArrayRegion host;
    private final DeviceEnd device;
    private final long stream;
    private final long bytes;
    private final long blockBytes;
    private final Slot[] slots = new Slot[SLOTS];
    private final List<StagingBuffer> buffers = new ArrayList<>();
    private long planned;

    private Pipeline(DriverApi driver, Frame frame, ArrayRegion host, DeviceEnd device, long stream) {
        this.driver = driver;
        this.frame = frame;
        this.host = host;
        this.device = device;
        this.stream = stream;
        this.bytes = host.shape().bytes();
        // A power of two, so that slots share a buffer without a rest. With blocks of 4 MiB and less, large uploads
        // fell to half their rate on some hosts.
        this.blockBytes = Math.min(Math.max(Long.highestOneBit(bytes / SLOTS), MIN_BLOCK_BYTES), StagingBuffer.BYTES);
        Arrays.setAll(slots, i -> new Slot());
    }

    /**
     * Makes the copy and waits for it, if it is large and plainly valid.
     *
     * @param mayBindContext whether a thread without a context gets the runtime's
     * @return false if it was not made, or not completely; the caller then leaves it to CUDA's own function
     */
    public static boolean tryCopy(
            ArrayRegion host, boolean upload, long address, Shape shape, long stream, boolean mayBindContext) {
        boolean suitable = host.shape().bytes() >= (upload ? MIN_UPLOAD_BYTES : MIN_DOWNLOAD_BYTES)
                && host.shape().isPlain()
                && shape.isPlain();
        DriverApi driver = suitable ? Backend.DRIVER.getIfAvailable() : null;
        if (driver == null) {
            return false;
        }
        DeviceEnd device = new DeviceEnd(driver, address, shape, stream, upload);
        return Streams.besideCaptures(driver, () -> {
            try (Frame frame = Frame.open()) {
                return device.liesInOneAllocation(frame)
                        && (hasContext(driver, frame) || (mayBindContext && bindContext()))
                        && new Pipeline(driver, frame, host, device, stream).run(upload);
            }
        });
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

    private boolean run(boolean upload) {
        boolean complete = false;
        try {
            borrowBuffers();
            complete = upload ? upload() : download();
            return complete;
        } finally {
            // The buffers go back to the pool, and the array to the caller, only when nothing touches them any more.
            if (!complete) {
                driver.cuStreamSynchronize(stream);
            }
            for (Slot slot : slots) {
                if (slot.job != null) {
                    slot.job.await();
                }
                if (slot.event != 0) {
                    driver.cuEventDestroy_v2(slot.event);
                }
            }
            buffers.forEach(StagingBuffer::giveBack);
        }
    }

    private void borrowBuffers() {
        for (int i = 0; i < SLOTS; i++) {
            long offset = i * blockBytes % StagingBuffer.BYTES;
            if (offset == 0) {
                buffers.add(StagingBuffer.borrow(driver, frame));
            }
            slots[i].address = buffers.get(buffers.size() - 1).address() + offset;
        }
    }

    // The crew is always one block ahead of the block that the caller finishes, so it never runs dry.
    private boolean upload() {
        startHostCopy(plan(slot(0)), true);
        for (int block = 0; ; block++) {
            Slot current = slot(block);
            boolean last = planned == bytes;
            if (!last) {
                Slot next = slot(block + 1);
                if (!awaitDevice(next)) {
                    return false;
                }
                startHostCopy(plan(next), true);
            }
            finishHostCopy(current);
            if (!enqueue(current)) {
                return false;
            }
            if (last) {
                return awaitDevice(current);
            }
        }
    }

    private boolean download() {
        for (int block = 0; block < SLOTS && planned < bytes; block++) {
            if (!enqueue(plan(slot(block)))) {
                return false;
            }
        }
        for (int block = 0; ; block++) {
            Slot current = slot(block);
            if (!awaitDevice(current)) {
                return false;
            }
            startHostCopy(current, false);
            if (block > 0) {
                Slot previous = slot(block - 1);
                finishHostCopy(previous);
                if (planned < bytes && !enqueue(plan(previous))) {
                    return false;
                }
            }
            if (current.to == bytes) {
                finishHostCopy(current);
                return true;
            }
        }
    }

    private Slot slot(int block) {
        return slots[block % SLOTS];
    }

    /** Gives the slot the next block. */
    private Slot plan(Slot slot) {
        slot.from = planned;
        slot.to = device.blockEnd(planned, blockBytes);
        planned = slot.to;
        return slot;
    }

    private void startHostCopy(Slot slot, boolean toNative) {
        Move move = new Move(
                host.array(),
                host.offset(),
                host.shape().merged(),
                slot.address - slot.from,
                Shape.linear(bytes),
                toNative);
        slot.job = Crew.start(move, slot.from, slot.to, host.isAligned() && Crew.isWorthwhile(bytes));
    }

    private static void finishHostCopy(Slot slot) {
        Job job = Objects.requireNonNull(slot.job);
        slot.job = null;
        job.finish();
    }

    private boolean enqueue(Slot slot) {
        if (!device.enqueue(slot.address, slot.from, slot.to)) {
            return false;
        }
        // An event belongs to a context, so it is made for one copy and not kept with the buffer.
        if (slot.event == 0) {
            long created = frame.slot();
            if (driver.cuEventCreate(created, CU_EVENT_DISABLE_TIMING) != 0) {
                return false;
            }
            slot.event = memory().getLong(created);
        }
        return driver.cuEventRecord(slot.event, stream) == 0;
    }

    private boolean awaitDevice(Slot slot) {
        return slot.event == 0 || driver.cuEventSynchronize(slot.event) == 0;
    }
}

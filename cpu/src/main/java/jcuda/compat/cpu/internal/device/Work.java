package jcuda.compat.cpu.internal.device;

import static jcuda.compat.internal.link.Linkers.memory;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import jcuda.compat.cpu.internal.dispatch.Status;
import jcuda.compat.cpu.internal.memory.AddressSpace;
import jcuda.compat.cpu.internal.memory.Allocation;
import jcuda.compat.internal.shape.Shape;

/**
 * One piece of work for a stream, and the memory that it needs. All checks come first, in the caller's call. What they
 * grant stays valid until the work has run, whatever the program frees in between.
 */
public final class Work implements AutoCloseable {
    /** An allocation, and the name by which a failure calls its pointer. */
    record Hold(String name, Allocation allocation) {}

    private final CpuStream stream;
    private final List<Hold> holds = new ArrayList<>();
    private final List<Long> temporaries = new ArrayList<>();
    private boolean submitted;

    public Work(CpuStream stream) {
        stream.context().requireSound();
        this.stream = stream;
    }

    public CpuStream stream() {
        return stream;
    }

    /**
     * Returns where the CPU finds a range that the device must be able to address. From now on the range counts as
     * written, so that no read of it is reported wrongly.
     */
    public long device(String name, long address, long bytes) {
        Allocation allocation = AddressSpace.requireOnDevice(name, address, bytes);
        allocation.markWritten(address, Shape.linear(bytes));
        return hold(name, allocation, address);
    }

    /** Returns uninitialised memory of its own. */
    public long scratch(long bytes) {
        long address = bytes < 0 ? 0 : memory().tryAllocate(Math.max(bytes, 1));
        if (address == 0) {
            throw Status.OUT_OF_MEMORY.because("the system did not give " + bytes + " bytes for temporary results");
        }
        temporaries.add(address);
        return address;
    }

    /** Enqueues the work, and waits for it if asked to. A capture takes it as a node, unless it must be waited for. */
    public void submit(boolean wait, Runnable work) {
        if (wait) {
            StreamCapture.refuseWaitFor(stream);
            enqueue(WorkKind.COMPUTATION, unlessFaulted(work)).join();
            stream.context().requireSound();
        } else {
            submit(WorkKind.COMPUTATION, work);
        }
    }

    /** Enqueues work that may wait for something that the caller has yet to do, if its kind says so. */
    @SuppressWarnings("FutureReturnValueIgnored") // The stream keeps it.
    public void submit(WorkKind kind, Runnable work) {
        if (StreamCapture.recording(stream) == null) {
            enqueue(kind, unlessFaulted(work));
        } else {
            CapturedWork captured = new CapturedWork(kind, work, List.copyOf(holds), List.copyOf(temporaries));
            temporaries.clear();
            stream.submit(captured);
        }
    }

    /** Enqueues a callback, which is told of a fault and not skipped. */
    @SuppressWarnings("FutureReturnValueIgnored") // The stream keeps it.
    public void submitCallback(Runnable callback) {
        StreamCapture.refuse(stream, "a callback cannot be captured, but a host function can");
        enqueue(WorkKind.HOST_FUNCTION, callback);
    }

    /** Releases the memory of work that was refused or captured. */
    @Override
    public void close() {
        if (!submitted) {
            release();
        }
    }

    long hold(String name, Allocation allocation, long address) {
        allocation.hold(name);
        holds.add(new Hold(name, allocation));
        return allocation.storageOf(address);
    }

    private Runnable unlessFaulted(Runnable work) {
        return () -> {
            if (stream.context().fault() == null) {
                work.run();
            }
        };
    }

    private CompletableFuture<Void> enqueue(WorkKind kind, Runnable work) {
        submitted = true;
        return stream.enqueue(kind, () -> {
            try {
                work.run();
            } finally {
                release();
            }
        });
    }

    private void release() {
        holds.forEach(hold -> hold.allocation().release());
        temporaries.forEach(memory()::free);
    }
}

package jcuda.compat.cpu.internal.device;

import static jcuda.compat.internal.link.Linkers.memory;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import jcuda.compat.cpu.internal.dispatch.Status;
import jcuda.compat.cpu.internal.memory.AddressSpace;
import jcuda.compat.cpu.internal.memory.Allocation;

/**
 * One piece of work for a stream, and the memory that it needs. All checks come first, in the caller's call. What they
 * grant stays valid until the work has run, whatever the program frees in between.
 */
public final class Work implements AutoCloseable {
    private final CpuStream stream;
    private final List<Runnable> releases = new ArrayList<>();
    private boolean submitted;

    public Work(CpuStream stream) {
        this.stream = stream;
    }

    public CpuStream stream() {
        return stream;
    }

    /** Returns where the CPU finds a range that the device must be able to address. */
    public long device(String name, long address, long bytes) {
        return hold(name, AddressSpace.requireOnDevice(name, address, bytes), address);
    }

    /** Returns uninitialised memory of its own. */
    public long scratch(long bytes) {
        long address = bytes < 0 ? 0 : memory().tryAllocate(Math.max(bytes, 1));
        if (address == 0) {
            throw Status.OUT_OF_MEMORY.because("the system did not give " + bytes + " bytes for temporary results");
        }
        releases.add(() -> memory().free(address));
        return address;
    }

    /** Enqueues the work, and waits for it if asked to. */
    public void submit(boolean wait, Runnable work) {
        CompletableFuture<Void> end = enqueue(WorkKind.COMPUTATION, work);
        if (wait) {
            end.join();
        }
    }

    /** Enqueues work that may wait for something that the caller has yet to do. */
    @SuppressWarnings("FutureReturnValueIgnored") // The stream keeps it.
    public void submitBlocking(WorkKind kind, Runnable work) {
        enqueue(kind, work);
    }

    /** Releases the memory of work that was refused. */
    @Override
    public void close() {
        if (!submitted) {
            release();
        }
    }

    long hold(String name, Allocation allocation, long address) {
        allocation.hold(name);
        releases.add(allocation::release);
        return allocation.storageOf(address);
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
        releases.forEach(Runnable::run);
    }
}

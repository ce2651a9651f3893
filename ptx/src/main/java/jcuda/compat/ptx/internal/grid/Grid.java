package jcuda.compat.ptx.internal.grid;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import jcuda.compat.ptx.internal.check.Checker;
import jcuda.compat.ptx.internal.device.Device;
import jcuda.compat.ptx.internal.device.KernelFault;
import jcuda.compat.ptx.internal.device.Launch;
import org.jspecify.annotations.Nullable;

/** One launch, whose blocks its workers share out among themselves. */
public final class Grid {
    /** About what a large GPU holds at once. */
    private static final int MAX_RESIDENT_THREADS = 1 << 18;

    private static final int MAX_RESIDENT_BLOCKS = 4096;

    /** Workers take about this many threads at a time, so that they seldom meet at the counter. */
    private static final int THREADS_IN_A_BATCH = 4096;

    private static final int LEAST_BATCHES_FOR_A_CORE = 16;
    private static final AtomicInteger IDS = new AtomicInteger();

    final Program program;
    final Launch launch;
    final Device device;
    final GlobalMemory global;
    final int[] parameters;
    final @Nullable Checker checker;
    final int id = IDS.incrementAndGet();

    private final long blocks;
    private final int workers;
    private final long batch;
    private final AtomicLong nextBlock = new AtomicLong();
    private volatile @Nullable Throwable failure;
    private int working;
    private boolean ended;

    public Grid(Program program, Launch launch, Device device) {
        this.program = program;
        this.launch = launch;
        this.device = device;
        global = new GlobalMemory(device);
        parameters = new int[Words.countFor(launch.parameters().length)];
        ByteBuffer.wrap(Arrays.copyOf(launch.parameters(), parameters.length * Integer.BYTES))
                .order(ByteOrder.LITTLE_ENDIAN)
                .asIntBuffer()
                .get(parameters);
        checker = launch.checked()
                ? new Checker(program.name(), program.sites(), program.observingSites(), launch, device)
                : null;
        blocks = launch.grid().count();
        // The checker's records are not made for several threads, and its reports should not vary from run to run.
        workers = launch.checked() ? 1 : (int) Math.min(device.cores(), blocks);
        long even = Math.min(THREADS_IN_A_BATCH / launch.block().count(), blocks / workers / LEAST_BATCHES_FOR_A_CORE);
        batch = program.mayWait() ? 1 : Math.max(even, 1);
    }

    /** Returns when all blocks have ended, or throws the first fault when all workers have stopped. */
    public void run() {
        for (int number = 1; number < workers; number++) {
            Worker worker = new Worker(this, number);
            device.execute(() -> work(worker));
        }
        work(new Worker(this, 0));
        awaitWorkers();
        Throwable thrown = failure;
        if (thrown instanceof OutOfMemoryError) {
            throw new KernelFault(
                    KernelFault.Reason.OUT_OF_MEMORY,
                    "kernel " + program.name()
                            + ": the Java heap has no room for its threads. -Xmx sets the heap's size");
        } else if (thrown instanceof Error error) {
            throw error;
        } else if (thrown != null) {
            throw (RuntimeException) thrown;
        }
    }

    boolean isAbandoned() {
        return failure != null || device.isCancelled();
    }

    int maxResidentBlocks() {
        return (int) Math.min(
                MAX_RESIDENT_BLOCKS, MAX_RESIDENT_THREADS / launch.block().count());
    }

    /** Returns the number of its first block. */
    long claimBatch() {
        return Math.min(nextBlock.getAndAdd(batch), blocks);
    }

    long endOfBatch(long first) {
        return Math.min(first + batch, blocks);
    }

    private void work(Worker worker) {
        synchronized (this) {
            if (ended) {
                return;
            }
            working++;
        }
        Throwable thrown = null;
        try {
            worker.run();
        } catch (RuntimeException | Error e) {
            thrown = e;
        }
        synchronized (this) {
            failure = failure == null ? thrown : failure;
            working--;
            notifyAll();
        }
    }

    /** The others still use the launch's memory, so an interrupt cannot end the wait. */
    private synchronized void awaitWorkers() {
        ended = true;
        boolean interrupted = false;
        while (working > 0) {
            try {
                wait();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}

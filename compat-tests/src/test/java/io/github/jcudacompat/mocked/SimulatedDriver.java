package io.github.jcudacompat.mocked;

import static jcuda.compat.internal.link.Linkers.memory;

import io.github.jcudacompat.support.Legacy;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntToLongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import jcuda.Pointer;
import jcuda.compat.internal.api.DriverLayouts.CUDA_MEMCPY2D;
import jcuda.driver.CUresult;
import org.mockito.invocation.InvocationOnMock;
import org.mockito.stubbing.Answer;

/**
 * Plays the driver for one allocation. Enqueued copies run as late as CUDA could run them, when something waits for
 * them or keeps asking, so a staging slot that is reused or read too early gives wrong bytes.
 */
final class SimulatedDriver implements Answer<Integer> {
    final ByteBuffer allocation;
    final Set<Long> pinned = ConcurrentHashMap.newKeySet();
    final Map<Long, Integer> liveEvents = new ConcurrentHashMap<>();
    volatile boolean streamIsBusy;

    private final List<Runnable> enqueued = new ArrayList<>();
    private int done;
    private int polls;
    private long lastEvent;

    SimulatedDriver(int bytes) {
        allocation = ByteBuffer.allocateDirect(bytes);
    }

    Pointer pointer() {
        return Legacy.at(address());
    }

    long address() {
        return memory().addressOf(allocation);
    }

    synchronized boolean isIdle() {
        return done == enqueued.size();
    }

    @Override
    public synchronized Integer answer(InvocationOnMock call) {
        long[] c = Stream.of(call.getArguments())
                .mapToLong(argument -> ((Number) argument).longValue())
                .toArray();
        switch (call.getMethod().getName()) {
            case "cuCtxGetCurrent" -> memory().putLong(c[0], 1);
            case "cuPointerGetAttribute" -> {
                memory().putLong(c[0], c[1] == 11 ? address() : allocation.capacity());
                return c[1] == 2 && !pinned.contains(c[2]) ? 1 : 0;
            }
            case "cuMemHostRegister_v2" -> pinned.add(c[0]);
            case "cuMemcpyAsync" -> enqueued.add(() -> copy(c[0], c[1], c[2]));
            case "cuMemcpy2DAsync_v2" -> enqueued.add(rectangle(c[0]));
            case "cuEventCreate" -> {
                liveEvents.put(++lastEvent, 0);
                memory().putLong(c[0], lastEvent);
            }
            case "cuEventRecord" -> liveEvents.replace(c[0], enqueued.size());
            case "cuEventSynchronize" -> runUpTo(liveEvents.get(c[0]));
            case "cuEventQuery" -> {
                return poll(liveEvents.get(c[0]));
            }
            case "cuStreamQuery" -> {
                return streamIsBusy ? CUresult.CUDA_ERROR_NOT_READY : poll(enqueued.size());
            }
            case "cuEventDestroy_v2" -> liveEvents.remove(c[0]);
            case "cuStreamSynchronize" -> runUpTo(enqueued.size());
            default -> {
                // The rest has nothing to simulate.
            }
        }
        return 0;
    }

    static void copy(long target, long source, long bytes) {
        memory().view(target, (int) bytes).put(memory().view(source, (int) bytes));
    }

    private static Runnable rectangle(long struct) {
        IntToLongFunction field = offset -> memory().getLong(struct + offset);
        long target = field.applyAsLong(CUDA_MEMCPY2D.dstHost) + field.applyAsLong(CUDA_MEMCPY2D.dstDevice);
        long source = field.applyAsLong(CUDA_MEMCPY2D.srcHost) + field.applyAsLong(CUDA_MEMCPY2D.srcDevice);
        long targetPitch = field.applyAsLong(CUDA_MEMCPY2D.dstPitch);
        long sourcePitch = field.applyAsLong(CUDA_MEMCPY2D.srcPitch);
        long width = field.applyAsLong(CUDA_MEMCPY2D.WidthInBytes);
        long rows = field.applyAsLong(CUDA_MEMCPY2D.Height);
        return () -> LongStream.range(0, rows)
                .forEach(row -> copy(target + row * targetPitch, source + row * sourcePitch, width));
    }

    /** Asking makes the GPU no faster: it gets through one copy for every few questions. */
    private int poll(int count) {
        if (done < count && ++polls % 3 == 0) {
            runUpTo(done + 1);
        }
        return done >= count ? 0 : CUresult.CUDA_ERROR_NOT_READY;
    }

    private void runUpTo(int count) {
        while (done < count) {
            enqueued.get(done++).run();
        }
    }
}

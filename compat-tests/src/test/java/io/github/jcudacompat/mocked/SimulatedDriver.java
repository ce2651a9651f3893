package io.github.jcudacompat.mocked;

import static jcuda.compat.internal.link.Linkers.memory;

import io.github.jcudacompat.kit.Legacy;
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
import jcuda.compat.internal.api.DriverLayouts.CUDA_MEMCPY3D;
import jcuda.driver.CUmemorytype;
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
    final Set<Long> mapped = ConcurrentHashMap.newKeySet();
    volatile boolean mapsHostMemory;

    /** Work that another thread enqueues when the caller next waits or asks. */
    volatile Runnable duringNextWait;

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

    synchronized void runAll() {
        runUpTo(enqueued.size());
    }

    @Override
    public synchronized Integer answer(InvocationOnMock call) {
        long[] c = Stream.of(call.getArguments())
                .mapToLong(argument -> ((Number) argument).longValue())
                .toArray();
        String function = call.getMethod().getName();
        if (duringNextWait != null && function.matches(".*(Synchronize|Query)")) {
            enqueued.add(duringNextWait);
            duringNextWait = null;
        }
        switch (function) {
            case "cuCtxGetCurrent" -> memory().putLong(c[0], 1);
            case "cuPointerGetAttribute" -> {
                boolean onDevice = c[2] >= address() && c[2] < address() + allocation.capacity();
                memory().putInt(c[0], onDevice ? CUmemorytype.CU_MEMORYTYPE_DEVICE : CUmemorytype.CU_MEMORYTYPE_HOST);
                return onDevice || pinned.contains(c[2]) ? 0 : CUresult.CUDA_ERROR_INVALID_VALUE;
            }
            case "cuMemGetAddressRange_v2" -> {
                memory().putLong(c[0], address());
                memory().putLong(c[1], allocation.capacity());
                return c[2] < address() + allocation.capacity() ? 0 : CUresult.CUDA_ERROR_NOT_FOUND;
            }
            case "cuMemCreate" -> {
                memory().putLong(c[0], 1);
                return mapsHostMemory ? 0 : CUresult.CUDA_ERROR_NOT_SUPPORTED;
            }
            case "cuMemAddressReserve" -> memory().putLong(c[0], memory().allocate(c[1]));
            case "cuMemMap" -> mapped.add(c[0]);
            case "cuMemUnmap" -> {
                memory().zero(c[0], c[1]);
                mapped.remove(c[0]);
            }
            case "cuStreamWriteValue32_v2" -> enqueued.add(() -> memory().putInt(c[1], (int) c[2]));
            case "cuMemHostRegister_v2" -> pinned.add(c[0]);
            case "cuMemcpyAsync" -> enqueued.add(() -> copy(c[0], c[1], c[2]));
            case "cuMemcpyDtoH_v2" -> {
                runAll();
                copy(c[0], c[1], c[2]);
            }
            case "cuMemcpy3DAsync_v2" -> enqueued.add(rectangle(c[0]));
            case "cuEventCreate" -> {
                liveEvents.put(++lastEvent, 0);
                memory().putLong(c[0], lastEvent);
            }
            case "cuEventRecord" -> liveEvents.replace(c[0], enqueued.size());
            case "cuEventSynchronize" -> runUpTo(liveEvents.get(c[0]));
            case "cuEventQuery" -> {
                return poll(liveEvents.get(c[0]));
            }
            case "cuEventDestroy_v2" -> liveEvents.remove(c[0]);
            case "cuStreamSynchronize" -> runAll();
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
        long target = field.applyAsLong(CUDA_MEMCPY3D.dstHost) + field.applyAsLong(CUDA_MEMCPY3D.dstDevice);
        long source = field.applyAsLong(CUDA_MEMCPY3D.srcHost) + field.applyAsLong(CUDA_MEMCPY3D.srcDevice);
        long targetPitch = field.applyAsLong(CUDA_MEMCPY3D.dstPitch);
        long sourcePitch = field.applyAsLong(CUDA_MEMCPY3D.srcPitch);
        long width = field.applyAsLong(CUDA_MEMCPY3D.WidthInBytes);
        long rows = field.applyAsLong(CUDA_MEMCPY3D.Height);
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

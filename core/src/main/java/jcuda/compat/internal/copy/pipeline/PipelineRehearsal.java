package jcuda.compat.internal.copy.pipeline;

import static jcuda.compat.internal.link.Linkers.memory;

import java.lang.invoke.MethodHandles;
import java.util.List;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.api.DriverCalls;
import jcuda.compat.internal.arraycopy.ArrayRegion;
import jcuda.compat.internal.arraycopy.CopyThread;
import jcuda.compat.internal.arraycopy.CopyThreads;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.platform.IdleTimer;
import jcuda.compat.internal.platform.Unchecked;
import jcuda.compat.internal.platform.VirtualThreads;
import jcuda.compat.internal.shape.Shape;

/** Runs the pipeline without a GPU, so that the JVM has loaded, linked and compiled it before the first real copy. */
public final class PipelineRehearsal {
    private static final int BYTES = 2 * CopyPlan.MIN_SLOT_BYTES;

    /** Enough for the optimising compiler. Code that still counts its calls is very slow when threads share it. */
    private static final int COPIES = 1500;

    private PipelineRehearsal() {}

    /** The driver links each function that is called, and answers "success" without calling it. */
    public static void run(DriverApi driver) {
        ArrayRegion host = new ArrayRegion(new float[BYTES / Float.BYTES], Float.BYTES, 0, Shape.linear(BYTES));
        CopyThreads threads = CopyThreads.withoutWorkers();
        VirtualThreads.pinned(() -> DriverCalls.besideCaptures(driver, () -> copy(host, true, driver, threads)));
        linkTheRest(driver);
        for (int i = 0; i < COPIES; i++) {
            copy(host, i % 2 == 0, driver, threads);
        }
    }

    private static boolean copy(ArrayRegion host, boolean upload, DriverApi driver, CopyThreads threads) {
        try (Frame frame = Frame.open()) {
            long slots = frame.allocate(BYTES);
            DeviceEnd device = new DeviceEnd(driver, 0, null, host.shape(), 0, upload);
            CopyPlan plan = new CopyPlan(BYTES, upload, host.bypassesCaches(BYTES), 1);
            Ring ring = plan.ring(1, 1, buffer -> slots);
            return new Pipeline(device, ring, Completion.ARRIVED).run(host, frame, threads, plan)
                    && (upload
                            ? SmallCopies.queue(host, device, ring, Completion.STARTED)
                            : SmallCopies.download(host, device, slots));
        }
    }

    /** The pool is left alone, since a program may never need its memory, or may have yet to set its size. */
    private static void linkTheRest(DriverApi driver) {
        memory().bypassesCaches(PinnedMemory.BYTES);
        driver.cuCtxGetCurrent(0);
        driver.cuCtxGetDevice(0);
        driver.cuEventQuery(0);
        driver.cuEventDestroy_v2(0);
        driver.cuDeviceGetAttribute(0, 0, 0);
        driver.cuMemGetAddressRange_v2(0, 0, 0);
        driver.cuMemCreate(0, 0, 0, 0);
        driver.cuMemAddressReserve(0, 0, 0, 0, 0);
        driver.cuMemMap(0, 0, 0, 0, 0);
        driver.cuMemSetAccess(0, 0, 0, 0);
        driver.cuMemRelease(0);
        driver.cuStreamWriteValue32_v2(0, 0, 0, 0);
        for (Class<?> type : List.of(
                DeviceRange.class,
                StagingPool.class,
                StagingPool.Loan.class,
                StagingBuffer.class,
                MappedMemory.class,
                IdleTimer.class,
                CopyThread.class)) {
            try {
                MethodHandles.lookup().ensureInitialized(type);
            } catch (IllegalAccessException impossible) {
                throw Unchecked.of(impossible);
            }
        }
    }
}

package jcuda.compat.internal.copy.pipeline;

import static jcuda.compat.internal.link.Linkers.memory;

import java.lang.invoke.MethodHandles;
import java.lang.reflect.Array;
import java.util.List;
import java.util.stream.Stream;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.arraycopy.ArrayRegion;
import jcuda.compat.internal.arraycopy.CopyThreads;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.platform.Unchecked;
import jcuda.compat.internal.shape.Shape;
import jcuda.compat.internal.stream.StreamLock;

/** Runs the pipeline without a GPU, so that the JVM has loaded, linked and compiled it before the first real copy. */
public final class PipelineRehearsal {
    private static final int BYTES = 2 * CopyPlan.MIN_SLOT_BYTES;

    /** Enough for the optimising compiler. Code that still counts its calls is very slow when threads share it. */
    private static final int COPIES = 1500;

    private PipelineRehearsal() {}

    /** The driver links each function that is called, and answers "success" without calling it. */
    public static void run(DriverApi driver) {
        // The JVM throws compiled code away when it first meets another type of array.
        List<ArrayRegion> hosts = Stream.<Object>of(
                        new float[BYTES / Float.BYTES],
                        new double[BYTES / Double.BYTES],
                        new int[BYTES / Integer.BYTES],
                        new long[BYTES / Long.BYTES],
                        new short[BYTES / Short.BYTES],
                        new char[BYTES / Character.BYTES],
                        new byte[BYTES])
                .map(array -> new ArrayRegion(array, BYTES / Array.getLength(array), 0, Shape.linear(BYTES)))
                .toList();
        CopyThreads threads = new CopyThreads(0);
        copy(hosts.get(0), true, driver, threads);
        linkTheRest(hosts.get(0), driver);
        for (int i = 0; i < COPIES; i++) {
            copy(hosts.get(i / 2 % hosts.size()), i % 2 == 0, driver, threads);
        }
    }

    private static boolean copy(ArrayRegion host, boolean upload, DriverApi driver, CopyThreads threads) {
        try (Frame frame = Frame.open()) {
            long slots = frame.allocate(BYTES);
            DeviceEnd device = new DeviceEnd(driver, 0, null, host.shape(), 0, upload);
            CopyPlan plan = new CopyPlan(BYTES, upload, host.bypassesCaches(BYTES), 1);
            Ring ring = plan.ring(1, slots);
            return new Pipeline(device, ring, Completion.ARRIVED).run(host, frame, threads, plan)
                    && (upload
                            ? SmallCopies.queue(host, device, ring, Completion.STARTED)
                            : SmallCopies.download(host, device, slots));
        }
    }

    /**
     * Each lambda takes up to a millisecond to link. The shared pool and workers are left alone, since a program may
     * never need them, or may have yet to set their sizes.
     */
    private static void linkTheRest(ArrayRegion host, DriverApi driver) {
        // These two give up when the driver names no context and no memory.
        StagedCopies.tryCopy(
                driver,
                host,
                false,
                new StagedCopies.OtherEnd(0, null, host.shape()),
                new CopyOptions(0, false, false, false));
        MappedMemory.tryAllocate(driver);

        StreamLock.rehearse();
        new StagingPool(PinnedMemory.BYTES).open().close();
        new CopyThreads(1).helpersFor(BYTES, true);
        memory().bypassesCaches(PinnedMemory.BYTES);
        driver.cuEventQuery(0);
        driver.cuEventDestroy_v2(0);
        driver.cuMemGetAddressRange_v2(0, 0, 0);
        driver.cuMemAddressReserve(0, 0, 0, 0, 0);
        driver.cuMemMap(0, 0, 0, 0, 0);
        driver.cuMemSetAccess(0, 0, 0, 0);
        driver.cuMemRelease(0);
        driver.cuStreamWriteValue32_v2(0, 0, 0, 0);
        try {
            MethodHandles.lookup().ensureInitialized(DeviceRange.class);
            MethodHandles.lookup().ensureInitialized(RepeatedUploads.class);
        } catch (IllegalAccessException impossible) {
            throw Unchecked.of(impossible);
        }
    }
}

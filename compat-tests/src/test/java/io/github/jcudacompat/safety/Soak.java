package io.github.jcudacompat.safety;

import static jcuda.runtime.JCuda.cudaFree;
import static jcuda.runtime.JCuda.cudaLaunchHostFunc;
import static jcuda.runtime.JCuda.cudaMemGetInfo;
import static jcuda.runtime.JCuda.cudaStreamAddCallback;
import static jcuda.runtime.JCuda.cudaStreamSynchronize;
import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import javax.management.JMException;
import jcuda.Pointer;
import jcuda.compat.Device;
import jcuda.compat.internal.platform.Daemons;
import jcuda.driver.JCudaDriver;
import jcuda.jcublas.JCublas2;
import jcuda.runtime.JCuda;

/**
 * A service in fast motion: threads of mixed and verified work, and then a million callbacks. It prints what the
 * process holds after each stretch, and fails if anything grows..
 */
final class Soak {
    private static final int THREADS = 16;
    private static final int STRETCHES = 6;
    private static final int CALLBACKS = 1_000_000;

    /** The threads that help with copies come and go. */
    private static final int HELPERS = 13;

    private static final long MIB = 1 << 20;

    private record Reading(
            long operations, double medianMicros, double slowMicros, MemoryUse host, Malloc malloc, long deviceBytes) {
        static final String HEADER = "     count  median us     p99 us  threads"
                + "  heap MiB  code MiB   RSS MiB  arenas MiB  malloc MiB   GPU MiB";

        static Reading of(LongStream nanos) {
            long[] sorted = nanos.sorted().toArray();
            long[] free = {0};
            long[] total = {0};
            cudaMemGetInfo(free, total);
            double median = sorted[sorted.length / 2] / 1e3;
            double slow = sorted[sorted.length * 99 / 100] / 1e3;
            return new Reading(sorted.length, median, slow, null, null, total[0] - free[0]);
        }

        /** Apart, so that the times have been let go. */
        Reading withFootprint() throws JMException {
            return new Reading(operations, medianMicros, slowMicros, MemoryUse.now(), Malloc.now(), deviceBytes);
        }

        @Override
        public String toString() {
            return String.format(
                    Locale.ROOT,
                    "%,10d %,10.1f %,10.1f %8d %,9.1f %,9.1f %,9.1f %,11.1f %,11.1f %,9.1f",
                    operations,
                    medianMicros,
                    slowMicros,
                    host.threads(),
                    (double) host.heapBytes() / MIB,
                    (double) host.codeBytes() / MIB,
                    (double) host.residentBytes() / MIB,
                    (double) malloc.arenaBytes() / MIB,
                    (double) malloc.otherBytes() / MIB,
                    (double) deviceBytes / MIB);
        }
    }

    private Soak() {}

    /** Takes the seconds of mixed work, and then its operations if it is not to have all of them. */
    public static void main(String[] args) throws Exception {
        JCuda.setExceptionsEnabled(true);
        JCudaDriver.setExceptionsEnabled(true);
        JCublas2.setExceptionsEnabled(true);
        cudaFree(new Pointer());
        long stretchNanos = TimeUnit.SECONDS.toNanos(Long.parseLong(args[0])) / STRETCHES;
        List<String> mix = args.length > 1 ? List.of(args).subList(1, args.length) : Workload.ALL;
        ExecutorService pool = Executors.newFixedThreadPool(THREADS, work -> Daemons.create("soak", work));
        try (Device gpu = Device.open(0)) {
            List<Callable<long[]>> loads = IntStream.range(0, THREADS)
                    .mapToObj(seed -> new Workload(gpu, seed, mix))
                    .<Callable<long[]>>map(load -> () -> load.runFor(stretchNanos))
                    .toList();
            assertFlat("Mixed work on " + THREADS + " threads, timed by the operation", STRETCHES, () -> {
                LongStream nanos = LongStream.empty();
                for (Future<long[]> each : pool.invokeAll(loads)) {
                    nanos = LongStream.concat(nanos, LongStream.of(each.get()));
                }
                return nanos;
            });
        }
        assertFlat(
                CALLBACKS + " callbacks, timed by the thousand",
                5,
                () -> LongStream.generate(Soak::thousandCallbacks).limit(CALLBACKS / 5 / 1000));
    }

    private static long thousandCallbacks() {
        long start = System.nanoTime();
        AtomicLong sum = new AtomicLong();
        for (int i = 0; i < 1000; i += 2) {
            cudaLaunchHostFunc(null, data -> sum.addAndGet((Integer) data), i);
            cudaStreamAddCallback(null, (stream, status, data) -> sum.addAndGet((Integer) data), i + 1, 0);
        }
        cudaStreamSynchronize(null);
        assertEquals(999 * 1000 / 2, sum.get());
        return System.nanoTime() - start;
    }

    /** The first stretch warms up, so the last is compared with the second. */
    private static void assertFlat(String title, int stretches, Callable<LongStream> stretch) throws Exception {
        System.out.println(title + "\n" + Reading.HEADER);
        List<Reading> readings = new ArrayList<>();
        for (int i = 0; i < stretches; i++) {
            Reading timed = Reading.of(stretch.call());
            readings.add(timed.withFootprint());
            System.out.println(readings.get(i));
        }
        Reading early = readings.get(1);
        Reading late = readings.get(stretches - 1);
        long allocated = late.malloc().otherBytes() - early.malloc().otherBytes();
        assertAll(
                () -> assertTrue(late.medianMicros() < 1.5 * early.medianMicros(), "latency has grown"),
                () -> assertTrue(late.host().threads() <= early.host().threads() + HELPERS, "threads have piled up"),
                () -> assertTrue(late.host().heapBytes() < early.host().heapBytes() + 4 * MIB, "the heap has grown"),
                () -> assertTrue(allocated < 3 * MIB, "native memory has grown"),
                () -> assertTrue(
                        late.host().residentBytes() < early.host().residentBytes() + 48 * MIB,
                        "resident memory has grown"),
                () -> assertTrue(late.deviceBytes() < early.deviceBytes() + 16 * MIB, "device memory has grown"));
    }
}

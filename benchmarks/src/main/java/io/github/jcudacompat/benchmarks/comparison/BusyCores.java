package io.github.jcudacompat.benchmarks.comparison;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.ScalarResult;

/** Tells JMH how many cores the Java threads kept busy during an iteration. */
public final class BusyCores implements InternalProfiler {
    static final String LABEL = "cores";

    private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    private final Map<Long, Long> cpuBefore = new HashMap<>();
    private long start;

    @Override
    public String getDescription() {
        return "The CPU time of all Java threads, as a multiple of the elapsed time";
    }

    @Override
    public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
        for (long thread : threads.getAllThreadIds()) {
            cpuBefore.put(thread, threads.getThreadCpuTime(thread));
        }
        start = System.nanoTime();
    }

    @Override
    public List<ScalarResult> afterIteration(
            BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
        double elapsed = (double) (System.nanoTime() - start);
        long cpu = 0;
        for (long thread : threads.getAllThreadIds()) {
            // A thread that has just ended has the time -1.
            cpu += Math.max(threads.getThreadCpuTime(thread) - cpuBefore.getOrDefault(thread, 0L), 0);
        }
        return List.of(new ScalarResult(LABEL, (double) cpu / elapsed, "cores", AggregationPolicy.AVG));
    }
}

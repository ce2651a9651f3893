package io.github.jcudacompat.benchmarks.comparison;

import io.github.jcudacompat.benchmarks.contenders.Api;
import io.github.jcudacompat.benchmarks.report.Figures;
import io.github.jcudacompat.benchmarks.report.Work;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * One JMH run of one benchmark with one value for each parameter.
 *
 * @param parameters those besides the API
 */
record Trial(Work work, Api api, Class<?> benchmark, String method, Map<String, Object> parameters, int threads) {
    private static final int FEW_CORES = 4;
    private static final String GARBAGE = "gc.alloc.rate.norm";

    /** Runs it in this process, and returns the medians of its iterations. */
    Figures run() throws RunnerException {
        RunResult result = new Runner(options().build()).runSingle();
        double score = result.getPrimaryResult().getStatistics().getPercentile(50);
        return new Figures(
                threads > 1 ? threads / score : score, median(result, BusyCores.LABEL), median(result, GARBAGE));
    }

    /** Runs it for long enough that the JIT compiler has done its work. */
    void rehearse(int millis) throws RunnerException {
        new Runner(options()
                        .warmupTime(TimeValue.milliseconds(millis))
                        .measurementIterations(1)
                        .build())
                .runSingle();
    }

    private ChainedOptionsBuilder options() {
        ChainedOptionsBuilder options = new OptionsBuilder()
                .include(Pattern.quote(benchmark.getName() + "." + method) + "$")
                .param("api", api.name())
                .threads(threads)
                .forks(0)
                .timeUnit(TimeUnit.NANOSECONDS)
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT);
        if (Runtime.getRuntime().availableProcessors() <= FEW_CORES) {
            options.addProfiler(QuietCompiler.class).warmupIterations(2);
        }
        options.addProfiler(GCProfiler.class).addProfiler(BusyCores.class);
        parameters.forEach((name, value) -> options.param(name, value.toString()));
        if (threads > 1) {
            // CUDA does not serve threads evenly, so it is their operations that add up, and not their times.
            // Those that are ready could even starve the set-up of the others, if JMH let them go on until all are.
            // The warm-up has to outlast the first use of all the pool's buffers.
            options.mode(Mode.Throughput)
                    .warmupTime(TimeValue.milliseconds(200))
                    .measurementTime(TimeValue.milliseconds(60))
                    .syncIterations(false);
        }
        return options;
    }

    private static double median(RunResult result, String label) {
        return Objects.requireNonNull(result.getSecondaryResults().get(label), label)
                .getStatistics()
                .getPercentile(50);
    }
}

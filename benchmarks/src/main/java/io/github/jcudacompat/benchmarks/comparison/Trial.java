package io.github.jcudacompat.benchmarks.comparison;

import io.github.jcudacompat.benchmarks.contenders.Api;
import io.github.jcudacompat.benchmarks.report.Figures;
import io.github.jcudacompat.benchmarks.report.Work;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * One JMH run of one benchmark with one value for each parameter.
 *
 * @param apis one, unless the benchmark lets several take turns
 * @param turns how many iterations each of several gets
 * @param parameters those besides the API
 */
record Trial(
        Work work,
        List<Api> apis,
        int turns,
        Class<?> benchmark,
        String method,
        Map<String, Object> parameters,
        int threads) {
    private static final int FEW_CORES = 4;
    private static final String GARBAGE = "gc.alloc.rate.norm";

    Trial(Work work, Api api, Class<?> benchmark, String method, Map<String, Object> parameters, int threads) {
        this(work, List.of(api), 1, benchmark, method, parameters, threads);
    }

    /** Runs it in this process, and returns the figures of each API's iterations. */
    Map<Api, List<Figures>> run() throws RunnerException {
        Map<Api, List<Figures>> figures = new EnumMap<>(Api.class);
        int turn = 0;
        for (IterationResult iteration :
                new Runner(options().build()).runSingle().getAggregatedResult().getIterationResults()) {
            double score = iteration.getPrimaryResult().getScore();
            figures.computeIfAbsent(apis.get(turn++ % apis.size()), first -> new ArrayList<>())
                    .add(new Figures(
                            threads > 1 ? threads / score : score,
                            secondary(iteration, BusyCores.LABEL),
                            secondary(iteration, GARBAGE)));
        }
        return figures;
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
                .param("api", apis.stream().map(Api::name).collect(Collectors.joining(" ")))
                .threads(threads)
                .forks(0)
                .timeUnit(TimeUnit.NANOSECONDS)
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT);
        if (Runtime.getRuntime().availableProcessors() <= FEW_CORES) {
            options.addProfiler(QuietCompiler.class);
        }
        options.addProfiler(GCProfiler.class).addProfiler(BusyCores.class);
        parameters.forEach((name, value) -> options.param(name, value.toString()));
        if (apis.size() > 1) {
            options.warmupIterations(apis.size()).measurementIterations(turns * apis.size());
        }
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

    private static double secondary(IterationResult iteration, String label) {
        return Objects.requireNonNull(iteration.getSecondaryResults().get(label), label)
                .getScore();
    }
}

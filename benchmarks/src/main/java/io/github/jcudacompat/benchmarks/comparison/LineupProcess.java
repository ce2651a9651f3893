package io.github.jcudacompat.benchmarks.comparison;

import io.github.jcudacompat.benchmarks.report.Figures;
import io.github.jcudacompat.benchmarks.report.Sample;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.openjdk.jmh.runner.RunnerException;

/**
 * A fork. It runs all the trials of a lineup, and prints a {@link Sample} for each. JMH's own forks run one trial each,
 * and would spend most of their time starting CUDA.
 */
public final class LineupProcess {
    private static final int REHEARSAL_MILLIS = 120;

    /** There the JIT compiler takes one of the cores until it is done. */
    private static final int TWO_CORE_REHEARSAL_MILLIS = 500;

    private LineupProcess() {}

    /** Takes the lineup and the number of the fork. */
    public static void main(String[] args) throws RunnerException {
        Lineup lineup = Lineup.valueOf(args[0]);
        boolean ours = ClassLoader.getSystemResource("jcuda/compat/Device.class") != null;
        if (ours == lineup.onUpstream) {
            throw new IllegalStateException("The class path has the wrong JCuda for " + lineup);
        }
        for (Trial trial : lineup.rehearsals()) {
            trial.rehearse(lineup == Lineup.OURS_ON_TWO_CORES ? TWO_CORE_REHEARSAL_MILLIS : REHEARSAL_MILLIS);
        }
        int jdk = Runtime.version().feature();
        int fork = Integer.parseInt(args[1]);
        Map<Trial, List<Figures>> passes = new LinkedHashMap<>();
        for (Trial trial : lineup.trials()) {
            passes.computeIfAbsent(trial, first -> new ArrayList<>()).add(trial.run());
        }
        passes.forEach((trial, figures) -> {
            figures.sort(Comparator.comparingDouble(Figures::nanos));
            Figures median = figures.get(figures.size() / 2);
            System.out.println(new Sample(trial.work(), lineup.entrant(trial.api()), jdk, fork, median).toLine());
        });
    }
}

package io.github.jcudacompat.benchmarks.comparison;

import io.github.jcudacompat.benchmarks.report.Sample;
import org.openjdk.jmh.runner.RunnerException;

/**
 * A fork. It runs all the trials of a lineup, and prints a {@link Sample} for each. JMH's own forks run one trial each,
 * and would spend most of their time starting CUDA.
 */
public final class LineupProcess {
    private LineupProcess() {}

    /** Takes the lineup and the number of the fork. */
    public static void main(String[] args) throws RunnerException {
        Lineup lineup = Lineup.valueOf(args[0]);
        boolean ours = ClassLoader.getSystemResource("jcuda/compat/Device.class") != null;
        if (ours == lineup.onUpstream) {
            throw new IllegalStateException("The class path has the wrong JCuda for " + lineup);
        }
        for (Trial trial : lineup.rehearsals()) {
            trial.rehearse();
        }
        int jdk = Runtime.version().feature();
        int fork = Integer.parseInt(args[1]);
        for (Trial trial : lineup.trials()) {
            System.out.println(new Sample(trial.work(), lineup.entrant(trial.api()), jdk, fork, trial.run()).toLine());
        }
    }
}

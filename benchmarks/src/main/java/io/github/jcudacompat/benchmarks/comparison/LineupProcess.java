package io.github.jcudacompat.benchmarks.comparison;

import io.github.jcudacompat.benchmarks.report.Figures;
import io.github.jcudacompat.benchmarks.report.Sample;
import io.github.jcudacompat.benchmarks.report.Setting;
import java.io.IOException;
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

    private LineupProcess() {}

    /** Takes the setting, whether it runs on upstream, and the number of the fork. */
    public static void main(String[] args) throws IOException, RunnerException {
        Lineup lineup = new Lineup(Setting.valueOf(args[0]), Boolean.parseBoolean(args[1]));
        boolean ours = ClassLoader.getSystemResource("jcuda/compat/Device.class") != null;
        if (ours == lineup.onUpstream()) {
            throw new IllegalStateException("The class path has the wrong JCuda for " + lineup);
        }
        for (Trial trial : lineup.rehearsals()) {
            trial.rehearse(REHEARSAL_MILLIS);
        }
        int jdk = Runtime.version().feature();
        int fork = Integer.parseInt(args[2]);
        Map<Trial, List<Figures>> passes = new LinkedHashMap<>();
        List<Process> load = new ArrayList<>();
        try {
            while (lineup.setting() == Setting.BUSY
                    && load.size() < Runtime.getRuntime().availableProcessors()) {
                // It ends with this process, also if that is killed.
                load.add(new ProcessBuilder("sh", "-c", "while [ -d /proc/$PPID ]; do :; done").start());
            }
            for (Trial trial : lineup.trials()) {
                passes.computeIfAbsent(trial, first -> new ArrayList<>()).add(trial.run());
            }
        } finally {
            load.forEach(Process::destroy);
        }
        passes.forEach((trial, figures) -> {
            figures.sort(Comparator.comparingDouble(Figures::nanos));
            Figures median = figures.get(figures.size() / 2);
            System.out.println(new Sample(trial.work(), lineup.entrant(trial.api()), jdk, fork, median).toLine());
        });
    }
}

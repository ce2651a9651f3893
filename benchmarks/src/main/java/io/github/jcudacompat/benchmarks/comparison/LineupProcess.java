package io.github.jcudacompat.benchmarks.comparison;

import io.github.jcudacompat.benchmarks.contenders.Api;
import io.github.jcudacompat.benchmarks.report.Figures;
import io.github.jcudacompat.benchmarks.report.Sample;
import io.github.jcudacompat.benchmarks.report.Setting;
import io.github.jcudacompat.benchmarks.report.Work;
import java.io.IOException;
import java.util.ArrayList;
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

    private record Subject(Work work, Api api) {}

    /** Takes the setting, and the number of the fork. */
    public static void main(String[] args) throws IOException, RunnerException {
        Lineup lineup = new Lineup(Setting.valueOf(args[0]));
        for (Trial trial : lineup.rehearsals()) {
            trial.rehearse(REHEARSAL_MILLIS);
        }
        int jdk = Runtime.version().feature();
        int fork = Integer.parseInt(args[1]);
        Map<Subject, List<Figures>> iterations = new LinkedHashMap<>();
        List<Process> load = new ArrayList<>();
        try {
            while (lineup.setting() == Setting.BUSY
                    && load.size() < Runtime.getRuntime().availableProcessors()) {
                // It ends with this process, also if that is killed.
                load.add(new ProcessBuilder("sh", "-c", "while [ -d /proc/$PPID ]; do :; done").start());
            }
            for (Trial trial : lineup.trials()) {
                trial.run()
                        .forEach((api, figures) -> iterations
                                .computeIfAbsent(new Subject(trial.work(), api), first -> new ArrayList<>())
                                .addAll(figures));
            }
        } finally {
            load.forEach(Process::destroy);
        }
        iterations.forEach((subject, figures) ->
                System.out.println(new Sample(subject.work, subject.api, jdk, fork, Figures.median(figures)).toLine()));
    }
}

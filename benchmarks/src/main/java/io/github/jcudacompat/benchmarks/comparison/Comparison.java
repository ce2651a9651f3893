package io.github.jcudacompat.benchmarks.comparison;

import io.github.jcudacompat.benchmarks.contenders.Api;
import io.github.jcudacompat.benchmarks.contenders.UpstreamLoader;
import io.github.jcudacompat.benchmarks.gpu.FirstCall;
import io.github.jcudacompat.benchmarks.report.Figures;
import io.github.jcudacompat.benchmarks.report.Report;
import io.github.jcudacompat.benchmarks.report.Sample;
import io.github.jcudacompat.benchmarks.report.Setting;
import io.github.jcudacompat.benchmarks.report.Work;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs every lineup on every JDK, round after round, and writes the samples and the report. */
public final class Comparison {
    private static final int FIRST_CALLS_PER_ROUND = 2;
    private static final int MAX_FORK_SECONDS = 120;

    private final String ourClassPath;
    private final String upstreamClassPath;
    private final Path samples;
    private int forks;

    private Comparison(String ourClassPath, String upstreamClassPath, Path samples) {
        this.ourClassPath = ourClassPath;
        this.upstreamClassPath = upstreamClassPath;
        this.samples = samples;
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        if (args.length < 5 || !args[1].matches("[1-9][0-9]?")) {
            System.err.println("usage: Comparison NEW_FOLDER ROUNDS OUR_CLASS_PATH UPSTREAM_CLASS_PATH JAVA...");
            System.exit(2);
        }
        Path samples =
                Files.createFile(Files.createDirectories(Path.of(args[0])).resolve("samples.csv"));
        Comparison comparison = new Comparison(args[2], args[3], samples);
        List<Lineup> lineups = new ArrayList<>(Lineup.all());
        for (int round = 1; round <= Integer.parseInt(args[1]); round++) {
            for (String java : Arrays.copyOfRange(args, 4, args.length)) {
                for (Lineup lineup : lineups) {
                    long start = System.nanoTime();
                    comparison.run(java, lineup);
                    System.out.printf(
                            "Round %d, %s, %s: %.1f s%n",
                            round, java, lineup.setting(), (System.nanoTime() - start) / 1e9);
                }
            }
            Collections.reverse(lineups);
        }
        Report.main(new String[] {samples.toString()});
    }

    private void run(String java, Lineup lineup) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>();
        lineup.cores().ifPresent(cores -> command.addAll(List.of("taskset", "-c", cores)));
        command.addAll(start(java, ourClassPath));
        // In a heap that is used for the first time, page faults would be timed too.
        command.addAll(List.of("-Xms2g", "-Xmx2g", "-XX:+AlwaysPreTouch"));
        command.add("-D" + UpstreamLoader.CLASS_PATH + "=" + upstreamClassPath);
        command.addAll(List.of(LineupProcess.class.getName(), lineup.setting().name(), String.valueOf(++forks)));
        List<String> lines = output(command);
        Files.write(samples, lines, StandardOpenOption.APPEND);
        int jdk = Sample.parse(lines.get(0)).jdk();
        for (int i = 0; lineup.setting() == Setting.ALL_CORES && i < FIRST_CALLS_PER_ROUND; i++) {
            timeFirstCall(start(java, ourClassPath), Api.LEGACY, jdk);
            timeFirstCall(start(java, upstreamClassPath + File.pathSeparator + ourClassPath), Api.UPSTREAM, jdk);
        }
    }

    private void timeFirstCall(List<String> java, Api api, int jdk) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(java);
        command.add(FirstCall.class.getName());
        Figures figures = new Figures(Double.parseDouble(output(command).get(0)), Double.NaN, Double.NaN);
        Sample sample = new Sample(Work.FIRST_CALL, api, jdk, ++forks, figures);
        Files.write(samples, List.of(sample.toLine()), StandardOpenOption.APPEND);
    }

    private static List<String> start(String java, String classPath) {
        return List.of(
                java, "-cp", classPath, "--enable-native-access=ALL-UNNAMED", "-Dsun.misc.unsafe.memory.access=allow");
    }

    private List<String> output(List<String> command) throws IOException, InterruptedException {
        Path printed = samples.resolveSibling("fork.txt");
        Process process = new ProcessBuilder(command)
                .redirectOutput(printed.toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        if (!process.waitFor(MAX_FORK_SECONDS, TimeUnit.SECONDS)) {
            process.destroyForcibly();
            throw new IllegalStateException(command + " hangs. See " + printed);
        }
        if (process.exitValue() != 0) {
            throw new IllegalStateException(command + " ended with status " + process.exitValue() + ". See " + printed);
        }
        List<String> lines = Files.readAllLines(printed);
        Files.delete(printed);
        return lines;
    }
}

package io.github.jcudacompat.benchmarks.report;

import io.github.jcudacompat.benchmarks.contenders.Api;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One line of {@code samples.csv}.
 *
 * @param fork the number of the process that measured it
 */
public record Sample(Work work, Api api, int jdk, int fork, Figures figures) {
    public static Sample parse(String line) {
        String[] fields = line.split(",", -1);
        if (fields.length != 9) {
            throw new IllegalArgumentException("A sample has 9 fields, unlike this line: " + line);
        }
        return new Sample(
                new Work(Work.Kind.valueOf(fields[0]), fields[1], Long.parseLong(fields[2])),
                Api.valueOf(fields[3]),
                Integer.parseInt(fields[4]),
                Integer.parseInt(fields[5]),
                new Figures(
                        Double.parseDouble(fields[6]), Double.parseDouble(fields[7]), Double.parseDouble(fields[8])));
    }

    public String toLine() {
        return Stream.of(
                        work.kind(),
                        work.name(),
                        work.bytes(),
                        api,
                        jdk,
                        fork,
                        figures.nanos(),
                        figures.cores(),
                        figures.garbage())
                .map(String::valueOf)
                .collect(Collectors.joining(","));
    }
}

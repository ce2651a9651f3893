package io.github.jcudacompat.benchmarks.report;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A Markdown table with a label on the left of each row, and figures on the right. */
final class Table {
    private final StringBuilder text = new StringBuilder();

    Table(String labels, Stream<String> figures) {
        List<String> headers = figures.toList();
        row(labels, headers.stream());
        text.append("|---|").append("--:|".repeat(headers.size())).append('\n');
    }

    void row(String label, Stream<String> cells) {
        text.append(Stream.concat(Stream.of(label), cells).collect(Collectors.joining(" | ", "| ", " |\n")));
    }

    @Override
    public String toString() {
        return text.toString();
    }
}

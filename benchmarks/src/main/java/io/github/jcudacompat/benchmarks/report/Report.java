package io.github.jcudacompat.benchmarks.report;

import io.github.jcudacompat.benchmarks.gpu.Transfer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes {@code report.md} and {@code bandwidth.svg} beside a file of samples. */
public final class Report {
    private Report() {}

    public static void main(String[] args) throws IOException {
        if (args.length != 1) {
            System.err.println("usage: Report SAMPLES_CSV");
            System.exit(2);
        }
        Path samples = Path.of(args[0]);
        Results results = new Results(
                Files.readAllLines(samples).stream().map(Sample::parse).toList());
        Files.writeString(samples.resolveSibling("report.md"), markdown(results));
        Files.writeString(samples.resolveSibling("bandwidth.svg"), Chart.draw(results));
    }

    static String markdown(Results results) {
        Tables tables = new Tables(results);
        return String.join(
                "\n",
                section("Targets", Targets.judge(results)),
                section("To the device", tables.copies(Transfer.UPLOAD)),
                section("From the device", tables.copies(Transfer.DOWNLOAD)),
                section("Uploads beside JCuda", tables.besideUpstream(Transfer.UPLOAD)),
                section("Uploads back to back beside JCuda", tables.besideUpstream(Transfer.UPLOAD_BACK_TO_BACK)),
                section("Downloads beside JCuda", tables.besideUpstream(Transfer.DOWNLOAD)),
                section("Other routes", tables.routes()),
                section("Threads", tables.streams()),
                section("Calls", tables.calls()),
                section("Launches beside C", tables.launchesBesideC()));
    }

    private static String section(String title, Table table) {
        return "### " + title + "\n\n" + table;
    }
}

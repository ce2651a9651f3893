package io.github.jcudacompat.cli.internal.doctor;

import java.util.Map;
import java.util.StringJoiner;

/** A {@link DoctorReport} for people, fit to paste into a bug report. */
final class DoctorText {
    private static final Map<String, String> LABELS =
            Map.of("version", "JCuda Compat", "os", "System", "jdk", "JDK", "linker", "Linker");

    private final StringJoiner lines = new StringJoiner(System.lineSeparator());

    private DoctorText() {}

    static String of(DoctorReport report) {
        DoctorText text = new DoctorText();
        report.system().forEach((key, value) -> text.row(LABELS.getOrDefault(key, key), value));
        report.settings().forEach((name, value) -> text.row("Setting", name + "=" + value));
        report.libraries().forEach(text::add);
        report.devices().forEach(text::add);
        report.copies().forEach(copy -> text.row("JCuda classes", copy));
        text.row(
                "Computation",
                report.computation().isEmpty()
                        ? "not tried"
                        : report.computation().get(0));
        if (report.problems().isEmpty()) {
            text.lines.add("").add("No problems found.");
        }
        report.problems()
                .forEach(problem ->
                        text.lines.add("").add("Problem: " + problem.problem()).add("Remedy:  " + problem.remedy()));
        return text.lines.toString();
    }

    private void add(DoctorReport.Library library) {
        row(library.name(), library.path() == null ? "not found" : library.version() + ", " + library.path());
        row("", library.reason());
        library.placesTried().forEach(place -> row("", "  tried " + place));
    }

    private void add(DoctorReport.Device device) {
        row(
                "Device " + device.ordinal(),
                device.name() + ", compute capability " + device.computeCapability() + ", "
                        + (device.memoryBytes() >> 20) + " MiB");
        String managed =
                device.concurrentManagedAccess() ? "yes, with advice and prefetch" : "yes, without advice and prefetch";
        row(
                "",
                "compute mode " + device.computeMode() + "; managed memory: "
                        + (device.managedMemory() ? managed : "no"));
    }

    private void row(String label, String value) {
        lines.add("%-15s%s".formatted(label.isEmpty() ? "" : label + ":", value));
    }
}

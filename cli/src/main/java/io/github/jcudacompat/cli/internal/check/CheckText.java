package io.github.jcudacompat.cli.internal.check;

import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Stream;

/** A {@link CheckReport} for people. */
final class CheckText {
    private static final int MAX_NAMES = 4;

    private final StringJoiner lines = new StringJoiner(System.lineSeparator());

    private CheckText() {}

    static String of(CheckReport report) {
        CheckText text = new CheckText();
        text.lines.add("Classes read: " + report.classesRead() + ". Members of JCuda and JCublas in use: "
                + report.membersUsed() + ".");
        text.addWork(report);
        text.addInformation(report);
        text.lines.add("");
        if (!report.swapIsEnough()) {
            text.lines.add("Result: there is more to do than the swap. See each \"To do\" above.");
        } else {
            text.lines.add(
                    report.membersUsed() == 0
                            ? "Result: nothing here calls JCuda's own API."
                            : "Result: the swap is all that is needed.");
        }
        return text.lines.toString();
    }

    private void addWork(CheckReport report) {
        section(
                "To do: members that are missing or unsupported",
                report.missing(),
                missing -> List.of(missing.member(), missing.reason(), "Used by " + some(missing.usedBy())));
        section(
                "To do: recompile these comparisons with renumbered errors",
                report.renumbered(),
                old -> List.of(
                        old.place() + " compares the status of " + old.function() + " with " + old.oldNumber(),
                        "Up to JCuda 0.9.2 that was " + old.constant() + ", which is now " + old.newNumber() + "."
                                + (old.oldNumberToday() == null
                                        ? ""
                                        : " Ignore this if it was built for today's " + old.oldNumberToday() + ".")));
        section(
                "To do: bundled copies of JCuda",
                report.bundled(),
                copy -> List.of(
                        copy.holder() + " has " + copy.classes() + " of its classes and "
                                + copy.natives().size() + " of its natives",
                        copy.remedy()));
        section(
                "To do: sibling libraries",
                report.siblings(),
                sibling -> List.of(sibling.library(), sibling.remedy(), "Used by " + some(sibling.usedBy())));
    }

    private void addInformation(CheckReport report) {
        section(
                "Deliberate differences",
                report.differences(),
                difference -> List.of(some(difference.members()), difference.text()));
        section("Other libraries on JCuda, to keep and to check as well", report.otherLibraries(), List::of);
        if (report.membersUsed() > 0) {
            List<String> gaps = Stream.concat(
                            report.siblings().stream().map(CheckReport.Sibling::library), report.needingGpu().stream())
                    .toList();
            section(
                    "CPU back end",
                    List.of(gaps.isEmpty() ? "It covers every function in use." : "It lacks " + some(gaps) + "."),
                    List::of);
        }
        section(
                "In the facade",
                report.counterparts(),
                use -> List.of(use.member() + " (" + use.uses() + "x): " + use.facade()));
    }

    /** Each item is a line, and more lines below it. */
    private <T> void section(String heading, List<T> items, Function<T, List<String>> describe) {
        if (!items.isEmpty()) {
            lines.add("").add(heading);
            items.forEach(item -> lines.add("  " + String.join(System.lineSeparator() + "    ", describe.apply(item))));
        }
    }

    private static String some(List<String> names) {
        String shown = String.join(", ", names.subList(0, Math.min(names.size(), MAX_NAMES)));
        return names.size() > MAX_NAMES ? shown + " and " + (names.size() - MAX_NAMES) + " more" : shown;
    }
}

package io.github.jcudacompat.cli.internal.check;

import io.github.jcudacompat.cli.internal.Json;
import io.github.jcudacompat.cli.internal.check.input.Omissions.Omission;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code jcuda-compat check}. */
@Command(
        name = "check",
        description =
                "Says whether jars, WARs and class folders will work with JCuda Compat. It runs none of their code.",
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {
            "0:The swap is all that is needed",
            "1:There is more to do",
            "2:A file cannot be read, or there is no class"
        })
public final class CheckCommand implements Callable<Integer> {
    /** What is printed in place of the report for people. */
    static final class Output {
        @Option(names = "--json", description = "Print the report as JSON.")
        boolean json;

        @Option(
                names = "--block",
                paramLabel = "LANGUAGE",
                description = "Print only the block that makes the swap in a build: ${COMPLETION-CANDIDATES}."
                        + " The exit status is then 0 or 2.")
        @Nullable
        Block block;
    }

    @ArgGroup
    Output output = new Output();

    @Parameters(
            paramLabel = "PATH",
            arity = "1..*",
            description = "An archive, a class file, a file with GPU code, or a folder with any of those.")
    List<Path> paths = new ArrayList<>();

    @Override
    public Integer call() {
        CheckReport report = Findings.in(Survey.of(paths));
        List<Omission> unread = report.unread();
        boolean nothingToReport = report.classesRead() == 0 && !report.hasWork();
        if (output.json) {
            System.out.println(Json.CODEC.toJson(report));
        } else if (output.block != null) {
            // A block that was made from a part of the application may lack something.
            if (unread.isEmpty() && !nothingToReport) {
                output.block.text(report.blocks().added()).lines().forEach(System.out::println);
                return 0;
            }
        } else if (!nothingToReport || unread.size() != 1) {
            System.out.println(CheckText.of(report));
        }
        if (!unread.isEmpty()) {
            Omission first = unread.get(0);
            String others = unread.size() == 1 ? "" : ". The report lists " + (unread.size() - 1) + " more";
            System.err.println(CheckText.printable("Cannot read " + first.file() + ": " + first.reason() + others));
            return 2;
        } else if (nothingToReport) {
            System.err.println("No class was found. Give the compiled application: its jars, or a folder of classes.");
            return 2;
        }
        return report.swapIsEnough() ? 0 : 1;
    }
}

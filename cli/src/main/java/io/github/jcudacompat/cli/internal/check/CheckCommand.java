package io.github.jcudacompat.cli.internal.check;

import io.github.jcudacompat.cli.internal.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code jcuda-compat check}. */
@Command(
        name = "check",
        description =
                "Says whether jars, WARs and class folders will work with JCuda Compat. It runs none of their code.",
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {"0:The swap is all that is needed", "1:There is more to do", "2:An input cannot be read"})
public final class CheckCommand implements Callable<Integer> {
    @Option(names = "--json", description = "Print the report as JSON.")
    boolean json;

    @Parameters(paramLabel = "PATH", arity = "1..*", description = "An archive, a class file, or a folder with either.")
    List<Path> paths = new ArrayList<>();

    @Override
    public Integer call() {
        CheckReport report;
        try {
            report = Findings.in(Survey.of(paths));
        } catch (UnreadableInput e) {
            System.err.println(e.getMessage());
            return 2;
        }
        System.out.println(json ? Json.CODEC.toJson(report) : CheckText.of(report));
        return report.swapIsEnough() ? 0 : 1;
    }
}

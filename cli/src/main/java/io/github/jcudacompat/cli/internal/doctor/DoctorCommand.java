package io.github.jcudacompat.cli.internal.doctor;

import io.github.jcudacompat.cli.internal.Json;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code jcuda-compat doctor}. A damaged library can crash or hang whoever loads it, so another process does that. */
@Command(
        name = "doctor",
        description =
                "Examines the JDK, the driver, CUDA's libraries and the GPUs, and gives the remedy for each problem.",
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {"0:All is well", "1:There is a problem"})
public final class DoctorCommand implements Callable<Integer> {
    private static final int PATIENCE_SECONDS = 120;

    @Option(names = "--json", description = "Print the report as JSON.")
    boolean json;

    @Option(names = "--cpu", description = "Examine the CPU back end instead of a GPU.")
    boolean cpu;

    @Option(
            names = {"-cp", "--class-path"},
            paramLabel = "PATH",
            description =
                    "Your application's class path, to look for other copies of JCuda in. The default is CLASSPATH.")
    String classPath = System.getenv().getOrDefault("CLASSPATH", "");

    @Option(names = "-D", paramLabel = "NAME=VALUE", description = "A system property, such as -Djcuda.home=/opt/cuda.")
    Map<String, String> properties = new LinkedHashMap<>();

    @Override
    public Integer call() throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("jcuda-doctor");
        DoctorReport report;
        try {
            report = examine(folder);
        } finally {
            try (Stream<Path> files = Files.list(folder)) {
                files.forEach(file -> file.toFile().delete());
            }
            folder.toFile().delete();
        }
        ClassPathCopies.find(classPath, report);
        System.out.println(json ? Json.CODEC.toJson(report) : DoctorText.of(report));
        return report.problems().isEmpty() ? 0 : 1;
    }

    private DoctorReport examine(Path folder) throws IOException, InterruptedException {
        Path results = folder.resolve("report.json");
        Path output = folder.resolve("output.txt");
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-XX:-CreateCoredumpOnCrash",
                "-XX:ErrorFile=" + folder.resolve("crash.log")));
        System.getProperties().stringPropertyNames().stream()
                .filter(name -> name.matches("(jcuda|jna)\\..*"))
                .forEach(name -> properties.putIfAbsent(name, System.getProperty(name)));
        if (cpu) {
            properties.put("jcuda.backend", "cpu");
        }
        properties.forEach((name, value) -> command.add("-D" + name + "=" + value));
        command.addAll(
                List.of("-cp", System.getProperty("java.class.path"), Examination.class.getName(), results.toString()));
        Process examiner = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        boolean ended = examiner.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS);
        examiner.destroyForcibly();
        DoctorReport report = Files.exists(results)
                ? Json.CODEC.fromJson(Files.readString(results), DoctorReport.class)
                : DoctorReport.empty();
        if (!ended || examiner.exitValue() != 0) {
            List<String> lines = Files.readAllLines(output, StandardCharsets.ISO_8859_1);
            String step = lines.stream()
                    .filter(line -> line.startsWith(Examination.STEP))
                    .reduce((earlier, later) -> later)
                    .map(line -> line.substring(Examination.STEP.length()))
                    .orElse("Java");
            String sign = lines.stream()
                    .filter(line -> line.matches("#  (SIG|EXC).*|Exception.*|Error.*"))
                    .findFirst()
                    .orElse("");
            report.addProblem(
                    ("The examination " + (ended ? "crashed" : "hung") + " at " + step + ". " + sign.replace("#  ", ""))
                            .strip(),
                    "Its files may be damaged: install " + step
                            + " again. If a driver was just updated, restart the machine.");
        }
        return report;
    }
}

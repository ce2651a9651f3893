package io.github.jcudacompat.consumers;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.jcudacompat.kit.Finished;
import io.github.jcudacompat.kit.Needs;
import io.github.jcudacompat.kit.Project;
import io.github.jcudacompat.kit.conformance.Conformance;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An application on nd4j and DL4J 0.4-rc3.7, which knows nothing of this project. */
@Conformance
class Nd4jTest {
    private static final int SCENARIOS = 2 * 50;
    private static final String MAIN = "io.github.jcudacompat.application.Scenarios";
    private static final Path MODULE = Project.ROOT.resolve("compat-tests/nd4j-application");
    private static final Path BIN = Path.of(System.getProperty("java.home"), "bin");
    private static final Path CLI = Project.ROOT.resolve("cli/target/jcuda-compat-cli.jar");
    private static final String APPLICATION =
            path(MODULE.resolve("target/test-classes"), MODULE.resolve("target/lib") + File.separator + "*");

    @Test
    void everyScenarioIsRightUnderRun() {
        assertRight(SCENARIOS, java("-jar", CLI, "run", "-XX:TieredStopAtLevel=1", "-cp", APPLICATION, MAIN));
    }

    @Test
    void ourJarsMayComeAfterNd4js() {
        assertRight(6, java("-cp", path(APPLICATION, ours()), MAIN, "product cf|dot|fft"));
    }

    @Test
    void theApplicationsOwnSettingsAndVersionDoNoHarm() {
        String path = path(MODULE.resolve("src/manual-steps"), ours(), APPLICATION);

        assertRight(4, java("-Dfake.version=true", "-cp", path, MAIN, "product cf|dot"));
    }

    @Test
    void nd4jsOwnBackEndRunsOnOurJarsWithNvccAndThoseSettings(@TempDir Path forItsKernels) {
        Needs.program("nvcc");
        Object[] withoutOurs = Stream.of(ours().split(File.pathSeparator))
                .filter(jar -> !jar.contains("jcuda-compat-nd4j"))
                .toArray();
        String path = path(MODULE.resolve("src/manual-steps"), path(withoutOurs), APPLICATION);

        Finished run = Finished.run(
                Map.of(),
                BIN.resolve("java"),
                "-Dfake.version=true",
                "-Djava.io.tmpdir=" + forItsKernels,
                "-cp",
                path,
                MAIN,
                "product cf|dot");

        assertRight(4, run);
    }

    @Test
    void oldCopyThatIsAlreadyLoadedIsNamed() {
        Finished run = java("-Dload.first=jcuda.Pointer", "-cp", path(APPLICATION, ours()), MAIN);

        assertNotEquals(0, run.status());
        assertTrue(run.err().contains("The copy of JCuda 7.0 inside nd4j is in the way"), run.err());
    }

    private static void assertRight(int count, Finished run) {
        List<String> lines = run.requireSuccess()
                .lines()
                .filter(line -> line.startsWith("= "))
                .toList();
        assertEquals(
                List.of(),
                lines.stream().filter(line -> !line.contains(": right")).toList(),
                run.err());
        assertEquals(count, lines.size());
    }

    private static String ours() {
        return java("-jar", CLI, "classpath").requireSuccess().strip();
    }

    private static String path(Object... entries) {
        return Stream.of(entries).map(String::valueOf).collect(Collectors.joining(File.pathSeparator));
    }

    /** Its {@code PATH} has no nvcc. */
    private static Finished java(Object... arguments) {
        return Finished.run(
                Map.of("PATH", BIN.toString()),
                Stream.concat(Stream.of(BIN.resolve("java"), "-XX:TieredStopAtLevel=1"), Stream.of(arguments))
                        .toArray());
    }
}

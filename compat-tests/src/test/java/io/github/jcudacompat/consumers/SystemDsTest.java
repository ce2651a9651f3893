package io.github.jcudacompat.consumers;

import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.jcudacompat.kit.Finished;
import io.github.jcudacompat.kit.Project;
import io.github.jcudacompat.kit.conformance.Conformance;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

/** The released jar of Apache SystemDS, under {@code run}. Its results on the device must be those on the CPU. */
@Conformance
class SystemDsTest {
    private static final Path MODULE = Project.ROOT.resolve("compat-tests/systemds");
    private static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");
    private static final Pattern RESULT = Pattern.compile("(?m)^= (.*): (.*)");
    private static final Pattern HEAVY_HITTER = Pattern.compile("(?m)^ +\\d+ +(\\S+) +[\\d.,]+ +\\d+");

    @TempDir
    Path scratch;

    /** SystemDS fails if another of its processes makes this folder at the same moment. */
    @BeforeAll
    static void makeItsTemporaryFolder() throws IOException {
        Files.createDirectories(Path.of("/tmp/systemds"));
    }

    @Test
    void denseProductsSolveAndRegression() {
        check("dense", 12, "ba+* tsmm r' solve +*");
    }

    @Test
    void sparseOperandsInEveryMix() {
        check("sparse", 32, "ba+* r' + - tsmm uack+ uak+");
    }

    @Test
    @Tag(Conformance.GPU_ONLY)
    void convolutionAndPooling() {
        check(
                "layers",
                9,
                "conv2d conv2d_bias_add conv2d_backward_filter conv2d_backward_data maxpooling avgpooling"
                        + " maxpooling_backward avgpooling_backward softmax");
    }

    @Test
    @Tag(Conformance.GPU_ONLY)
    void batchNormalisation() {
        check("normalisation", 7, "batch_norm2d batch_norm2d_backward");
    }

    @Test
    @Tag(Conformance.GPU_ONLY)
    void lstm() {
        check("lstm", 8, "lstm lstm_backward");
    }

    @Test
    @Tag(Conformance.CPU_ONLY)
    void layersSayThatTheyNeedAGpu() {
        Finished run = run("layers", "double", true);

        assertTrue(run.err().contains("cuDNN needs a GPU"), run.out() + run.err());
    }

    private void check(String script, int results, String operators) {
        List<String> runs = Stream.of("cpu", "double", "single")
                .parallel()
                .map(mode ->
                        (mode.equals("cpu") ? run(script, "double", false) : run(script, mode, true)).requireSuccess())
                .toList();
        Map<String, double[]> expected = resultsIn(runs.get(0));
        assertEquals(results, expected.size(), runs.get(0));
        assertAll(
                () -> compare(expected, runs.get(1), 1e-9, operators),
                // By default, cuDNN multiplies floats with 10 bits.
                () -> compare(expected, runs.get(2), script.matches("layers|lstm") ? 2e-3 : 2e-5, operators));
    }

    private static void compare(Map<String, double[]> expected, String output, double tolerance, String operators) {
        Map<String, double[]> actual = resultsIn(output);
        String rest = RESULT.matcher(output).replaceAll("").strip();
        assertEquals(expected.keySet(), actual.keySet(), rest);
        assertAll(expected.keySet().stream().<Executable>map(name -> () -> {
            double largest =
                    DoubleStream.of(expected.get(name)).map(Math::abs).max().orElseThrow();
            assertTrue(largest > 0, name);
            assertArrayEquals(expected.get(name), actual.get(name), tolerance * Math.max(largest, 1), name);
        }));
        List<String> ran =
                HEAVY_HITTER.matcher(rest).results().map(row -> row.group(1)).toList();
        for (String operator : operators.split(" ")) {
            assertTrue(ran.contains("gpu_" + operator), operator + " is not among " + ran);
        }
        assertFalse(ran.contains("ba+*") || ran.contains("solve"), ran.toString());
    }

    private static Map<String, double[]> resultsIn(String output) {
        return RESULT.matcher(output)
                .results()
                .collect(Collectors.toMap(
                        row -> row.group(1),
                        row -> Stream.of(row.group(2).strip().split(" +"))
                                .mapToDouble(Double::parseDouble)
                                .toArray()));
    }

    private Finished run(String script, String precision, boolean onDevice) {
        List<Object> command = new ArrayList<>(List.of(
                JAVA,
                "-XX:TieredStopAtLevel=1",
                "-jar",
                Project.ROOT.resolve("cli/target/jcuda-compat-cli.jar"),
                "run"));
        command.addAll(List.of("-XX:TieredStopAtLevel=1", "-Xmx1g", "-Duser.language=en", "-Duser.dir=" + scratch));
        command.addAll(
                List.of("-cp", MODULE.resolve("target/lib") + File.separator + "*", "org.apache.sysds.api.DMLScript"));
        command.addAll(onDevice ? List.of("-gpu", "force") : List.of());
        command.addAll(List.of(
                "-exec", "singlenode", "-stats", "100", "-config", MODULE.resolve("src/" + precision + ".xml")));
        command.addAll(List.of(
                "-f", MODULE.resolve("src/" + script + ".dml"), "-nvargs", onDevice ? "gpu=TRUE" : "gpu=FALSE"));
        return Finished.run(Map.of(), command.toArray());
    }
}

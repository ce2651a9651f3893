package io.github.jcudacompat.cli;

import static io.github.jcudacompat.cli.Checks.check;
import static io.github.jcudacompat.cli.Checks.report;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What {@code check} says of each release of nd4j. */
class CheckNd4jTest {
    @TempDir
    static Path folder;

    private static Path program;

    @BeforeAll
    static void compile() throws IOException {
        program = Archives.compiled(folder, "12.6.0", "class App { int status = cudaDeviceSynchronize(); }");
    }

    @ParameterizedTest
    @CsvSource({
        "nd4j-jcublas-common, 0.4-rc3.7,   0, true,  needs no nvcc",
        "nd4j-jcublas-7.0,    0.4-rc1.1,   0, true,  needs no nvcc",
        "nd4j-jcublas,        0.0.3.3,     0, false, the swap alone",
        "nd4j-jcublas,        0.0.3.5.4,   1, false, natives itself",
        "nd4j-jcublas-common, 0.0.3.5.5.5, 1, false, nvcc rejects",
        "nd4j-jcublas-7.5,    0.4-rc3.8,   1, false, Move back",
        "nd4j-jcublas-common, 0.4-rc2,     1, false, not been tried"
    })
    void releaseHasItsVerdict(String artifact, String version, int status, boolean adapted, String remedy)
            throws IOException {
        Path jar = Files.write(
                folder.resolve(version + ".jar"),
                Archives.zip(Map.of(
                        "META-INF/maven/org.nd4j/" + artifact + "/pom.properties",
                        ("version=" + version).getBytes(StandardCharsets.UTF_8))));

        JsonObject report = report(status, program, jar);

        JsonObject release = report.getAsJsonArray("nd4j").get(0).getAsJsonObject();
        assertEquals(version, release.get("version").getAsString());
        assertEquals(status == 0, release.get("works").getAsBoolean());
        assertEquals(adapted, report.get("blocks").toString().contains("jcuda-compat-nd4j"));
        assertTrue(check(program, jar).out().contains(remedy));
    }
}

package io.github.jcudacompat.cli;

import static io.github.jcudacompat.cli.Checks.check;
import static io.github.jcudacompat.cli.Checks.report;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonElement;
import io.github.jcudacompat.cli.internal.Replacements;
import io.github.jcudacompat.kit.Finished;
import io.github.jcudacompat.kit.Project;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the block says. {@code scripts/check-swap} tries it in Maven and Gradle. */
class CheckBlockTest {
    private static final Path OLDER = Project.ROOT.resolve("compat-tests/target/older-releases");
    private static final Path JCUDA = OLDER.resolve("jcuda-0.8.0.jar");

    @TempDir
    static Path folder;

    private static Path program;

    @BeforeAll
    static void compile() throws IOException {
        program = Archives.compiled(folder, "12.6.0", "class App { int status = cudaDeviceSynchronize(); }");
    }

    @Test
    void manualHasTheBlockThatIsPrinted() throws IOException {
        String manual = Files.readString(Project.ROOT.resolve("docs/migrating.md"));

        assertTrue(manual.contains("```xml\n" + block("maven") + "\n```"), block("maven"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"maven", "kotlin", "groovy"})
    void everyLibraryIsReplacedAndNothingIsAdded(String language) {
        String block = block(language);

        Replacements.ALL.forEach(each -> assertTrue(
                block.lines()
                        .anyMatch(line -> line.matches("\\W+" + each.artifact() + "\\W.*" + each.successor() + ".*")),
                each + " in " + block));
        assertFalse(block.contains("<add>") || block.contains("implementation"), block);
        assertEquals(
                block,
                report(0, program).getAsJsonObject("blocks").get(language).getAsString());
    }

    @Test
    void reportHasTheBlocksUnlessNothingConcernsJcuda() throws IOException {
        String report = check(program).out();

        for (String language : List.of("maven", "kotlin")) {
            assertTrue(report.replace("\r", "").contains(block(language).indent(2)), report);
        }
        assertFalse(
                check(Archives.compiled(folder, "12.6.0", "class App {}")).out().contains("<plugin>"));
    }

    @Test
    void nd4jGetsItsAdapterFirstAndThenWhatItCalls() {
        assertEquals(
                List.of("jcuda-compat-nd4j", "jcuda-compat-core", "jcuda-compat-cublas", "jcuda-compat-cufft"),
                added(OLDER.resolve("nd4j-jcublas-common-0.4-rc3.7.jar")));
    }

    @Test
    void copyIsMadeUpForUnlessItIsJcudasOwnArtifact() throws IOException {
        Path shaded = Files.copy(JCUDA, folder.resolve("shaded.jar"));
        Path withoutPom = folder.resolve("unzipped.jar");
        try (FileSystem jar = FileSystems.newFileSystem(shaded)) {
            Files.copy(program.resolve("App.class"), jar.getPath("App.class"));
            byte[] pointer = Files.readAllBytes(jar.getPath("jcuda/Pointer.class"));
            Files.write(withoutPom, Archives.zip(Map.of("jcuda/Pointer.class", pointer)));
        }

        assertEquals(List.of(), added(program, JCUDA));
        assertEquals(List.of("jcuda-compat-core"), added(shaded));
        assertEquals(List.of("jcuda-compat-core"), added(program, withoutPom));
    }

    @Test
    void noBlockIsPrintedForInputsThatCannotBeReadOrForWrongOptions() throws IOException {
        for (Finished run : List.of(
                check("--block=maven", program, folder.resolve("absent.jar")),
                check("--block=maven", Files.createDirectory(folder.resolve("empty"))),
                check("--block=ant", program),
                check("--block=maven", "--json", program))) {
            assertEquals(2, run.status(), run.err());
            assertEquals("", run.out());
        }
    }

    private static List<String> added(Object... paths) {
        return report(1, paths).getAsJsonObject("blocks").getAsJsonArray("added").asList().stream()
                .map(JsonElement::getAsString)
                .toList();
    }

    private static String block(String language) {
        return String.join(
                "\n",
                check("--block=" + language, program).requireSuccess().lines().toList());
    }
}

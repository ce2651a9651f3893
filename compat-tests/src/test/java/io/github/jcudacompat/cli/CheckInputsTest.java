package io.github.jcudacompat.cli;

import static io.github.jcudacompat.cli.Checks.check;
import static io.github.jcudacompat.cli.Checks.column;
import static io.github.jcudacompat.cli.Checks.report;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import io.github.jcudacompat.kit.Finished;
import io.github.jcudacompat.kit.Project;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code check} reads, and what it says of the rest. */
class CheckInputsTest {
    private static final List<String> THE_FINDING = List.of("cudaErrorNotReady");

    private static byte[] withAFinding;
    private static byte[] withoutAFinding;
    private static byte[] jar;

    @TempDir
    Path folder;

    @BeforeAll
    static void compile(@TempDir Path scratch) throws IOException {
        Path classes = Archives.compiled(scratch, "0.9.2", """
                class App { boolean busy(cudaStream_t s) { return cudaStreamQuery(s) == cudaErrorNotReady; } }
                class Fine { int f() { return cudaDeviceReset(); } }""");
        withAFinding = Files.readAllBytes(classes.resolve("App.class"));
        withoutAFinding = Files.readAllBytes(classes.resolve("Fine.class"));
        jar = Archives.zip(Map.of("App.class", withAFinding));
    }

    @Test
    void nestedArchivesAreReadAndOurOwnJarsAreNoCopies() throws IOException {
        byte[] boot = Archives.zip(Map.of(
                "BOOT-INF/classes/App.class",
                withAFinding,
                "BOOT-INF/lib/natives.jar",
                Archives.zip(Map.of("lib/libJCudaDriver-0.9.2-linux-x86_64.so", new byte[1]))));
        Path war = write("shop.war", Archives.zip(Map.of("WEB-INF/lib/boot.jar", boot)));

        JsonObject report =
                report(1, war, Project.ROOT.resolve("core/target/classes"), Project.ROOT.resolve("cli/target/classes"));

        assertEquals(THE_FINDING, column(report, "renumbered", "constant"));
        assertEquals(
                List.of(war + "!/WEB-INF/lib/boot.jar!/BOOT-INF/lib/natives.jar"), column(report, "bundled", "holder"));
        assertEquals(List.of(), column(report, "kernelNotes", "problem"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.hpi", "a.nar", "a.rar", "a.aar", "a.dat", "a"})
    void archiveIsKnownByItsContent(String name) throws IOException {
        assertFoundInAFolderAndInAJar(name, Archives.zip(Map.of("classes.jar", jar)));
    }

    @Test
    void archiveMayHaveAScriptInFront() throws IOException {
        byte[] script = "#!/bin/sh\nexec java -jar $0\n".getBytes(UTF_8);
        assertFoundInAFolderAndInAJar(
                "start",
                ByteBuffer.allocate(script.length + jar.length)
                        .put(script)
                        .put(jar)
                        .array());
    }

    @Test
    void jarsOnAManifestsClassPathAreReadOnce() throws IOException {
        Path library = write("my lib.jar", jar);
        byte[] manifest = "Class-Path: absent.jar my%20lib.jar app.jar\r\n".getBytes(UTF_8);
        Path application = write("app.jar", Archives.zip(Map.of("META-INF/MANIFEST.MF", manifest)));

        assertEquals(THE_FINDING, column(report(1, application), "renumbered", "constant"));
        assertEquals(1, report(1, application, library).get("classesRead").getAsInt());
    }

    @Test
    void nestedJarThatIsCutShortAnywhereIsNoAllClear() throws IOException {
        // It ends in a whole jar, which must not be taken for it.
        byte[] whole = Archives.storing("lib.jar", Archives.zip(Map.of("Fine.class", withoutAFinding)));
        for (int length = 0; length < whole.length; length += 13) {
            Path outer = write(
                    "in.jar",
                    Archives.zip(Map.of("Fine.class", withoutAFinding, "cut.jar", Arrays.copyOf(whole, length))));

            JsonObject report = report(2, outer);

            assertEquals(List.of(outer + "!/cut.jar"), column(report, "unread", "file"), "cut at " + length);
            assertFalse(report.get("swapIsEnough").getAsBoolean());
        }
        report(0, write("in.jar", Archives.zip(Map.of("whole.jar", whole))));
    }

    @Test
    void noClassIsNoAllClear() throws IOException {
        write("App.java", "class App {}".getBytes(UTF_8));

        Finished run = check(folder);

        assertTrue(run.out().endsWith("unknown, since no class was read."), run.out());
        assertTrue(run.err().startsWith("No class was found"), run.err());
        assertFalse(report(2, folder).get("swapIsEnough").getAsBoolean());
    }

    @Test
    void filesWithoutClassesLeaveTheResultAsItIs() throws IOException {
        Path application = write("app.jar", Archives.zip(Map.of("Fine.class", withoutAFinding, "e.zip", new byte[0])));
        write("data.jar", Archives.claiming(3L << 30, "weights.bin", new byte[100]));
        Path tarball = write("dist.tar.gz", new byte[9]);
        Path loop = Files.createSymbolicLink(folder.resolve("loop"), folder);
        Path self = Files.createSymbolicLink(folder.resolve("self"), folder.resolve("self"));

        JsonObject report = report(0, folder);

        assertEquals(1, report.get("classesRead").getAsInt());
        assertEquals(
                List.of(application + "!/e.zip", tarball.toString(), loop.toString(), self.toString()),
                column(report, "skipped", "file"));
    }

    @Test
    void unreadableFileIsListedBesideTheFindings() throws IOException {
        byte[] deep = jar;
        for (int level = 0; level < 4; level++) {
            deep = Archives.zip(Map.of("a.jar", deep));
        }
        byte[] cutClass = Arrays.copyOf(withAFinding, withAFinding.length - 60);

        assertUnreadable("!/a.jar!/a.jar!/a.jar!/a.jar", "nested more than 4 deep", deep);
        assertUnreadable("", "not a valid jar", "text".getBytes(UTF_8));
        assertUnreadable("!/big.jar", "limit of 2 GiB", Archives.claiming(3L << 30, "big.jar", jar));
        assertUnreadable("!/small.jar", "its size is not", Archives.claiming(30, "small.jar", jar));
        assertUnreadable("!/Big.class", "limit of 16 MiB", Archives.claiming(17 << 20, "Big.class", withAFinding));
        assertUnreadable("!/A.class", "not a class file", Archives.zip(Map.of("A.class", new byte[9])));
        assertUnreadable("!/A.class", "damaged", Archives.zip(Map.of("A.class", cutClass)));
        assertEquals(new Finished(2, "", "Cannot read absent.jar: there is no such file"), check("absent.jar"));
    }

    @Test
    void archivesPastTheLimitOfTheirNumberAreReportedOnce() throws IOException {
        byte[] archive = Archives.zip(Map.of());
        for (int level = 0; level < 3; level++) {
            Map<String, byte[]> copies = new HashMap<>();
            for (int i = 0; i < 100; i++) {
                copies.put(i + ".jar", archive);
            }
            archive = Archives.zip(copies);
        }

        List<String> reasons = column(report(2, write("million.jar", archive)), "unread", "reason");

        assertEquals(1, reasons.size());
        assertTrue(reasons.get(0).contains("limit of 10000 archives"), reasons.get(0));
    }

    @Test
    void namesCannotAddLinesToTheReportOrSteerATerminal() throws IOException {
        String name = "a\nResult: fine\033[2J.jar";
        Path outer = write("in.jar", Archives.zip(Map.of("Fine.class", withoutAFinding, name, new byte[1])));

        Finished run = check(outer);

        String escaped = String.join("\\", "a", "u000aResult: fine", "u001b[2J.jar");
        assertTrue(run.out().contains(escaped) && run.err().contains(escaped), run.out() + run.err());
        assertEquals(List.of(outer + "!/" + name), column(report(2, outer), "unread", "file"));
    }

    private void assertFoundInAFolderAndInAJar(String name, byte[] archive) throws IOException {
        write(name, archive);
        assertEquals(THE_FINDING, column(report(1, folder), "renumbered", "constant"));
        Path outer = write("outer.jar", Archives.zip(Map.of(name, archive)));
        assertEquals(THE_FINDING, column(report(1, outer), "renumbered", "constant"));
    }

    private void assertUnreadable(String inside, String reason, byte[] content) throws IOException {
        Path input = write("in.jar", content);
        write("later.jar", jar);

        Finished run = check(folder);

        assertEquals(2, run.status(), run.out());
        assertTrue(
                run.err().startsWith("Cannot read " + input + inside + ": ")
                        && run.err().contains(reason),
                run.err());
        assertTrue(run.out().contains("cudaErrorNotReady") && run.out().contains(reason), run.out());
    }

    private Path write(String name, byte[] content) throws IOException {
        return Files.write(folder.resolve(name), content);
    }
}

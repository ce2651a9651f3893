package io.github.jcudacompat.loading;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.jcudacompat.cli.BackendProbe;
import io.github.jcudacompat.kit.Finished;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How a process comes by the CPU back end, and what it is told when it cannot. */
class SelectionTest {
    private static final String ON_THE_CPU = "CPU back end of JCuda Compat: 5.0 []";
    private static final Map<String, String> CPU = Map.of("JCUDA_BACKEND", "cpu");

    @Test
    void isNeverChosenSilently() {
        Finished run = probe(Map.of("CUDA_VISIBLE_DEVICES", "-1"), "-Djcuda.backend=");

        assertEquals(List.of(1, ""), List.of(run.status(), run.out()));
    }

    @Test
    void propertyOutranksTheEnvironment() {
        assertEquals(
                ON_THE_CPU,
                probe(Map.of("JCUDA_BACKEND", "cuda"), "-Djcuda.backend=CPU")
                        .requireSuccess()
                        .strip());
    }

    @Test
    void unknownNameIsRefused() {
        assertFails("is 'gpu', but the back ends are 'cuda' and 'cpu'", probe(Map.of(), "-Djcuda.backend=gpu"));
    }

    @Test
    void missingModuleIsNamed() {
        // The command line's jar names it in its manifest.
        String without = classPath(entry -> !entry.matches(".*((cpu|cli).target|jcuda-compat-(cpu|cli)).*"));

        assertFails("jcuda-compat-cpu is not on the class path", probe(CPU, "-cp", without));
    }

    @Test
    void unusableTemporaryFolderIsNamed(@TempDir Path folder) throws IOException {
        Finished run =
                probe(CPU, "-Djava.io.tmpdir=" + Files.createFile(folder.resolve("file")), "-Djna.tmpdir=" + folder);

        assertFails("cannot load OpenBLAS. If the temporary folder", run);
    }

    @Test
    void senselessMemoryLimitIsRefused() {
        assertFails("is '4g', but must be a whole number of MiB, 1 or more", probe(CPU, "-Djcuda.cpu.memory=4g"));
    }

    @Test
    void senselessDebugSettingIsRefused() {
        assertFails("is 'ture', but must be true or false", probe(CPU, "-Djcuda.debug=ture"));
        assertFails("JCUDA_CPU_STRICT is 'ja', but must be true or false", probe(CPU, "-Djcuda.cpu.strict=ja"));
    }

    private static void assertFails(String reason, Finished run) {
        String error = run.err()
                .lines()
                .filter(line -> line.startsWith("Exception"))
                .findFirst()
                .orElse(run.err());
        assertTrue(error.contains("UnsatisfiedLinkError") && error.contains(reason), run.err());
    }

    private static String classPath(Predicate<String> kept) {
        return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(kept)
                .collect(Collectors.joining(File.pathSeparator));
    }

    private static Finished probe(Map<String, String> environment, Object... options) {
        return Finished.java(
                environment,
                Stream.concat(Stream.of(options), Stream.of(BackendProbe.class.getName()))
                        .toArray());
    }
}

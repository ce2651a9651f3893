package io.github.jcudacompat.loading;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.jcudacompat.cli.BackendProbe;
import io.github.jcudacompat.kit.Finished;
import io.github.jcudacompat.kit.Needs;
import io.github.jcudacompat.kit.StandIns;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which OpenBLAS the CPU back end takes. Each stand-in for it gives a number of its own as every norm. */
class OpenBlasTest {
    private static final String LIBRARY = "libopenblas.so.0";

    @TempDir
    private Path folder;

    @Test
    void bundledOneOutranksTheSystems() throws IOException {
        StandIns.compile(bundle(), LIBRARY, norm("1"));
        StandIns.compile(system(), LIBRARY, norm("2"));

        assertNorm(1);
    }

    @Test
    void systemsServesWithoutTheJar() throws IOException {
        StandIns.compile(system(), LIBRARY, norm("2"));

        assertNorm(2);
    }

    @Test
    void systemsServesWhereGlibcIsTooOld() throws IOException {
        bundleOneThatNeedsANewerGlibc();
        StandIns.compile(system(), LIBRARY, norm("2"));

        assertNorm(2);
    }

    @Test
    void tooOldAGlibcIsNamedWithTheRemedy() throws IOException {
        bundleOneThatNeedsANewerGlibc();
        // It hides any that this machine has.
        Files.createFile(Files.createDirectory(system()).resolve(LIBRARY));

        String error = probe().err();

        assertTrue(error.contains("needs glibc 2.34 or later, and this system's is older. Install the"), error);
        assertTrue(error.contains("GLIBC_9.0"), error);
    }

    @Test
    void bundledDependencyThatTheSystemLacksIsLoadedAndAnUnfitOneIsPassedOver() throws IOException {
        Path dependency = bundle().resolve("libquadmath.so.0");
        // The library asks for it by a name that no system has, and does not look beside itself.
        link(dependency, "float only_bundled(void) { return 3; }", "-Wl,-soname,libonly-bundled.so");
        link(bundle().resolve(LIBRARY), "float only_bundled(void);" + norm("only_bundled()"), dependency);
        Files.createFile(bundle().resolve("libgcc_s.so.1"));

        assertNorm(3);
    }

    private void bundleOneThatNeedsANewerGlibc() throws IOException {
        Path newer = folder.resolve("libm.so.6");
        Path versions = Files.writeString(folder.resolve("versions"), "GLIBC_9.0 { global: *; };");
        link(newer, "float newer(void) { return 1; }", "-Wl,-soname,libm.so.6,--version-script," + versions);
        link(bundle().resolve(LIBRARY), "float newer(void);" + norm("newer()"), newer);
    }

    private void link(Path library, String code, Object argument) throws IOException {
        Needs.linuxOnX86();
        Needs.program("gcc");
        Files.createDirectories(library.getParent());
        Path source = Files.writeString(folder.resolve("source.c"), code);
        Finished.outputOf("gcc", "-shared", "-fPIC", "-o", library, source, argument);
    }

    private static String norm(String value) {
        return "float snrm2_(void) { return " + value + "; }";
    }

    private Path bundle() {
        return folder.resolve("jar/org/bytedeco/openblas/linux-x86_64");
    }

    private Path system() {
        return folder.resolve("system");
    }

    private void assertNorm(float expected) {
        assertEquals(
                "CPU back end of JCuda Compat: " + expected + " []",
                probe().requireSuccess().strip());
    }

    private Finished probe() {
        String classPath = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                // The command line's jar names it in its manifest.
                .filter(entry -> !entry.matches(".*(openblas|cli.target|jcuda-compat-cli).*"))
                .collect(Collectors.joining(File.pathSeparator, folder.resolve("jar") + File.pathSeparator, ""));
        return Finished.java(
                Map.of("JCUDA_BACKEND", "cpu", "LD_LIBRARY_PATH", system().toString()),
                "-Djna.platform.library.path=" + system(),
                "-cp",
                classPath,
                BackendProbe.class.getName());
    }
}

package io.github.jcudacompat.loading;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.jcudacompat.kit.Finished;
import io.github.jcudacompat.kit.Project;
import io.github.jcudacompat.kit.StandIns;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jcuda.LibUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The real jars and natives of older releases of jcurand load on our classes, with a stand-in for cuRAND. */
class SiblingReleasesTest {
    private static final Path JARS = Project.ROOT.resolve("compat-tests/target/older-siblings");
    private static final String CURAND = "int curandGetVersion(int *version) { *version = 42; return 0; }";

    @TempDir
    static Path curand;

    @TempDir
    Path folder;

    private final List<Path> classPath = new ArrayList<>();

    /** Calls jcurand, and prints the result and the JNI libraries that are loaded. */
    public static final class Program {
        private Program() {}

        public static void main(String[] args) throws Exception {
            int[] version = {0};
            Class.forName("jcuda.jcurand.JCurand")
                    .getMethod("curandGetVersion", int[].class)
                    .invoke(null, version);
            System.out.print(version[0] + " " + mapped("/libJCurand"));
        }

        static List<String> mapped(String part) throws IOException {
            return Files.readAllLines(Path.of("/proc/self/maps")).stream()
                    .filter(line -> line.contains(part))
                    .map(line -> line.substring(line.lastIndexOf('/') + 1))
                    .distinct()
                    .sorted()
                    .toList();
        }
    }

    @BeforeAll
    static void buildCurand() throws IOException {
        StandIns.compile(curand, "libcurand.so.8.0", CURAND);
        StandIns.compile(curand, "libcurand.so.10", CURAND);
    }

    @ParameterizedTest
    @ValueSource(strings = {"0.8.0", "10.2.0", "11.8.0"})
    void firstSiblingOnTheClassPathGetsItsOwnNativeAmongOthers(String release) {
        classPath.add(classes(release));
        List.of("11.8.0", "10.2.0", "0.8.0").forEach(each -> classPath.addAll(List.of(classes(each), natives(each))));

        assertLoads(release, run());
    }

    @Test
    void nativeComesFromTheLibraryPathToo() throws IOException {
        unpack("10.2.0", "10.2.0");
        unpack("11.8.0", "12.6.0");
        classPath.add(classes("10.2.0"));

        assertLoads("10.2.0", run("-Djava.library.path=" + folder));
    }

    @Test
    void nativeThatWasRenamedToOurVersionIsTheSecondChoice() throws IOException {
        unpack("11.8.0", "12.6.0");
        classPath.addAll(List.of(classes("11.8.0"), natives("10.2.0")));

        assertLoads("12.6.0", run("-Djava.library.path=" + folder));
    }

    @Test
    void siblingThatHasLostItsVersionTakesTheOnlyNativeAndRefusesToGuess() throws IOException {
        Path repackaged = Files.copy(classes("10.2.0"), folder.resolve("application.jar"));
        try (FileSystem jar = FileSystems.newFileSystem(repackaged)) {
            Files.delete(jar.getPath("META-INF/maven/org.jcuda/jcurand/pom.properties"));
        }
        classPath.addAll(List.of(repackaged, classes("11.8.0"), natives("10.2.0")));
        assertLoads("10.2.0", run());

        classPath.add(natives("11.8.0"));
        assertFails("it is installed in the releases 10.2.0 and 11.8.0", run());
    }

    @Test
    void missingLibraryOfNvidiaIsNamed() {
        classPath.addAll(List.of(classes("0.8.0"), natives("0.8.0")));

        assertFails("libcurand.so.8.0: cannot open", run(Map.of("LD_LIBRARY_PATH", "")));
    }

    @Test
    void temporaryFolderIsCreatedAndAnUnusableOneIsNamed() throws IOException {
        classPath.addAll(List.of(classes("11.8.0"), natives("11.8.0")));
        Path options = Files.writeString(folder.resolve("options"), "-Djava.io.tmpdir=" + folder + "/\u00e9");

        assertLoads("11.8.0", run("-Djava.io.tmpdir=" + folder.resolve("not/yet")));
        assertFails("name another folder with -Djava.io.tmpdir", run(Map.of("LC_ALL", "C"), "@" + options));
    }

    @Test
    void dependentLibrariesAreOfTheSameRelease() throws Exception {
        Path dependents = folder.resolve("lib/linux/x86_64");
        StandIns.compile(folder.resolve("lib"), "libMain-11.2.0-linux-x86_64.so", "");
        StandIns.compile(dependents, "libHelper-11.2.0-linux-x86_64.so", "");
        StandIns.compile(dependents, "libPlain.so", "");
        URL[] urls = {locationOf(LibUtils.class), folder.toUri().toURL()};
        try (URLClassLoader application = new URLClassLoader(urls, null)) {
            var load = application.loadClass("jcuda.LibUtils").getMethod("loadLibrary", String.class, String[].class);

            load.invoke(null, "Main-12.6.0-linux-x86_64", new String[] {"Helper-12.6.0-linux-x86_64", "Plain"});

            assertEquals(
                    List.of("libHelper-11.2.0-linux-x86_64.so", "libMain-11.2.0-linux-x86_64.so"),
                    Program.mapped("-11.2.0-linux"));
            assertEquals(List.of("libPlain.so"), Program.mapped("/libPlain"));
            Throwable absent = assertThrows(
                    InvocationTargetException.class,
                    () -> load.invoke(null, "Absent-12.6.0-linux-x86_64", new String[0]));
            assertEquals(UnsatisfiedLinkError.class, absent.getCause().getClass());
        }
    }

    private static void assertLoads(String release, Finished run) {
        assertEquals("42 [" + nativeFile(release) + "]", run.requireSuccess());
    }

    private static void assertFails(String part, Finished run) {
        assertTrue(run.err().contains("UnsatisfiedLinkError") && run.err().contains(part), run.out() + run.err());
    }

    private Finished run(String... options) {
        return run(Map.of("LD_LIBRARY_PATH", curand.toString()), options);
    }

    private Finished run(Map<String, String> environment, String... options) {
        // The jar of the command line would bring our own jcurand back.
        List<String> entries = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> !entry.matches(".*(curand|/cli/|-cli).*"))
                .collect(Collectors.toCollection(ArrayList::new));
        classPath.forEach(jar -> entries.add(jar.toString()));
        List<String> arguments = new ArrayList<>(List.of(options));
        arguments.addAll(List.of("-cp", String.join(File.pathSeparator, entries), Program.class.getName()));
        return Finished.java(environment, arguments.toArray());
    }

    private void unpack(String release, String asRelease) throws IOException {
        try (FileSystem jar = FileSystems.newFileSystem(natives(release))) {
            Files.copy(jar.getPath("lib", nativeFile(release)), folder.resolve(nativeFile(asRelease)));
        }
    }

    private static URL locationOf(Class<?> type) {
        return type.getProtectionDomain().getCodeSource().getLocation();
    }

    private static String nativeFile(String release) {
        return "libJCurand-" + release + "-linux-x86_64.so";
    }

    private static Path classes(String release) {
        return JARS.resolve("jcurand-" + release + ".jar");
    }

    private static Path natives(String release) {
        return JARS.resolve("jcurand-natives-" + release + "-linux-x86_64.jar");
    }
}

package io.github.jcudacompat.architecture;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.jcudacompat.kit.Project;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jcuda.compat.internal.library.NativeLibraries;
import jcuda.compat.internal.library.NativeLibrary;
import org.junit.jupiter.api.Test;

/** A library is one folder, and shared code knows it only by its description. */
class LibrariesTest {
    private static final List<String> SHARED_SOURCES =
            List.of("core/src/main/java", "cli/src/main/java", "build-tools/generator/src/main/java");

    @Test
    void everyLibraryIsInTheBillOfMaterialsAndTheCommandLine() {
        for (String module : Project.modules()) {
            for (String pom : List.of("bom/pom.xml", "cli/pom.xml")) {
                assertTrue(
                        read(Project.ROOT.resolve(pom))
                                .contains(">jcuda-compat-" + Path.of(module).getFileName() + "<"),
                        pom + " lacks " + module);
            }
        }
    }

    @Test
    void everyDescriptionIsFoundAsAService() {
        assertEquals(
                Project.libraries().stream()
                        .map(library -> Project.descriptionOf(library).title())
                        .collect(Collectors.toSet()),
                NativeLibraries.all().stream().map(NativeLibrary::title).collect(Collectors.toSet()));
    }

    @Test
    void sharedCodeNamesNoLibraryOutsideTheCore() throws IOException {
        List<String> names = Project.modules().stream()
                .skip(1)
                .map(module -> Path.of(module).getFileName().toString())
                .toList();
        for (String folder : SHARED_SOURCES) {
            try (Stream<Path> files = Files.walk(Project.ROOT.resolve(folder))) {
                assertEquals(
                        List.of(),
                        // The demo is a matrix product, and kernels include the headers of random numbers.
                        files.filter(file -> Files.isRegularFile(file)
                                        && !file.endsWith("DemoCommand.java")
                                        && !file.endsWith("HeaderFolders.java"))
                                .filter(file -> names.stream().anyMatch(codeOf(file)::contains))
                                .toList());
            }
        }
    }

    /** In lower case, and without comments, which may give a library as an example. */
    private static String codeOf(Path file) {
        return read(file).replaceAll("(?s)/\\*.*?\\*/|//[^\\n]*", "").toLowerCase(Locale.ROOT);
    }

    private static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

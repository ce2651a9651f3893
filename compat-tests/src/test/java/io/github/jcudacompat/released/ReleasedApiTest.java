package io.github.jcudacompat.released;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.github.jcudacompat.cli.internal.Main;
import io.github.jcudacompat.kit.Project;
import io.github.jcudacompat.kit.conformance.EntryClasses;
import io.github.jcudacompat.kit.parity.Upstream;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import jcuda.compat.cpu.internal.CpuBackend;
import org.junit.jupiter.api.Test;

/** Code that was written for our last release still compiles and links. */
class ReleasedApiTest {
    private static final Path LIST = Project.ROOT.resolve("compat-tests/released-api.txt");
    private static final String INDENT = "  ";
    private static final String HEADING = """
            # The public API of the last release. ReleasedApiTest fails when one of these lines is no longer true.
            # The classes that JCuda has too are left out: the tests in the package parity compare them with its jars.
            # At each release, renew this file with: mvn verify -Djcuda.test.release
            """;

    @Test
    void everythingThatWasReleasedIsStillThere() throws IOException {
        List<String> lines = Files.readAllLines(LIST).stream()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .toList();
        List<String> broken = new ArrayList<>();
        String className = "";
        Set<String> facts = Set.of();
        for (String line : lines) {
            if (!line.startsWith(INDENT)) {
                className = line;
                facts = factsOf(className);
            } else if (!facts.contains(line.substring(INDENT.length()))) {
                broken.add(className + " " + line.strip());
            }
        }

        assertFalse(lines.isEmpty());
        assertEquals("", String.join("\n", broken), "The last release promised this, which is no longer true");
        // Only now, so that renewing the list cannot hide a break.
        if (Boolean.getBoolean("jcuda.test.release")) {
            Files.writeString(LIST, HEADING + currentApi());
        }
    }

    private static Set<String> factsOf(String className) {
        try {
            return PublicApi.factsOf(Class.forName(className, false, ReleasedApiTest.class.getClassLoader()));
        } catch (ClassNotFoundException gone) {
            return Set.of();
        }
    }

    private static String currentApi() {
        List<URL> artifacts = Stream.concat(EntryClasses.all().stream(), Stream.of(CpuBackend.class, Main.class))
                .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
                .distinct()
                .toList();
        StringBuilder text = new StringBuilder();
        new ClassFileImporter()
                .importUrls(artifacts).stream()
                        .filter(type -> Upstream.LATEST.loader().getResource(fileOf(type)) == null)
                        .map(JavaClass::reflect)
                        .filter(type -> PublicApi.isVisible(type) && !PublicApi.isInternal(type))
                        .sorted(Comparator.comparing(Class::getName))
                        .forEach(type -> {
                            text.append('\n').append(type.getName()).append('\n');
                            PublicApi.factsOf(type).forEach(fact -> text.append(INDENT + fact + "\n"));
                        });
        return text.toString();
    }

    private static String fileOf(JavaClass type) {
        return type.getName().replace('.', '/') + ".class";
    }
}

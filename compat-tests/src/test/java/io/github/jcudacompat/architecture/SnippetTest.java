package io.github.jcudacompat.architecture;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import io.github.jcudacompat.kit.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The manual's Java is quoted from the examples, which the build compiles. */
class SnippetTest {
    private static final Pattern SNIPPET = Pattern.compile("```java\\R(.*?)```", Pattern.DOTALL);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "README.md",
                "docs/facade.md",
                "docs/memory-advice.md",
                "docs/cpu-backend.md",
                "docs/kernels.md",
                "docs/spark.md"
            })
    void everySnippetStandsInAnExample(String page) throws IOException {
        StringBuilder examples = new StringBuilder();
        try (Stream<Path> files = Files.walk(Project.ROOT.resolve("examples"))) {
            for (Path file :
                    files.filter(each -> each.toString().endsWith(".java")).toList()) {
                examples.append(unindented(Files.readString(file)));
            }
        }
        List<String> snippets = SNIPPET.matcher(Files.readString(Project.ROOT.resolve(page)))
                .results()
                .map(match -> unindented(match.group(1)))
                .toList();

        assertNotEquals(List.of(), snippets);
        assertEquals(
                List.of(),
                snippets.stream()
                        .filter(snippet -> examples.indexOf(snippet) < 0)
                        .toList());
    }

    private static String unindented(String code) {
        return code.lines().map(String::strip).collect(Collectors.joining("\n"));
    }
}

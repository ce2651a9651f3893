package io.github.jcudacompat.cli.internal.check;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.Type;

/** Our methods that link but never work. The generator lists them from the API tables, for each entry class. */
final class Unsupported {
    private final Map<String, Map<String, String>> reasonsByClass = new HashMap<>();

    Optional<String> reasonFor(Reference reference) {
        if (!reference.isMethod()) {
            return Optional.empty();
        }
        String signature = Stream.of(Type.getArgumentTypes(reference.descriptor()))
                .map(Type::getClassName)
                .collect(Collectors.joining(",", reference.name() + "(", ")"));
        return Optional.ofNullable(reasonsByClass
                .computeIfAbsent(reference.owner(), Unsupported::read)
                .get(signature));
    }

    private static Map<String, String> read(String className) {
        String resource = "/META-INF/jcuda-compat/" + className.replace('/', '.') + ".unsupported";
        try (InputStream list = Unsupported.class.getResourceAsStream(resource)) {
            return list == null
                    ? Map.of()
                    : new String(list.readAllBytes(), StandardCharsets.UTF_8)
                            .lines()
                            .map(line -> line.split("\t", 3))
                            .collect(Collectors.toMap(row -> row[0], row -> effectOf(row[1]) + row[2] + "."));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String effectOf(String kind) {
        return kind.equals("retired") ? "It gives \"not supported\": " : "It throws, as JCuda's does: ";
    }
}

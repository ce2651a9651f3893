package io.github.jcudacompat.cli.internal.check;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/** A table among this package's resources: on each line a key, then two or more spaces, then a text. */
final class Table {
    private Table() {}

    static Map<String, String> read(String name) {
        try (InputStream content = Objects.requireNonNull(Table.class.getResourceAsStream(name), name)) {
            Map<String, String> rows = new LinkedHashMap<>();
            new String(content.readAllBytes(), StandardCharsets.UTF_8)
                    .replaceAll("\\R +", "  ")
                    .lines()
                    .filter(line -> !line.isBlank() && !line.startsWith("#"))
                    .map(line -> line.split(" {2,}", 2))
                    .forEach(row -> rows.put(row[0], row[1]));
            return rows;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

package io.github.jcudacompat.cli.internal.check;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import jcuda.compat.internal.library.NativeLibraries;

/** A table among the resources: on each line a key, then two or more spaces, then a text. */
final class Table {
    private Table() {}

    /** Each library may add rows, in a resource of the same name beside its description. */
    static Map<String, String> read(String name) {
        Map<String, String> rows = new LinkedHashMap<>();
        addRows(Table.class, name, rows);
        NativeLibraries.all().forEach(library -> addRows(library.getClass(), name, rows));
        return rows;
    }

    private static void addRows(Class<?> neighbour, String name, Map<String, String> rows) {
        try (InputStream content = neighbour.getResourceAsStream(name)) {
            String text = content == null ? "" : new String(content.readAllBytes(), StandardCharsets.UTF_8);
            text.replaceAll("\\R +", "  ")
                    .lines()
                    .filter(line -> !line.isBlank() && !line.startsWith("#"))
                    .map(line -> line.split(" {2,}", 2))
                    .forEach(row -> rows.put(row[0], row[1]));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

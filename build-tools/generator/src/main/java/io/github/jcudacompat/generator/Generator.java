package io.github.jcudacompat.generator;

import io.github.jcudacompat.generator.emit.Sources;
import io.github.jcudacompat.generator.emit.UnsupportedLists;
import io.github.jcudacompat.generator.model.Tables;
import io.github.jcudacompat.generator.table.TableReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Turns one module's tables into Java source and resources. */
public final class Generator {
    private Generator() {}

    /**
     * Takes the folder of tables and the folder to write to. With the module's class path as a third argument, it
     * checks that the result compiles with the sources in {@code java}, beside the tables.
     */
    public static void main(String[] args) throws IOException {
        Path output = Path.of(args[1]).toAbsolutePath().normalize();
        Set<Path> current = new HashSet<>();
        Tables tables = TableReader.read(Path.of(args[0]));
        Map<String, String> texts = new HashMap<>(UnsupportedLists.of(tables));
        Sources.of(tables).forEach(source -> texts.put(source.toJavaFileObject().getName(), source.toString()));
        for (Map.Entry<String, String> text : texts.entrySet()) {
            Path file = output.resolve(text.getKey());
            writeIfChanged(file, text.getValue());
            current.add(file);
        }
        deleteAllBut(current, output);
        List<Path> withRows = texts.keySet().stream()
                .filter(name -> CompilationCheck.ORIGIN.matcher(texts.get(name)).find())
                .map(output::resolve)
                .toList();
        if (args.length > 2 && !withRows.isEmpty()) {
            CompilationCheck.run(withRows, output, Path.of(args[0]).resolveSibling("java"), args[2]);
        }
    }

    // An untouched file keeps its time stamp, which spares the module a recompilation.
    private static void writeIfChanged(Path file, String text) throws IOException {
        if (!Files.exists(file) || !Files.readString(file).equals(text)) {
            Files.createDirectories(file.getParent());
            Files.writeString(file, text);
        }
    }

    private static void deleteAllBut(Set<Path> current, Path output) throws IOException {
        try (Stream<Path> files = Files.walk(output)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                if (!current.contains(file)) {
                    Files.delete(file);
                }
            }
        }
    }
}

package io.github.jcudacompat.generator;

import com.palantir.javapoet.JavaFile;
import io.github.jcudacompat.generator.emit.Sources;
import io.github.jcudacompat.generator.table.TableReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;

/** Turns one module's tables into Java source. */
public final class Generator {
    private Generator() {}

    /** Takes the folder of tables and the folder to write to. */
    public static void main(String[] args) throws IOException {
        Path output = Path.of(args[1]);
        Set<Path> current = new HashSet<>();
        for (JavaFile source : Sources.of(TableReader.read(Path.of(args[0])))) {
            Path file = output.resolve(source.toJavaFileObject().getName());
            writeIfChanged(file, source.toString());
            current.add(file);
        }
        deleteAllBut(current, output);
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

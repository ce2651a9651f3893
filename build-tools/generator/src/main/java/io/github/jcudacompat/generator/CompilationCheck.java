package io.github.jcudacompat.generator;

import com.sun.source.util.JavacTask;
import io.github.jcudacompat.generator.table.TableException;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/**
 * Has javac read the generated code, and reports each error at the row that it came from. Rows hold pieces of Java,
 * such as extents and calls, which only a compiler can check.
 */
final class CompilationCheck {
    /** Each generated method that has such Java begins with this comment. */
    static final Pattern ORIGIN = Pattern.compile("^\\s*// ([\\w.-]+:\\d+)$", Pattern.MULTILINE);

    private CompilationCheck() {}

    /** Errors in hand-written sources are left to the build's own compiler. */
    static void run(Collection<Path> files, Path generated, Path handWritten, String classPath) throws IOException {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        List<String> options = List.of(
                "-proc:none",
                "-implicit:none",
                "-Xprefer:source",
                "-cp",
                classPath,
                "-sourcepath",
                generated + File.pathSeparator + handWritten);
        try (StandardJavaFileManager manager =
                javac.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8)) {
            ((JavacTask) javac.getTask(
                            null, manager, diagnostics, options, null, manager.getJavaFileObjectsFromPaths(files)))
                    .analyze();
        }
        List<String> mistakes = new ArrayList<>();
        for (Diagnostic<? extends JavaFileObject> error : diagnostics.getDiagnostics()) {
            if (error.getKind() == Diagnostic.Kind.ERROR
                    && error.getSource() != null
                    && files.contains(Path.of(error.getSource().toUri()))) {
                mistakes.add(
                        originOf(error) + ": " + error.getMessage(Locale.ROOT).replaceAll("\\s+", " "));
            }
        }
        if (!mistakes.isEmpty()) {
            throw new TableException(mistakes.stream().distinct().toList());
        }
    }

    /** An error ahead of the first method, as in an import, belongs to the row of the whole class. */
    private static String originOf(Diagnostic<? extends JavaFileObject> error) throws IOException {
        Path file = Path.of(error.getSource().toUri());
        Matcher origin = ORIGIN.matcher(Files.readString(file));
        String place = origin.find() ? origin.group(1) : file.toString();
        for (origin.reset(); origin.find() && origin.start() < error.getPosition(); ) {
            place = origin.group(1);
        }
        return place;
    }
}

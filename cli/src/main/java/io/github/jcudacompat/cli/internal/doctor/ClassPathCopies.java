package io.github.jcudacompat.cli.internal.doctor;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import jcuda.compat.internal.library.NativeLibraries;
import jcuda.compat.internal.library.NativeLibrary;

/** Finds the copies of JCuda's classes on an application's class path. */
final class ClassPathCopies {
    private ClassPathCopies() {}

    static void find(String classPath, DoctorReport report) throws IOException {
        try (URLClassLoader application = new URLClassLoader(entriesOf(classPath), null)) {
            for (NativeLibrary library : NativeLibraries.all()) {
                if (library.replaced().isEmpty()) {
                    continue;
                }
                List<String> holders =
                        holdersOf(application, resourceOf(library.entryClasses().get(0)));
                List<String> ours =
                        holdersOf(application, resourceOf(library.getClass().getName()));
                for (String holder : holders) {
                    boolean wins = holder.equals(holders.get(0));
                    String copy = holder
                            + (ours.contains(holder) ? " (JCuda Compat, " : " (another JCuda, ")
                            + (wins ? "wins)" : "hidden)");
                    if (!report.copies().contains(copy)) {
                        report.copies().add(copy);
                        if (wins && !ours.contains(holder)) {
                            report.addProblem(
                                    "The application gets its JCuda classes from " + holder
                                            + ", and not from JCuda Compat.",
                                    "Exclude that from the build, or put the jars that"
                                            + " 'jcuda-compat classpath' prints before it.");
                        }
                    }
                }
            }
        }
    }

    private static String resourceOf(String className) {
        return className.replace('.', '/') + ".class";
    }

    private static List<String> holdersOf(URLClassLoader application, String resource) {
        return application
                .resources(resource)
                .map(found -> found.toString()
                        .replaceFirst("^jar:", "")
                        .replace(resource, "")
                        .replaceFirst("!/$", ""))
                .map(address -> Path.of(URI.create(address)).toString())
                .toList();
    }

    private static URL[] entriesOf(String classPath) throws IOException {
        List<URL> entries = new ArrayList<>();
        for (String entry : classPath.split(File.pathSeparator, -1)) {
            File[] jars = entry.endsWith("*")
                    ? new File(entry.substring(0, entry.length() - 1) + ".")
                            .listFiles((folder, name) -> name.matches("(?i).*\\.jar"))
                    : entry.isBlank() ? null : new File[] {new File(entry)};
            for (File file : Objects.requireNonNullElse(jars, new File[0])) {
                entries.add(file.toPath().normalize().toUri().toURL());
            }
        }
        return entries.toArray(URL[]::new);
    }
}

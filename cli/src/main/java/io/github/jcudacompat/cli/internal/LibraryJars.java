package io.github.jcudacompat.cli.internal;

import java.io.File;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** The jars that stand in for upstream's. */
final class LibraryJars {
    private static final List<String> ONE_CLASS_OF_EACH =
            List.of("jcuda.Pointer", "jcuda.jcublas.JCublas2", "com.sun.jna.Native");

    private LibraryJars() {}

    /** Their absolute paths, joined for a class path. */
    static String classPath() {
        return ONE_CLASS_OF_EACH.stream()
                .map(LibraryJars::jarOf)
                .distinct()
                .collect(Collectors.joining(File.pathSeparator));
    }

    private static String jarOf(String className) {
        try {
            Class<?> type = Class.forName(className, false, LibraryJars.class.getClassLoader());
            return Path.of(type.getProtectionDomain()
                            .getCodeSource()
                            .getLocation()
                            .toURI())
                    .toString();
        } catch (ClassNotFoundException | URISyntaxException e) {
            throw new IllegalStateException("The jar with " + className + " is missing from this installation", e);
        }
    }
}

package io.github.jcudacompat.parity;

import io.github.jcudacompat.support.Project;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Modifier;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Upstream's real jars, in a class loader of their own. */
final class Upstream {
    private static final Path FOLDER = Project.ROOT.resolve("compat-tests/target/upstream");
    private static final Pattern COVERED = Pattern.compile("jcuda/(runtime/|jcublas/)?(?!JCublas\\.)[\\w$]+\\.class");

    static final ClassLoader LOADER = new URLClassLoader(
            jars().stream().map(Upstream::url).toArray(URL[]::new), ClassLoader.getPlatformClassLoader());

    private Upstream() {}

    /** The public classes of {@code jcuda}, {@code jcuda.runtime} and {@code jcuda.jcublas}, but for cuBLAS v1. */
    static List<Class<?>> coveredClasses() {
        List<Class<?>> classes = new ArrayList<>();
        for (Path jar : jars()) {
            try (JarFile file = new JarFile(jar.toFile())) {
                file.stream()
                        .map(JarEntry::getName)
                        .filter(name -> COVERED.matcher(name).matches())
                        .map(name -> load(name.replace(".class", "").replace('/', '.'), LOADER))
                        .filter(type -> Modifier.isPublic(type.getModifiers()))
                        .forEach(classes::add);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return classes;
    }

    static Class<?> ours(Class<?> theirs) {
        return load(theirs.getName(), Upstream.class.getClassLoader());
    }

    static Class<?> theirs(Class<?> ours) {
        return load(ours.getName(), LOADER);
    }

    private static Class<?> load(String name, ClassLoader loader) {
        try {
            return Class.forName(name, false, loader);
        } catch (ClassNotFoundException e) {
            throw new AssertionError(name + " is missing", e);
        }
    }

    private static List<Path> jars() {
        return Stream.of(FOLDER.toFile().listFiles()).map(File::toPath).sorted().toList();
    }

    static URL url(Path path) {
        try {
            return path.toUri().toURL();
        } catch (MalformedURLException e) {
            throw new UncheckedIOException(e);
        }
    }
}

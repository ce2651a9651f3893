package io.github.jcudacompat.benchmarks.contenders;

import java.io.File;
import java.io.UncheckedIOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Loads the benchmarks' classes once more, with JCuda's jars in place of ours. Both can then take turns in one process.
 * Between processes, JCuda's times differ from its own by up to a quarter.
 */
public final class UpstreamLoader extends URLClassLoader {
    /** The system property that has JCuda's class path, without wildcards. */
    public static final String CLASS_PATH = "benchmarks.upstream";

    private static final class Shared {
        static final UpstreamLoader LOADER = new UpstreamLoader().checked();

        private Shared() {}
    }

    private UpstreamLoader() {
        super(classPath(), getPlatformClassLoader());
    }

    /** Calls the only constructor of the class's twin. The two share the JDK's types and {@link Contender}. */
    public static Object newInstance(Class<?> type, Object... arguments) {
        try {
            Constructor<?> constructor = Shared.LOADER.loadClass(type.getName()).getDeclaredConstructors()[0];
            constructor.setAccessible(true);
            return constructor.newInstance(arguments);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Cannot run " + type.getSimpleName() + " on JCuda", e);
        }
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        return name.startsWith(Contender.class.getName()) ? Class.forName(name) : super.findClass(name);
    }

    private UpstreamLoader checked() {
        try {
            if (Stream.of(loadClass("jcuda.runtime.JCuda").getDeclaredMethods())
                    .anyMatch(method -> Modifier.isNative(method.getModifiers()))) {
                return this;
            }
            throw new IllegalStateException(CLASS_PATH + " leads to our own jars, and not to JCuda's");
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException(CLASS_PATH + " does not lead to JCuda's jars", e);
        }
    }

    private static URL[] classPath() {
        String upstream = Objects.requireNonNull(System.getProperty(CLASS_PATH), CLASS_PATH + " is not set");
        URL benchmarks = Contender.class.getProtectionDomain().getCodeSource().getLocation();
        return Stream.concat(
                        Stream.of(upstream.split(File.pathSeparator)).map(UpstreamLoader::urlOf), Stream.of(benchmarks))
                .toArray(URL[]::new);
    }

    private static URL urlOf(String path) {
        try {
            return new File(path).toURI().toURL();
        } catch (MalformedURLException e) {
            throw new UncheckedIOException(e);
        }
    }
}

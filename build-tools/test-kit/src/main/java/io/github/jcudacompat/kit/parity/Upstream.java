package io.github.jcudacompat.kit.parity;

import io.github.jcudacompat.kit.Project;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The real jars of one release of upstream, in a class loader of their own. */
public record Upstream(List<Path> jars, ClassLoader loader) {
    /** 12.6.0 with its natives, and for a sibling a release that has the same public API. */
    public static final Upstream LATEST = latestOn(12);

    private Upstream(List<Path> jars, int major) {
        this(jars, UpstreamNatives.loader(jars, major));
    }

    /** 12.6.0, with natives that ask for the libraries of that major version of CUDA. */
    public static Upstream latestOn(int major) {
        return new Upstream(jarsIn("build-tools/test-kit/target/upstream", ".*"), major);
    }

    /** An older release, without natives. */
    public static Upstream release(String version) {
        String folder = "compat-tests/target/older-releases";
        List<Path> jars = jarsIn(folder, ".*-" + Pattern.quote(version) + ".jar");
        // Of some releases there are only siblings, which take the core of another.
        URL[] withCore = Stream.concat(jars.stream(), jarsIn(folder, "jcuda-11.8.0.jar").stream())
                .map(Upstream::url)
                .toArray(URL[]::new);
        return new Upstream(jars, new URLClassLoader(withCore, ClassLoader.getPlatformClassLoader()));
    }

    /** This JVM's class path, with the latest release of one sibling and its natives in front. */
    public static String classPathKeeping(String sibling) {
        Stream<String> kept = jarsIn("build-tools/test-kit/target/upstream", sibling + "-.*").stream()
                .map(Path::toString);
        return Stream.concat(kept, Stream.of(System.getProperty("java.class.path")))
                .collect(Collectors.joining(File.pathSeparator));
    }

    /** Its public classes in the packages that we replace. */
    public List<Class<?>> classes() {
        String packages = Project.entryClasses().stream()
                .map(name -> name.split("\\.")[1])
                .collect(Collectors.joining("|"));
        List<Class<?>> classes = new ArrayList<>();
        for (Path jar : jars) {
            try (JarFile file = new JarFile(jar.toFile())) {
                file.stream()
                        .map(JarEntry::getName)
                        .filter(name -> name.matches("jcuda/((" + packages + ")/)?[\\w$]+\\.class"))
                        .map(name -> load(name.replace(".class", "").replace('/', '.'), loader))
                        .filter(type -> Modifier.isPublic(type.getModifiers()))
                        .forEach(classes::add);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return classes;
    }

    /** What a class offers to the programs that link against it. */
    public static Map<String, Member> members(Class<?> type) {
        return Stream.<Member[]>of(type.getDeclaredFields(), type.getDeclaredConstructors(), type.getDeclaredMethods())
                .flatMap(Stream::of)
                .filter(member -> (member.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0)
                .collect(Collectors.toMap(
                        Upstream::declaration, member -> member, (first, same) -> first, TreeMap::new));
    }

    // No caller can tell whether a static method is native, nor whether it is final if its class cannot be extended.
    private static String declaration(Member member) {
        return member instanceof Method
                ? member.toString().replaceFirst("static (native|final) ", "static ")
                : member.toString();
    }

    /** Runs one of the tests' own classes on the latest release, and returns what it supplies. */
    public static Map<?, ?> outcomesOf(Class<? extends Supplier<Map<String, String>>> scenarios)
            throws ReflectiveOperationException {
        URL[] tests = Stream.of(scenarios, Upstream.class)
                .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
                .toArray(URL[]::new);
        ClassLoader onUpstream = new URLClassLoader(tests, LATEST.loader());
        return (Map<?, ?>) ((Supplier<?>) onUpstream
                        .loadClass(scenarios.getName())
                        .getConstructor()
                        .newInstance())
                .get();
    }

    public static Class<?> ours(Class<?> theirs) {
        return load(theirs.getName(), Upstream.class.getClassLoader());
    }

    public static Class<?> theirs(Class<?> ours) {
        return load(ours.getName(), LATEST.loader());
    }

    private static Class<?> load(String name, ClassLoader loader) {
        try {
            return Class.forName(name, false, loader);
        } catch (ClassNotFoundException e) {
            throw new AssertionError(name + " is missing", e);
        }
    }

    private static List<Path> jarsIn(String folder, String names) {
        return Stream.of(Project.ROOT.resolve(folder).toFile().listFiles((parent, name) -> name.matches(names)))
                .map(File::toPath)
                .sorted()
                .toList();
    }

    public static URL url(Path path) {
        try {
            return path.toUri().toURL();
        } catch (MalformedURLException e) {
            throw new UncheckedIOException(e);
        }
    }
}

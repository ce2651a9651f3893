package io.github.jcudacompat.nd4j.internal;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;

/**
 * nd4j's jar has a copy of JCuda 7.0, which hides our classes if it comes first on the class path. A class loader keeps
 * the first definition of a name, so ours are defined before anything asks for them.
 */
final class ShadowedClasses {
    /** A class that both have, from each package that nd4j uses. */
    private static final List<String> SAMPLES = List.of(
            "jcuda/Pointer.class",
            "jcuda/driver/JCudaDriver.class",
            "jcuda/runtime/JCuda.class",
            "jcuda/jcublas/JCublas2.class",
            "jcuda/jcufft/JCufft.class");

    /** The others extend these. */
    private static final List<String> FIRST =
            List.of("jcuda/CudaException.class", "jcuda/NativePointerObject.class", "jcuda/Pointer.class");

    private static final ClassLoader LOADER = ShadowedClasses.class.getClassLoader();
    private static boolean defined;

    private record Shadowed(String entry, MethodHandles.Lookup lookup, ByteBuffer bytes) {
        int rank() {
            return FIRST.contains(entry) ? FIRST.indexOf(entry) : FIRST.size();
        }
    }

    private ShadowedClasses() {}

    static synchronized void defineOurs() {
        if (defined) {
            return;
        }
        try {
            List<Shadowed> classes = new ArrayList<>();
            for (String sample : SAMPLES) {
                classes.addAll(shadowedBeside(sample));
            }
            // Defining a class verifies it, which loads some that it mentions. The large ones mention the small ones.
            classes.sort(Comparator.comparingInt(Shadowed::rank)
                    .thenComparingInt(each -> each.bytes().capacity()));
            for (Shadowed each : classes) {
                each.lookup().defineClass(each.bytes().array());
            }
            // Where the jars were merged into one, the old copy may have won. It lacks this method.
            Class.forName("jcuda.Pointer", false, LOADER).getMethod("getByteBuffer");
        } catch (IOException | URISyntaxException | ReflectiveOperationException | LinkageError e) {
            throw new IllegalStateException(
                    "The copy of JCuda 7.0 inside nd4j is in the way of JCuda Compat. Put jcuda-compat-nd4j and its"
                            + " dependencies before nd4j, or start the application with 'jcuda-compat run'.",
                    e);
        }
        defined = true;
    }

    private static List<Shadowed> shadowedBeside(String sample)
            throws IOException, URISyntaxException, ReflectiveOperationException {
        String folder = sample.substring(0, sample.lastIndexOf('/') + 1);
        // The old copy has no such class, so this one is from our jar.
        Class<?> anchor = Class.forName(folder.replace('/', '.') + "package-info", false, LOADER);
        String ours = rootOf(folder + "package-info.class");
        if (rootOf(sample).equals(ours)) {
            return List.of();
        }
        MethodHandles.Lookup lookup = MethodHandles.privateLookupIn(anchor, MethodHandles.lookup());
        URL location = anchor.getProtectionDomain().getCodeSource().getLocation();
        if (!location.getProtocol().equals("file")) {
            throw new IOException(location + " is not a file");
        }
        List<Shadowed> found = new ArrayList<>();
        try (JarFile jar = new JarFile(new File(location.toURI()))) {
            for (JarEntry entry : jar.stream().toList()) {
                String name = entry.getName();
                if (name.matches(folder + "[^/]+\\.class") && !rootOf(name).equals(ours)) {
                    try (InputStream content = jar.getInputStream(entry)) {
                        found.add(new Shadowed(name, lookup, ByteBuffer.wrap(content.readAllBytes())));
                    }
                }
            }
        }
        return found;
    }

    /** The address of the jar or folder from which the loader would take a file. */
    private static String rootOf(String file) {
        return String.valueOf(LOADER.getResource(file)).replace(file, "");
    }
}

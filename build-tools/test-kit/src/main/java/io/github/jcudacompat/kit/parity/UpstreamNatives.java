package io.github.jcudacompat.kit.parity;

import io.github.jcudacompat.generator.model.Library;
import io.github.jcudacompat.kit.Project;
import io.github.jcudacompat.kit.StandIns;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import jcuda.compat.internal.library.NativeLibrary;

/**
 * Unpacks upstream's natives for comparison runs. They ask for the libraries of CUDA 12 or 11, so the copies are
 * changed to ask for those of another version, whose functions are the same.
 */
public final class UpstreamNatives {
    /** Two siblings are of this release, and ask for their natives under the name of the core's. */
    private static final String OLDER = "-11.8.0-";

    private static final String LATEST = "-12.6.0-";

    private UpstreamNatives() {}

    /** Takes a folder, which then belongs first on the class path, and the major version of CUDA. */
    public static void main(String[] args) throws IOException {
        Path folder = Files.createDirectories(Path.of(args[0], "lib"));
        for (Path jar : Upstream.LATEST.jars()) {
            try (JarFile file = new JarFile(jar.toFile())) {
                for (JarEntry entry : file.stream()
                        .filter(each -> each.getName().endsWith(".so"))
                        .toList()) {
                    String name = Path.of(entry.getName()).getFileName().toString();
                    Files.write(
                            folder.resolve(name.replace(OLDER, LATEST)),
                            content(Upstream.LATEST.loader(), name, Integer.parseInt(args[1])));
                }
            }
        }
    }

    /** The jars' classes on such copies. Left alone, upstream would share one temporary file between all processes. */
    static ClassLoader loader(List<Path> jars, int major) {
        return new URLClassLoader(
                jars.stream().map(Upstream::url).toArray(URL[]::new), ClassLoader.getPlatformClassLoader()) {
            @Override
            protected String findLibrary(String name) {
                String asked = System.mapLibraryName(name);
                String file = getResource("lib/" + asked) != null ? asked : asked.replace(LATEST, OLDER);
                if (getResource("lib/" + file) == null) {
                    return null;
                }
                try {
                    Path copy = Files.write(Files.createTempFile(null, file), content(this, file, major));
                    copy.toFile().deleteOnExit();
                    return copy.toString();
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        };
    }

    private static byte[] content(ClassLoader jars, String file, int major) throws IOException {
        try (InputStream original = jars.getResourceAsStream("lib/" + file)) {
            return retargeted(original.readAllBytes(), major);
        }
    }

    // Each name is also that of a symbol version, which the file records together with its hash.
    private static byte[] retargeted(byte[] library, int major) {
        String content = new String(library, StandardCharsets.ISO_8859_1);
        for (Library table : Project.libraries()) {
            String wanted = StandIns.fileName(table.name(), major);
            for (NativeLibrary.FileName file : Project.descriptionOf(table).files()) {
                String old = file.linux();
                if (old.length() == wanted.length() && content.contains(old + '\0')) {
                    content = content.replace(old, wanted).replace(elfHash(old), elfHash(wanted));
                }
            }
        }
        return content.getBytes(StandardCharsets.ISO_8859_1);
    }

    private static String elfHash(String name) {
        int hash = 0;
        for (char character : name.toCharArray()) {
            hash = (hash << 4) + character;
            int top = hash & 0xF0000000;
            hash = (hash ^ (top >>> 24)) & ~top;
        }
        ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        return new String(bytes.putInt(hash).array(), StandardCharsets.ISO_8859_1);
    }
}

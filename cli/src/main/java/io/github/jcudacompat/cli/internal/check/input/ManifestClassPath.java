package io.github.jcudacompat.cli.internal.check.input;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** The jars that Java loads along with a jar. They are as much the application as that jar is. */
final class ManifestClassPath {
    private static final int MAX_MANIFEST_BYTES = 16 << 20;

    private ManifestClassPath() {}

    /** Those that exist: Java ignores the others too. */
    static List<Path> of(ZipFile jar, Path path) throws IOException {
        ZipEntry entry = jar.getEntry(JarFile.MANIFEST_NAME);
        if (entry == null) {
            return List.of();
        }
        String classPath;
        try (InputStream content = jar.getInputStream(entry)) {
            classPath = new Manifest(new ByteArrayInputStream(content.readNBytes(MAX_MANIFEST_BYTES)))
                    .getMainAttributes()
                    .getValue(Attributes.Name.CLASS_PATH);
        } catch (IOException e) {
            throw new UnreadableInput("its manifest is damaged (" + e.getMessage() + ")");
        }
        URI base = path.toRealPath().toUri();
        return Stream.ofNullable(classPath)
                .flatMap(all -> Stream.of(all.split("\\s+", -1)))
                .flatMap(address -> localFile(base, address))
                .filter(Files::isRegularFile)
                .toList();
    }

    private static Stream<Path> localFile(URI base, String address) {
        try {
            URI found = base.resolve(address);
            return "file".equals(found.getScheme()) && found.getAuthority() == null
                    ? Stream.of(Path.of(found))
                    : Stream.empty();
        } catch (IllegalArgumentException noAddress) {
            return Stream.empty();
        }
    }
}

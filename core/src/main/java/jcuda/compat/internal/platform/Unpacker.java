package jcuda.compat.internal.platform;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Copies native libraries out of jars, since only a file can be loaded. They are deleted at exit at the latest. */
public final class Unpacker {
    private final ClassLoader loader;

    // The folder is new and ours alone, so nobody can put a library of their own under the expected name.
    private final Path folder;

    /** As in JCuda, {@code java.io.tmpdir} may have been set since the JVM started, and need not exist yet. */
    public Unpacker(ClassLoader loader) throws IOException {
        this.loader = loader;
        try {
            Path parent = Path.of(System.getProperty("java.io.tmpdir", ""));
            if (!Files.isDirectory(parent)) {
                Files.createDirectories(parent);
            }
            folder = Files.createTempDirectory(parent, "jcuda").toAbsolutePath();
        } catch (IOException | InvalidPathException e) {
            throw new IOException("it cannot be unpacked; name another folder with -Djava.io.tmpdir (" + e + ")", e);
        }
        folder.toFile().deleteOnExit();
    }

    public Path folder() {
        return folder;
    }

    /** Returns the file, which has the last part of the resource's name. */
    public Path unpack(String resource) throws IOException {
        try (InputStream content = loader.getResourceAsStream(resource)) {
            if (content == null) {
                throw new IOException("there is no resource /" + resource);
            }
            Path file = folder.resolve(resource.substring(resource.lastIndexOf('/') + 1));
            file.toFile().deleteOnExit();
            Files.copy(content, file, StandardCopyOption.REPLACE_EXISTING);
            return file;
        }
    }
}

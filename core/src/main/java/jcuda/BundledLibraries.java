package jcuda;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Loads JNI libraries that travel inside jars. */
final class BundledLibraries {
    private static final Set<String> LOADED = new HashSet<>();

    // The folder is new and ours alone, so nobody can put a library of their own under the expected name.
    private static @Nullable Path folder;

    private BundledLibraries() {}

    static synchronized void load(String resource) throws IOException {
        if (LOADED.contains(resource)) {
            return;
        }
        try (InputStream content = BundledLibraries.class.getResourceAsStream(resource)) {
            if (content == null) {
                throw new IOException("there is no resource " + resource);
            }
            if (folder == null) {
                folder = Files.createTempDirectory("jcuda");
                folder.toFile().deleteOnExit();
            }
            Path file = folder.resolve(resource.substring(resource.lastIndexOf('/') + 1));
            Files.copy(content, file, StandardCopyOption.REPLACE_EXISTING);
            file.toFile().deleteOnExit();
            System.load(file.toAbsolutePath().toString());
        }
        LOADED.add(resource);
    }
}

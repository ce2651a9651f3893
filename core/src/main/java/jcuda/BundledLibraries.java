package jcuda;

import java.io.IOException;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import jcuda.compat.internal.platform.Unpacker;
import org.jspecify.annotations.Nullable;

/** Loads JNI libraries that travel inside jars. */
final class BundledLibraries {
    private static final Set<String> LOADED = new HashSet<>();

    private static @Nullable Unpacker unpacker;

    private BundledLibraries() {}

    static synchronized void load(String resource) throws IOException {
        if (LOADED.contains(resource)) {
            return;
        }
        // Most libraries that are asked for are absent, and need no folder.
        if (classLoader().getResource(resource) == null) {
            throw new IOException("there is no resource /" + resource);
        }
        if (unpacker == null) {
            unpacker = new Unpacker(classLoader());
        }
        System.load(unpacker.unpack(resource).toString());
        LOADED.add(resource);
    }

    /** Resources are asked of the loader, because on the module path a class sees only those of its own jar. */
    static ClassLoader classLoader() {
        return Objects.requireNonNullElseGet(
                BundledLibraries.class.getClassLoader(), ClassLoader::getSystemClassLoader);
    }
}

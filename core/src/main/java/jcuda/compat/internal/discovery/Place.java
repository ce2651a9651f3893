package jcuda.compat.internal.discovery;

import java.nio.file.Path;
import java.util.List;

/**
 * One installation that may hold CUDA's libraries.
 *
 * @param name how it came to be looked at, for messages
 * @param folders where its libraries would be
 */
record Place(String name, List<Path> folders) {
    /** The system's own search, by file name alone. */
    static final Place SYSTEM_LOADER = new Place("the system loader", List.of());

    boolean isSystemLoader() {
        return folders.isEmpty();
    }
}

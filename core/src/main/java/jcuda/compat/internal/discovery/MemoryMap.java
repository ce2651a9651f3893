package jcuda.compat.internal.discovery;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The libraries that Linux has mapped into this process. */
final class MemoryMap implements LoadedFiles {
    @Override
    public Optional<Path> find(String fileName) {
        return find(fileName, read());
    }

    /** Reads the map only once, because that takes milliseconds of a program's start. */
    @Override
    public List<Path> findAll(List<String> fileNames) {
        String map = read();
        List<Path> files = new ArrayList<>();
        for (String fileName : fileNames) {
            find(fileName, map).ifPresent(files::add);
        }
        return files;
    }

    private static Optional<Path> find(String fileName, String map) {
        // The process maps the file that links lead to, such as libcudart.so.13.0.96 or libcuda.so.580.95.05. A stub
        // has no version at all.
        String unversioned = fileName.substring(0, fileName.indexOf(".so") + ".so".length());
        int versioned = map.indexOf("/" + (unversioned.equals("libcuda.so") ? unversioned : fileName));
        int name = versioned >= 0 ? versioned : map.indexOf("/stubs/" + unversioned + "\n");
        if (name < 0) {
            return Optional.empty();
        }
        try {
            int path = map.indexOf('/', map.lastIndexOf('\n', name) + 1);
            return Optional.of(Path.of(map.substring(path, map.indexOf('\n', name))));
        } catch (InvalidPathException unknowable) {
            return Optional.empty();
        }
    }

    private static String read() {
        try (InputStream map = new FileInputStream("/proc/self/maps")) {
            return new String(map.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException unknowable) {
            return "";
        }
    }
}

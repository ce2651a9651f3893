package jcuda.compat.cpu.internal.openblas;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jcuda.compat.internal.link.Linkers;
import jcuda.compat.internal.link.SharedLibrary;

/** Finds the OpenBLAS library: in Bytedeco's jar for this platform, or else on the system. */
final class Binary {
    /**
     * An operating system.
     *
     * @param files the library, and then those that it may need beside it
     */
    private record Platform(String name, List<String> files) {}

    private static final Platform LINUX =
            new Platform("linux", List.of("libopenblas.so.0", "libgfortran.so.5", "libquadmath.so.0", "libgcc_s.so.1"));
    private static final Platform MAC = new Platform(
            "macosx",
            List.of("libopenblas.0.dylib", "libgfortran.5.dylib", "libquadmath.0.dylib", "libgcc_s.1.1.dylib"));
    private static final Platform WINDOWS = new Platform("windows", List.of("libopenblas.dll"));

    private Binary() {}

    /**
     * Loads it.
     *
     * @throws UnsatisfiedLinkError if that fails
     */
    static SharedLibrary load() {
        String os = System.getProperty("os.name", "");
        Platform platform = os.startsWith("Windows") ? WINDOWS : os.startsWith("Mac") ? MAC : LINUX;
        String architecture =
                System.getProperty("os.arch", "").replace("amd64", "x86_64").replace("aarch64", "arm64");
        String classifier = platform.name() + "-" + architecture;
        String folder = "org/bytedeco/openblas/" + classifier + "/";
        String library = platform.files().get(0);
        boolean bundled = Binary.class.getClassLoader().getResource(folder + library) != null;
        try {
            return bundled ? unpack(folder, platform.files()) : Linkers.linker().open(library);
        } catch (IOException | UnsatisfiedLinkError e) {
            String remedy = bundled
                    ? "If the temporary folder is full, read-only or noexec, name another with -Djava.io.tmpdir."
                    : "Put org.bytedeco:openblas with the classifier " + classifier + " on the class path, or install "
                            + library + ".";
            UnsatisfiedLinkError error =
                    new UnsatisfiedLinkError("The CPU back end cannot load OpenBLAS. " + remedy + "\n" + e);
            error.initCause(e);
            throw error;
        }
    }

    private static SharedLibrary unpack(String resources, List<String> files) throws IOException {
        Path folder = Files.createTempDirectory("jcuda-openblas");
        try {
            for (String file : files) {
                try (InputStream content = Binary.class.getClassLoader().getResourceAsStream(resources + file)) {
                    if (content != null) {
                        Files.copy(content, folder.resolve(file));
                    }
                }
            }
            return Linkers.linker()
                    .open(folder.resolve(files.get(0)).toAbsolutePath().toString());
        } finally {
            // A library that is loaded needs its file no more. Windows refuses, and keeps the copy.
            files.forEach(file -> folder.resolve(file).toFile().delete());
            folder.toFile().delete();
        }
    }
}

package jcuda.compat.cpu.internal.openblas;

import java.io.IOException;
import java.util.List;
import jcuda.compat.internal.link.Linkers;
import jcuda.compat.internal.link.SharedLibrary;
import jcuda.compat.internal.platform.Platform;
import jcuda.compat.internal.platform.Unpacker;

/** Finds the OpenBLAS library: in Bytedeco's jar for this platform, or else on the system. */
final class OpenBlasLoader {
    /**
     * An operating system.
     *
     * @param files the library, and then those that it may need beside it
     */
    private record Variant(String name, List<String> files) {}

    private static final Variant LINUX =
            new Variant("linux", List.of("libopenblas.so.0", "libgfortran.so.5", "libquadmath.so.0", "libgcc_s.so.1"));
    private static final Variant MAC = new Variant(
            "macosx",
            List.of("libopenblas.0.dylib", "libgfortran.5.dylib", "libquadmath.0.dylib", "libgcc_s.1.1.dylib"));
    private static final Variant WINDOWS = new Variant("windows", List.of("libopenblas.dll"));

    private static final ClassLoader LOADER = OpenBlasLoader.class.getClassLoader();

    private OpenBlasLoader() {}

    /**
     * Loads it.
     *
     * @throws UnsatisfiedLinkError if that fails
     */
    static SharedLibrary load() {
        Variant variant = Platform.WINDOWS ? WINDOWS : Platform.MAC ? MAC : LINUX;
        String classifier = variant.name() + "-" + (Platform.ARM ? "arm64" : "x86_64");
        String folder = "org/bytedeco/openblas/" + classifier + "/";
        String library = variant.files().get(0);
        boolean bundled = LOADER.getResource(folder + library) != null;
        try {
            return bundled ? unpack(folder, variant.files()) : Linkers.linker().open(library);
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
        Unpacker unpacker = new Unpacker(LOADER);
        try {
            for (String file : files) {
                if (LOADER.getResource(resources + file) != null) {
                    unpacker.unpack(resources + file);
                }
            }
            return Linkers.linker().open(unpacker.folder().resolve(files.get(0)).toString());
        } finally {
            // A library that is loaded needs its file no more. Windows refuses, and keeps the copy.
            files.forEach(file -> unpacker.folder().resolve(file).toFile().delete());
            unpacker.folder().toFile().delete();
        }
    }
}

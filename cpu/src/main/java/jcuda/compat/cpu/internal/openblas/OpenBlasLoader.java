package jcuda.compat.cpu.internal.openblas;

import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jcuda.compat.internal.link.Linkers;
import jcuda.compat.internal.link.SharedLibrary;
import jcuda.compat.internal.platform.Platform;
import jcuda.compat.internal.platform.Unpacker;

/** Finds OpenBLAS: in Bytedeco's jar for this platform, or on the system if that is absent or unfit. */
final class OpenBlasLoader {
    /**
     * An operating system.
     *
     * @param dependencies those that the jar may have beside the library, each after the ones that it needs itself
     */
    private record Variant(String name, String library, List<String> dependencies) {
        String classifier() {
            return name + "-" + (Platform.ARM ? "arm64" : "x86_64");
        }

        String resource(String file) {
            return "org/bytedeco/openblas/" + classifier() + "/" + file;
        }

        boolean bundles(String file) {
            return LOADER.getResource(resource(file)) != null;
        }
    }

    private static final Variant LINUX =
            new Variant("linux", "libopenblas.so.0", List.of("libgcc_s.so.1", "libquadmath.so.0", "libgfortran.so.5"));
    private static final Variant MAC = new Variant(
            "macosx",
            "libopenblas.0.dylib",
            List.of("libgcc_s.1.1.dylib", "libquadmath.0.dylib", "libgfortran.5.dylib"));
    private static final Variant WINDOWS = new Variant("windows", "libopenblas.dll", List.of());

    /** How glibc's loader names a version that it lacks, in any language. */
    private static final Pattern GLIBC_VERSION = Pattern.compile("GLIBC_\\d");

    private static final ClassLoader LOADER = OpenBlasLoader.class.getClassLoader();

    private OpenBlasLoader() {}

    /**
     * Loads it.
     *
     * @throws UnsatisfiedLinkError if that fails
     */
    static SharedLibrary load() {
        Variant variant = Platform.WINDOWS ? WINDOWS : Platform.MAC ? MAC : LINUX;
        if (!variant.bundles(variant.library())) {
            try {
                return Linkers.linker().open(variant.library());
            } catch (UnsatisfiedLinkError e) {
                throw failure(
                        "Put org.bytedeco:openblas with the classifier " + variant.classifier()
                                + " on the class path, or install " + variant.library() + ".",
                        e);
            }
        }
        try {
            return unpack(variant);
        } catch (IOException e) {
            throw failure("If the temporary folder is full or read-only, name another with -Djava.io.tmpdir.", e);
        } catch (UnsatisfiedLinkError unfit) {
            try {
                return Linkers.linker().open(variant.library());
            } catch (UnsatisfiedLinkError absent) {
                unfit.addSuppressed(absent);
                throw failure(remedy(variant, unfit), unfit);
            }
        }
    }

    private static SharedLibrary unpack(Variant variant) throws IOException {
        Unpacker unpacker = new Unpacker(LOADER);
        File library = unpacker.folder().resolve(variant.library()).toFile();
        List<File> dependencies = variant.dependencies().stream()
                .filter(variant::bundles)
                .map(file -> unpacker.folder().resolve(file).toFile())
                .toList();
        List<File> files =
                Stream.concat(Stream.of(library), dependencies.stream()).toList();
        try {
            for (File file : files) {
                unpacker.unpack(variant.resource(file.getName()));
            }
            return open(library, dependencies);
        } finally {
            // A library that is loaded needs its file no more. Windows refuses, and keeps the copy.
            files.forEach(File::delete);
            unpacker.folder().toFile().delete();
        }
    }

    /**
     * The jar's libgfortran does not look beside itself for libquadmath and libgcc_s, and a slim container may lack
     * them. It does take those that the process has loaded.
     */
    private static SharedLibrary open(File library, List<File> dependencies) {
        try {
            return Linkers.linker().open(library.getPath());
        } catch (UnsatisfiedLinkError first) {
            for (File dependency : dependencies) {
                try {
                    Linkers.linker().open(dependency.getPath());
                } catch (UnsatisfiedLinkError unfit) {
                    // The system's may do. The jar's libgcc_s needs glibc 2.35, and its other files only 2.34.
                }
            }
            return Linkers.linker().open(library.getPath());
        }
    }

    private static String remedy(Variant variant, UnsatisfiedLinkError unfit) {
        String install = "Install the system's " + variant.library() + ", which is then used instead.";
        return GLIBC_VERSION.matcher(unfit.toString()).find()
                ? "The one in org.bytedeco:openblas needs glibc 2.34 or later, and this system's is older. " + install
                        + " Debian and Ubuntu have it in libopenblas0, and conda-forge in libopenblas."
                : install + " If the temporary folder is noexec, name another with -Djava.io.tmpdir.";
    }

    private static UnsatisfiedLinkError failure(String remedy, Throwable cause) {
        UnsatisfiedLinkError error =
                new UnsatisfiedLinkError("The CPU back end cannot load OpenBLAS. " + remedy + "\n" + cause);
        error.initCause(cause);
        return error;
    }
}

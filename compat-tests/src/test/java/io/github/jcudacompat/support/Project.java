package io.github.jcudacompat.support;

import io.github.jcudacompat.generator.model.FacadeEnum;
import io.github.jcudacompat.generator.model.Library;
import io.github.jcudacompat.generator.model.Struct;
import io.github.jcudacompat.generator.model.Tables;
import io.github.jcudacompat.generator.table.TableReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The checkout that the tests run in. */
public final class Project {
    public static final Path ROOT =
            Path.of(System.getProperty("project.root", "..")).toAbsolutePath().normalize();

    private static final List<Tables> TABLES =
            Stream.of("core", "cublas").map(Project::read).toList();

    private Project() {}

    public static List<Library> libraries() {
        return TABLES.stream().flatMap(tables -> tables.libraries().stream()).toList();
    }

    public static List<FacadeEnum> enums() {
        return TABLES.stream().flatMap(tables -> tables.enums().stream()).toList();
    }

    public static List<Struct> structs() {
        return TABLES.stream().flatMap(tables -> tables.structs().stream()).toList();
    }

    /** The folder with {@code include} and {@code lib} of a CUDA version such as {@code 12.6}. */
    public static Path cuda(String version) {
        return installed(version + "/targets/x86_64-linux");
    }

    /** The folder with the libraries of a real driver. */
    public static Path driver() {
        return installed("driver/cuda-compat");
    }

    private static Path installed(String name) {
        Path folder = ROOT.resolve(".cuda").resolve(name);
        Needs.linuxOnX86();
        Needs.that(Files.isDirectory(folder), ".cuda/" + name + ": run scripts/install-cuda-headers");
        return folder;
    }

    private static Tables read(String module) {
        try {
            return TableReader.read(ROOT.resolve(module).resolve("src/main/tables"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

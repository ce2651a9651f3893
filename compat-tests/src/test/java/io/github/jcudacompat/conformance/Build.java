package io.github.jcudacompat.conformance;

import static io.github.jcudacompat.kit.conformance.Results.textOf;
import static jcuda.nvrtc.JNvrtc.nvrtcGetPTX;

import io.github.jcudacompat.kit.conformance.Kernels;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** A way to compile the resources {@code kernels/*.cu}. The two give very different PTX. */
enum Build {
    OPTIMISED("-lineinfo"),
    DEBUG("-G");

    /** Names a folder with PTX, which spares a child process the compiler. */
    private static final String FOLDER = "jcuda.test.ptx";

    private final String option;
    private final Map<String, String> compiled = new ConcurrentHashMap<>();

    Build(String option) {
        this.option = option;
    }

    String ptx(String file) {
        return compiled.computeIfAbsent(file, key -> System.getProperty(FOLDER) == null ? compile(file) : saved(file));
    }

    /** The file's name in messages. It differs between builds, since a process reports a line's bug only once. */
    String pathOf(String file) {
        return this + "/" + file;
    }

    /** Writes these files' PTX, and returns the option that has a child JVM use it. */
    static String share(Path folder, String... files) throws IOException {
        for (Build build : values()) {
            for (String file : files) {
                Files.writeString(folder.resolve(build + file), build.ptx(file));
            }
        }
        return "-D" + FOLDER + "=" + folder;
    }

    /** The numbers of a kernel's lines that are marked with a comment. */
    static List<Integer> markedLines(String file, String kernel) {
        List<String> lines = source(file).lines().toList();
        return IntStream.range(0, lines.size())
                .dropWhile(i -> !lines.get(i).startsWith("KERNEL " + kernel + "("))
                .takeWhile(i -> !lines.get(i).equals("}"))
                .filter(i -> lines.get(i).endsWith("// here"))
                .mapToObj(i -> i + 1)
                .toList();
    }

    private String compile(String file) {
        return Kernels.compiled(
                "#line 1 \"" + pathOf(file) + "\"\n" + source(file),
                List.of("-arch=compute_75", option),
                program -> textOf(ptx -> nvrtcGetPTX(program, ptx)));
    }

    private String saved(String file) {
        try {
            return Files.readString(Path.of(System.getProperty(FOLDER), this + file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String source(String file) {
        if (file.equals(LargeKernel.FILE)) {
            return new LargeKernel().source();
        }
        try (InputStream stream = Build.class.getResourceAsStream("kernels/" + file)) {
            return new String(stream.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

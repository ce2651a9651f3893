package io.github.jcudacompat.loading;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.jcudacompat.kit.Finished;
import io.github.jcudacompat.kit.Project;
import java.nio.file.Path;
import java.util.Map;
import jcuda.compat.internal.platform.Platform;
import org.junit.jupiter.api.Test;

/** The CPU back end on a Java runtime from which jlink has left out all that it can. */
class SmallRuntimeTest {
    private static final Path IMAGES = Project.ROOT.resolve("ptx/src/test/resources/jcuda/compat/ptx/internal/source");
    private static final String LEAST = Platform.HAS_FFM ? "java.base" : "java.base,java.logging";
    private static final String RESULT = "[2, 4, 6] 5.0";

    @Test
    void kernelAndCublasRun() {
        assertEquals(RESULT, probe(LEAST, "lineinfo.cubin").requireSuccess().strip());
    }

    @Test
    void onlyJnaNeedsMoreThanTheBaseModule() {
        Finished run = probe("java.base", "lineinfo.cubin");

        assertEquals(!Platform.HAS_FFM, run.err().contains("Add the module java.logging"), run.err());
    }

    @Test
    void compressedFatbinNamesTheModuleThatMakesItLoad() {
        String error = probe(LEAST, "zstandard.fatbin").err();

        assertTrue(error.contains("needs the module jdk.unsupported"), error);
        assertEquals(
                RESULT,
                probe(LEAST + ",jdk.unsupported", "zstandard.fatbin")
                        .requireSuccess()
                        .strip());
    }

    private static Finished probe(String modules, String image) {
        return Finished.java(
                Map.of("JCUDA_BACKEND", "cpu", "JCUDA_CPU_MEMORY", ""),
                "--limit-modules=" + modules,
                SmallRuntimeProbe.class.getName(),
                IMAGES.resolve(image));
    }
}

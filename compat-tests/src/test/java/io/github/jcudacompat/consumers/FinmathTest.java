package io.github.jcudacompat.consumers;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jcudacompat.kit.Finished;
import io.github.jcudacompat.kit.Needs;
import io.github.jcudacompat.kit.conformance.Conformance;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** finmath-lib-cuda-extensions 4.1.7, which builds its kernels with nvcc. It keeps a context until its JVM ends. */
@Conformance
class FinmathTest {
    @Test
    void itsRandomVariablesAreRight(@TempDir Path forItsKernels) {
        Needs.program("nvcc");

        Finished run = Finished.java(Map.of(), "-Djava.io.tmpdir=" + forItsKernels, FinmathProgram.class.getName());

        assertEquals(
                List.of("Arithmetic: right", "Sum: right", "Price of an option: right"),
                run.requireSuccess()
                        .lines()
                        .filter(line -> line.endsWith(": right"))
                        .toList());
    }
}

package io.github.jcudacompat.consumers;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jcudacompat.kit.Finished;
import io.github.jcudacompat.kit.Needs;
import io.github.jcudacompat.kit.Project;
import io.github.jcudacompat.kit.conformance.Conformance;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** nd4j 0.4-rc3.7, through the example that ships its settings. */
@Conformance
@Tag(Conformance.GPU_ONLY)
class Nd4jTest {

    @Test
    void productsAreRight(@TempDir Path forItsKernels) {
        Needs.program("nvcc");

        String output = Finished.outputOf(
                Path.of(System.getProperty("java.home"), "bin", "java"),
                "-Djava.io.tmpdir=" + forItsKernels,
                "-jar",
                Project.ROOT.resolve("examples/nd4j/target/nd4j-example.jar"));

        assertEquals(
                List.of(
                        "Back end: org.nd4j.linalg.jcublas.JCublasWrapper",
                        "2 x 3 times 3 x 4: right",
                        "300 x 200 times 200 x 400: right"),
                output.lines().toList());
    }
}

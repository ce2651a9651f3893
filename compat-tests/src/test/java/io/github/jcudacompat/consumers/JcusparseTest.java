package io.github.jcudacompat.consumers;

import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.jcudacompat.kit.Finished;
import io.github.jcudacompat.kit.conformance.Conformance;
import io.github.jcudacompat.kit.parity.Upstream;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** jcusparse 12.6.0 with its own native library, which reads and writes the private fields of our classes. */
@Conformance
@Tag(Conformance.GPU_ONLY)
class JcusparseTest {
    @Test
    void aProgramThatKeepsItRunsOnOurCore() {
        Finished run = Finished.java(
                Map.of(),
                "-cp",
                Upstream.classPathKeeping("jcusparse"),
                "-verbose:class",
                "io.github.jcudacompat.examples.SparseProduct");

        List<String> lines = run.requireSuccess().lines().toList();
        assertTrue(lines.contains("[201.0, 430.0]"));
        assertTrue(lines.stream()
                .anyMatch(line -> line.matches(".* jcuda.jcusparse.JCusparse source: .*/jcusparse-12.6.0.jar")));
    }
}

package io.github.jcudacompat.facade;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.jcudacompat.examples.facade.ConjugateGradients;
import io.github.jcudacompat.examples.facade.SparseMatrix;
import io.github.jcudacompat.kit.Finished;
import io.github.jcudacompat.kit.Needs;
import io.github.jcudacompat.kit.conformance.Conformance;
import java.util.List;
import java.util.Map;
import java.util.Random;
import jcuda.compat.Device;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each example runs in a process of its own, in which nothing else has made a context. */
@Conformance
class ExamplesTest {
    private static final String EXAMPLES = "io.github.jcudacompat.examples.";

    @ParameterizedTest
    @ValueSource(strings = {"EnergyLegacy", "facade.EnergyMixed", "facade.Energy"})
    void allThreeFormsAgree(String name) {
        Needs.nvrtc();
        assertEquals(
                "50.0",
                Finished.java(Map.of(), EXAMPLES + name).requireSuccess().strip());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            MonteCarloPi  | 3.14
            StrongestTone | 440 Hz
            SparseProduct | [201.0, 430.0]
            LinearSystem  | 1.00 2.00 3.00
            """)
    void eachSiblingsExampleRunsOnOurJars(String name, String output) {
        assertEquals(
                output,
                Finished.java(Map.of(), EXAMPLES + name).requireSuccess().strip());
    }

    @Test
    void brightnessReadsItsConstant() {
        Needs.nvrtc();
        assertEquals(
                "[2.0, 4.0, 6.0, 8.0, 10.0, 12.0]",
                Finished.java(Map.of(), EXAMPLES + "facade.Brightness")
                        .requireSuccess()
                        .strip());
    }

    @Test
    void conjugateGradientsSolveWhatPlainJavaMultipliesBack() {
        Needs.nvrtc();
        SparseMatrix a = SparseMatrix.laplacian(37);
        double[] b = new Random(1).doubles(a.order()).toArray();
        try (Device gpu = Device.open(0)) {
            ConjugateGradients solver = new ConjugateGradients(gpu, a, b);

            int iterations = solver.solve(1e-12, 1000);

            assertTrue(iterations < 300, iterations + " iterations");
            assertArrayEquals(b, a.times(solver.solution()), 1e-9);
            assertEquals(0, new ConjugateGradients(gpu, a, new double[a.order()]).solve(1e-12, 1000));
        }
    }

    /** It brings its PTX, so this runs a kernel on a machine that has nothing of CUDA. */
    @Test
    void histogramIsCorrect() {
        String output = Finished.java(Map.of(), EXAMPLES + "Histogram", 1).requireSuccess();

        assertTrue(output.strip().endsWith("Histogram: correct"), output);
    }

    @Test
    void tourPrintsWhatItPromises() {
        assertEquals(
                List.of(
                        "10 is YIELD and [MAP_HOST], which is 10",
                        "[1, 2, 3] arrived",
                        "Half the sum is 3.0",
                        "[[14.0, 32.0], [32.0, 77.0]] and 9.0",
                        "[MostlyRead]"),
                Finished.java(Map.of(), EXAMPLES + "facade.Tour")
                        .requireSuccess()
                        .lines()
                        .map(line -> line.replaceAll(" after .*", ""))
                        .toList());
    }
}

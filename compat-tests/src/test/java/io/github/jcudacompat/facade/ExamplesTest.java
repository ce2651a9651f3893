package io.github.jcudacompat.facade;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jcudacompat.conformance.Conformance;
import io.github.jcudacompat.support.Finished;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each example runs in a process of its own, in which nothing else has made a context. */
@Conformance
class ExamplesTest {
    private static final String EXAMPLES = "io.github.jcudacompat.examples.";

    @ParameterizedTest
    @ValueSource(strings = {"EnergyLegacy", "facade.EnergyMixed", "facade.Energy"})
    @Tag(Conformance.GPU_ONLY)
    void allThreeFormsAgree(String name) {
        assertEquals(
                "50.0",
                Finished.java(Map.of(), EXAMPLES + name).requireSuccess().strip());
    }

    @Test
    void tourPrintsWhatItPromises() {
        assertEquals(
                List.of(
                        "10 is YIELD and [MAP_HOST], which is 10",
                        "[1, 2, 3] arrived",
                        "[14.0, 32.0, 32.0, 77.0]",
                        "[MostlyRead]"),
                Finished.java(Map.of(), EXAMPLES + "facade.Tour")
                        .requireSuccess()
                        .lines()
                        .map(line -> line.replaceAll(" after .*", ""))
                        .toList());
    }
}

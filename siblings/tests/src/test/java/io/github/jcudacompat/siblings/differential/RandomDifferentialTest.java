package io.github.jcudacompat.siblings.differential;

import io.github.jcudacompat.kit.conformance.Conformance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The CPU back end gives the numbers that a GPU gives. */
@Conformance
class RandomDifferentialTest {
    @ParameterizedTest
    @ValueSource(ints = {101, 121, 161, 201, 203})
    void sameNumbers(int type) {
        RandomScripts.compare(type, true);
    }
}
